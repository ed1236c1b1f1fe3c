// The studio finds what is seen as the simple light does (mesh/tile.hpp), and then shades the fragments of many facets
// together. What is opaque goes straight into the picture. What is translucent waits until that is whole, because glass
// shows other places of it.
#pragma once

#include <memory>

#include "raster/filter/plane.hpp"
#include "raster/mesh/tile.hpp"
#include "raster/studio/floor_light.hpp"
#include "raster/studio/reflection_probe.hpp"

namespace wobble::mesh {

/// What every view of a scene shares.
struct Studio {
  explicit Studio(const Space& space) : rig(space.scenery()), shadows(space), floor(space, rig, shadows) {}

  LightRig rig;
  SoftShadows shadows;
  FloorLight floor;
  std::vector<ReflectionProbe> probes;
};

/// The camera's view, the one in the floor's mirror, or one of a probe's.
struct StudioView {
  const Studio& studio;
  Triple eye;
  /// The linear part of the projection.
  Rows projection;
  /// From `occlusion_buffer_of`. Only the camera's has one.
  Plane occlusion;
  /// What the floor shows, at half the size, and how strongly.
  Framebuffer reflection;
  float reflectance = 0;
  /// Above 0 in the mirror, where things have faded to a quarter at the inverse of this height.
  float fading = 0;
};

/// The translucent layers of a tile, taken together. A pixel is its `light` and its share, `passed`, of the opaque
/// picture at a place `shift` away.
struct TranslucentTile {
  TranslucentTile(const PixelBox& whole, const PixelBox& part) : tile(whole), box(part) {}

  PixelBox tile;
  PixelBox box;
  alignas(64) std::array<Pixel, tile_pixels> light;
  alignas(64) std::array<Pixel, tile_pixels> passed;
  alignas(64) std::array<std::array<float, tile_pixels>, 2> shift;
};

/// Draws the floor and the opaque facets over what is there, and returns the rest, if there is any.
std::unique_ptr<TranslucentTile> draw_studio_tile(const TileJob& job, const StudioView& view);

/// Turns `light` into the finished pixels. Where the picture is transparent, glass tints `nothing` instead.
void look_through(TranslucentTile& tile, const Framebuffer& opaque, const Triple& nothing);

}  // namespace wobble::mesh
