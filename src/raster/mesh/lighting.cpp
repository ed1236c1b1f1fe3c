#include "raster/mesh/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "draw/flatten.hpp"
#include "raster/mesh/faceting.hpp"

namespace wobble::mesh {
namespace {

Triple brightness_of(const Colour& colour, double strength) {
  return triple_of(Vec3{colour.r, colour.g, colour.b} * (colour.a * strength));
}

Lighting::Ground ground_of(const FloorLook& floor, const Viewpoint& viewpoint, const Affine3& rays) {
  const Vec3 eye = viewpoint.position;
  const double to_squares = floor.tile > 0 ? 1 / floor.tile : 0;
  const double to_fade = 1 / std::max({1.1 * viewpoint.distance(), 1.1 * eye.y, 250.0});
  const auto pair = [](double x, double z) { return std::array{static_cast<float>(x), static_cast<float>(z)}; };
  // A little further than it is, so that a face that lies in it shows.
  constexpr double sinking = 1.0001;
  return {
      .nearness = ramp_of(rays.row(1) / (-eye.y * sinking), {}),
      .colour = channels_of(floor.colour),
      .contrast = static_cast<float>(mix(0.05, 0.012, floor.colour.luma())),
      .eye_height = static_cast<float>(eye.y),
      .eye_in_squares = pair(std::fmod(eye.x * to_squares, 2), std::fmod(eye.z * to_squares, 2)),
      .eye_in_fade = pair((eye.x - viewpoint.target.x) * to_fade, (eye.z - viewpoint.target.z) * to_fade),
      .to_squares = static_cast<float>(to_squares),
      .to_fade = static_cast<float>(to_fade),
  };
}

}  // namespace

Lighting::Lighting(const Space& space, const Projection& projection) {
  const Scenery& scenery = space.scenery();
  if (!scenery.is_studio()) shadows = ShadowMap::of(space);
  const Affine3 rays = projection.matrix.inverse();
  ray = ramps_of(rays);

  sunwards = triple_of(scenery.light.sunwards());
  sun = brightness_of(scenery.light.sun, scenery.light.sun_strength);
  ambient = brightness_of(scenery.light.ambient, scenery.light.ambient_strength);
  // Light from above and from beside the camera tells apart the faces that the sun does not reach.
  skywards = triple_of(Vec3{0, 0.13, 0} + scenery.viewpoint.to_view().transposed().map_vector({-0.05, 0, -0.11}));

  shadow_strength = static_cast<float>(saturate(scenery.light.shadows));
  shadow_eye = triple_of(shadows.from_scene * scenery.viewpoint.position);
  shadow_ray = ramps_of(shadows.from_scene * rays);
  shadow_turn = rows_of(shadows.turn);

  if (scenery.floor && scenery.viewpoint.position.y > 0) ground = ground_of(*scenery.floor, scenery.viewpoint, rays);
}

bool Lighting::may_shade_ground(const PixelBox& pixels) const {
  if (shadows.empty() || !ground) return false;
  // Below the horizon the pixels show a convex patch, which its corners bound.
  Extent patch;
  for (const int x : {pixels.left, pixels.right}) {
    for (const int y : {pixels.top, pixels.bottom}) {
      const auto at = [&](const Ramp& ramp) { return ramp.at(static_cast<float>(x), static_cast<float>(y)); };
      const double distance = -ground->eye_height / at(ray[1]);
      const Vec2 texel{shadow_eye[0] + at(shadow_ray[0]) * distance, shadow_eye[1] + at(shadow_ray[1]) * distance};
      if (!(distance > 0) || !is_finite(texel)) return true;
      patch.include(texel);
    }
  }
  // A filter starts half its width before its point, which is first moved off the ground by a texel.
  const Vec2 margin{ShadowMap::taps, ShadowMap::taps};
  const PixelBox texels = PixelBox::touched(patch.min - margin, patch.max + margin, shadows.size);
  if (texels.empty()) return false;
  constexpr int bits = ShadowMap::block_bits;
  for (int row = texels.top >> bits; row << bits < texels.bottom; ++row) {
    for (int column = texels.left >> bits; column << bits < texels.right; ++column) {
      if (shadows.occupied[row * (shadows.size.width >> bits) + column] != 0) return true;
    }
  }
  return false;
}

}  // namespace wobble::mesh
