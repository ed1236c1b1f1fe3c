#pragma once

#include "raster/framebuffer.hpp"
#include "raster/studio/light_rig.hpp"
#include "raster/studio/soft_shadows.hpp"

namespace wobble::mesh {

/// A light map of the floor round the solids, with their shadows and the sky that they hide. It is fixed to the scene,
/// and serves the camera and every reflection.
struct FloorLight {
  /// The level of a texel in full light, as all at the map's edge are. The others are in proportion, as the picture
  /// shows them.
  static constexpr float full = 200;

  /// It is empty if there is no floor, or nothing near it.
  FloorLight(const Space& space, const LightRig& rig, const SoftShadows& shadows);

  /// The scene's x and z at the map's corner, and the side of a texel.
  float left = 0;
  float top = 0;
  float texel = 1;
  Framebuffer map;
};

}  // namespace wobble::mesh
