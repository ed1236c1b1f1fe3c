#pragma once

#include "draw/space/space.hpp"
#include "scene/snapshot.hpp"

namespace wobble {

/// The picture of a 3D scene, over the whole of its canvas.
Space space_of(const Snapshot& snapshot);

}  // namespace wobble
