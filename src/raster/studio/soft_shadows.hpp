// Shadows that are sharp at a contact and soften with the gap, without noise.
//
// Like percentage-closer soft shadows (Fernando 2005), the filter's width follows the mean distance of the blockers.
// Here the map is filtered beforehand into a pyramid, so one small kernel serves every width and an edge moves
// smoothly.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/framebuffer.hpp"
#include "raster/mesh/facet.hpp"

namespace wobble::mesh {

/// Some solids as the sun sees them.
struct ShadowPyramid {
  /// A texel stands for two surfaces. From its high bits down: the height of the upper one towards the sun, that of the
  /// lower one, and the share of the texel that the upper one takes. A height of 0 is no surface.
  static constexpr int height_bits = 12;
  static constexpr int share_bits = 8;
  static constexpr int max_height = (1 << height_bits) - 1;

  /// The solids are drawn in samples, and a texel of level i is 2^(i + 1) of those wide.
  static constexpr int level_count = 7;
  /// The empty texels round each level.
  static constexpr int border = 4;
  /// A texel of `tints` is 2 to this power of samples wide, and holds `clear` where all of the sun passes.
  static constexpr int tint_bits = 2;
  static constexpr float clear = 128;

  struct Level {
    Size size;
    std::vector<std::uint32_t> texels;
  };

  bool empty() const { return levels.front().texels.empty(); }

  /// From the scene to x and y in samples, and height.
  Rows to_map{};
  Triple origin{};
  /// The side of a sample, in the scene's units and in those of height.
  float sample = 1;
  float sample_height = 1;
  std::array<Level, level_count> levels;
  /// For translucent solids: the light that passes through them.
  Framebuffer tints;
};

struct SoftShadows {
  explicit SoftShadows(const Space& space);

  ShadowPyramid opaque;
  ShadowPyramid translucent;
  /// Turns the scene's directions to the maps'.
  Rows turn{};
  /// The side of the finest sample that is worth taking: a power of two, so that it stays while the camera moves.
  double sample = 1;
  /// A penumbra's width over the gap from its caster, and the most that it reaches, in the scene's units.
  float spread = 0;
  float widest = 0;
  float strength = 0;
};

}  // namespace wobble::mesh
