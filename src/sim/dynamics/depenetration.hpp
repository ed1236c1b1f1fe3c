// Parts bodies that were written, placed or resized into each other, without giving them any speed.
//
// A soft constraint would push them apart through their velocities, and the relax phase cannot take all of that back
// once several overlap. So a contact that begins with a penetration after a jump hides it from its constraint, as its
// `overlap`, and the bodies are moved apart by position projection.
#pragma once

#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// Shrinks each overlap by a tick's worth. Where that presses a body into another, it becomes an overlap there.
void project_overlaps(RigidState& state);

}  // namespace wobble::physics
