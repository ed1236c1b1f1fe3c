#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/size.hpp"
#include "draw/space/space.hpp"

namespace wobble::mesh {

/// Turns the scene so that z points to the sun.
Affine3 sun_axes(const Light& light);

/// A box round what can cast a shadow into view, once `turn` has put the light towards +z.
Aabb casters_of(std::span<const Space::Solid> solids, const Viewpoint& viewpoint, const Affine3& turn);

/// The scene as the sun sees it: for each texel, the height towards the sun of the first solid.
///
/// A translucent solid fills its share of every 4x4 texels. The filter that softens edges averages exactly that pattern
/// away, which leaves a paler shadow.
struct ShadowMap {
  /// The filter's width in texels, and the positions it can take between two of them.
  static constexpr int taps = 8;
  static constexpr int phases = 32;
  /// What its weights add up to along one axis. The square fits 16 bits.
  static constexpr int filter_sum = 252;
  using Filter = std::array<std::uint16_t, taps>;
  alignas(64) static const std::array<Filter, phases> filters;
  /// The same, with each weight repeated for a row of texels.
  using RowWeights = std::array<std::uint16_t, std::size_t{taps} * taps>;
  alignas(64) static const std::array<RowWeights, phases> row_weights;

  /// No solid is further from 0 than this.
  static constexpr int max_height = 30000;
  static constexpr int block_bits = 3;

  /// An empty one if there are no shadows.
  static ShadowMap of(const Space& space);

  bool empty() const { return heights.empty(); }

  /// To x and y in texels, and height.
  Affine3 from_scene;
  /// Turns the scene's directions to the map's without scaling them.
  Affine3 turn;
  /// A texel's side, in units of height.
  double texel_height = 0;
  /// Both sides are whole numbers of blocks.
  Size size;
  std::vector<std::int16_t> heights;
  /// For each block of texels, 0 if a filter that starts there meets no solid.
  std::vector<std::int32_t> occupied;
};

}  // namespace wobble::mesh
