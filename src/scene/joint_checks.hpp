#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// Holds each joint against the objects that it names.
void check_joints(const Scene& scene, Diagnostics& diagnostics);

}  // namespace wobble
