#pragma once

#include "scene/camera_rig.hpp"

namespace wobble {

/// A hash of all that a `Stepper`'s saved state depends on: this build of the program, and the scene with its files,
/// less what is cosmetic. `camera` is the scene's at time 0. There is none if one of
/// those files has changed since it was read.
std::optional<Hash> motion_key(const Scene& scene, const CameraRig& camera);

}  // namespace wobble
