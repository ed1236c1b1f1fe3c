#include "raster/studio/soft_shadows.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"
#include "raster/filter/plane.hpp"
#include "raster/mesh/bins.hpp"
#include "raster/mesh/faceting.hpp"
#include "raster/mesh/shadow_map.hpp"
#include "raster/studio/glass.hpp"

#define HWY_TARGET_INCLUDE "raster/studio/soft_shadows.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/texels-inl.hpp"
#include "raster/studio/soft_shadows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

namespace {

/// A tile of samples makes one texel of the last level.
constexpr int tile_side = 1 << ShadowPyramid::level_count;

/// Parts the surfaces of four texels into a higher and a lower group. Empty space always makes the lower one.
HWY_INLINE Words merged(const std::array<Words, 4>& texels) {
  const Floats zero = splat(0.0F);
  const Floats one = splat(1.0F);
  const std::array four{Surfaces::of(texels[0]), Surfaces::of(texels[1]), Surfaces::of(texels[2]),
                        Surfaces::of(texels[3])};
  const Floats lowest = hn::Min(hn::Min(four[0].lower, four[1].lower), hn::Min(four[2].lower, four[3].lower));
  const Floats highest = hn::Max(hn::Max(four[0].upper, four[1].upper), hn::Max(four[2].upper, four[3].upper));
  const Floats divide = hn::IfThenElseZero(lowest > zero, (lowest + highest) * splat(0.5F));
  Floats share = zero;
  Floats upper_sum = zero;
  Floats sum = zero;
  const auto add = [&](Floats height, Floats weight) HWY_ATTR {
    share += hn::IfThenElseZero(height > divide, weight);
    upper_sum += hn::IfThenElseZero(height > divide, weight * height);
    sum += weight * height;
  };
#pragma GCC unroll 4
  for (const Surfaces& part : four) {
    add(part.upper, part.upper_share);
    add(part.lower, one - part.upper_share);
  }
  const Floats upper = hn::IfThenElse(share > zero, upper_sum / at_least(share, 1e-6F), lowest);
  const Floats lower = hn::Min(hn::Max((sum - upper_sum) / at_least(splat(4.0F) - share, 1e-3F), lowest), divide);
  return Surfaces{upper, lower, hn::Min(share * splat(0.25F), one)}.packed();
}

/// Merges each square of four of the tile's first `2 side` rows and columns, in place.
void halve_tile(std::uint32_t* tile, int side) {
  for (std::ptrdiff_t y = 0; y < side; ++y) {
    for (std::ptrdiff_t x = 0; x < side; x += lanes) {
      std::array<Words, 4> texels;
      hn::LoadInterleaved2(words, tile + 2 * (y * tile_side + x), texels[0], texels[1]);
      hn::LoadInterleaved2(words, tile + 2 * (y * tile_side + x) + tile_side, texels[2], texels[3]);
      const bool empty =
          hn::AllTrue(words, hn::Or(hn::Or(texels[0], texels[1]), hn::Or(texels[2], texels[3])) == splat(0U));
      hn::Store(empty ? splat(0U) : merged(texels), words, tile + y * tile_side + x);
    }
  }
}

}  // namespace

void cast_tile(std::span<const Facet* const> facets, int column, int row, ShadowPyramid& map) {
  const PixelBox window{column * tile_side, row * tile_side, (column + 1) * tile_side, (row + 1) * tile_side};
  std::vector<std::uint32_t, LineAligned<std::uint32_t>> tile(std::size_t{tile_side} * tile_side);
  for (const Facet* facet : facets) {
    for_each_texel<0>(*facet, window, [&](int x, int y, auto inside, Floats nearness) HWY_ATTR {
      const Floats height = hn::IfThenElseZero(inside, clamped(nearness, 1, ShadowPyramid::max_height));
      const Words both = hn::BitCast(words, flat::rounded(height));
      std::uint32_t* texels = &tile[(y - window.top) * tile_side + x - window.left];
      hn::Store(hn::Max(hn::Load(words, texels),
                        hn::Or(hn::ShiftLeft<Surfaces::upper_shift>(both), hn::ShiftLeft<Surfaces::lower_shift>(both))),
                words, texels);
    });
  }
  int side = tile_side;
  for (auto& [size, texels] : map.levels) {
    side /= 2;
    halve_tile(tile.data(), side);
    for (int y = 0; y < side; ++y) {
      const int first = (row * side + y + ShadowPyramid::border) * size.width + column * side + ShadowPyramid::border;
      std::copy_n(&tile[static_cast<std::size_t>(y) * tile_side], side, &texels[first]);
    }
  }
}

/// The planes hold how much red, green and blue is absorbed, what is covered at all, and what is covered by glass.
void tint_tile(std::span<const Facet* const> facets, int column, int row, std::span<Plane> planes) {
  constexpr int side = tile_side >> ShadowPyramid::tint_bits;
  for (const Facet* facet : facets) {
    const auto [passed, glass] = transmission_of(*facet);
    const std::array<float, 5> adds{1 - passed[0], 1 - passed[1], 1 - passed[2], 1, glass};
    for_each_texel<ShadowPyramid::tint_bits>(
        *facet, {column * side, row * side, (column + 1) * side, (row + 1) * side},
        [&](int x, int y, auto inside, Floats /*height*/) HWY_ATTR {
          for (std::size_t i = 0; i < adds.size(); ++i) {
            float* values = planes[i].row(y) + x;
            hn::Store(mixed(hn::Load(floats, values), splat(1.0F), hn::IfThenElseZero(inside, splat(adds[i]))), floats,
                      values);
          }
        });
  }
}

/// Glass gathers the light from its rim into its middle, which `depth_in_glass` tells from the rim.
void pack_tints(std::span<const Plane> planes, const Plane& depth_in_glass, Framebuffer& tints) {
  const Floats one = splat(1.0F);
  for (int y = 0; y < tints.size().height; ++y) {
    for (int x = 0; x < tints.size().width; x += lanes) {
      const auto at = [&](int plane) HWY_ATTR { return hn::Load(floats, planes[plane].row(y) + x); };
      const Floats per_cover = one / at_least(at(3), 1e-12F);
      const Floats depth = smoothstep(hn::Load(floats, depth_in_glass.row(y) + x) * splat(2.2F) - splat(1.2F));
      const Floats caustic = one + at(4) * per_cover * (depth * splat(0.8F) - splat(0.62F));
      const Vectors passed = thrice(one) - Vectors{at(0), at(1), at(2)} * per_cover;
      store(Colours::of(passed * (caustic * splat(ShadowPyramid::clear)), splat(255.0F)), tints.row(y) + x);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::mesh {

namespace {

constexpr int tile_bits = ShadowPyramid::level_count;

/// The colours run on beyond the casters, as far as their penumbras do.
Framebuffer tints_of(const Bins& tiles, Size samples, double mean_thickness) {
  const Size size{samples.width >> ShadowPyramid::tint_bits, samples.height >> ShadowPyramid::tint_bits};
  std::vector<Plane> planes(5, Plane(size));
  parallel_for(tiles.rows(), [&](std::size_t i) {
    const auto row = static_cast<int>(i);
    for (int column = 0; column < tiles.columns(); ++column)
      WOBBLE_KERNEL(tint_tile)(tiles.at(column, row), column, row, planes);
  });
  const double rim = std::clamp(mean_thickness / (1 << ShadowPyramid::tint_bits) / 7, 1.0, 12.0);
  const Plane depth_in_glass = blurred(planes.back(), std::array{Gaussian{rim}});
  blur_each(planes, std::array<Gaussian, 3>{{{1.2, 1}, {5, 0.03}, {16, 0.002}}});
  Framebuffer tints(size);
  WOBBLE_KERNEL(pack_tints)(planes, depth_in_glass, tints);
  return tints;
}

/// The texels keep their places while the casters move, so still shadows stay still.
ShadowPyramid pyramid_of(std::span<const Space::Solid> solids, const Scenery& scenery, double sample,
                         bool translucent) {
  constexpr int tile = 1 << tile_bits;
  constexpr int most_samples = 16 * tile;
  const Affine3 turn = sun_axes(scenery.light);
  const Aabb casters = casters_of(solids, scenery.viewpoint, turn);
  if (casters.empty() || !is_finite(casters.size())) return {};
  const Vec3 extent = casters.size();
  while (std::max(extent.x, extent.y) / sample > most_samples) sample *= 2;
  double step = sample / 8;
  while (extent.z / step > ShadowPyramid::max_height - 4) step *= 2;

  // The tints need room to run on.
  const double margin = translucent ? tile / 4 : 0;
  const auto first = [&](int axis) { return std::floor((casters.min[axis] / sample - margin) / tile) * tile; };
  const auto side = [&](int axis) {
    return static_cast<int>((casters.max[axis] / sample + margin - first(axis)) / tile + 1) * tile;
  };
  const Size size{side(0), side(1)};
  const Vec3 start{first(0), first(1), std::floor(casters.min.z / step) - 2};
  const Affine3 to_map = Affine3::translation(-start) * Affine3::scaling({1 / sample, 1 / sample, 1 / step}) * turn;

  ShadowPyramid map{rows_of(to_map), triple_of(to_map.origin), static_cast<float>(sample),
                    static_cast<float>(sample / step)};
  for (int i = 0; i < ShadowPyramid::level_count; ++i) {
    auto& [bordered, texels] = map.levels[i];
    bordered = {(size.width >> (i + 1)) + 2 * ShadowPyramid::border,
                (size.height >> (i + 1)) + 2 * ShadowPyramid::border};
    texels.resize(bordered.pixel_count());
  }
  const Bins tiles(facets_of(solids, {to_map, size}), size, tile_bits, tile_bits);
  parallel_for(static_cast<std::size_t>(tiles.columns()) * tiles.rows(), [&](std::size_t i) {
    const int column = static_cast<int>(i) % tiles.columns();
    const int row = static_cast<int>(i) / tiles.columns();
    if (!tiles.at(column, row).empty()) WOBBLE_KERNEL(cast_tile)(tiles.at(column, row), column, row, map);
  });
  if (!translucent) return map;
  // Weighted by area, so that drops and crumbs do not count.
  double squares = 1e-9;
  double cubes = 0;
  for (const Space::Solid& solid : solids) {
    squares += square(solid.thickness);
    cubes += square(solid.thickness) * solid.thickness;
  }
  map.tints = tints_of(tiles, size, cubes / squares / sample);
  return map;
}

}  // namespace

SoftShadows::SoftShadows(const Space& space) {
  const Scenery& scenery = space.scenery();
  // What a pixel spans at the target, in a picture of the usual size.
  const double pixel = std::clamp(scenery.viewpoint.distance() / scenery.viewpoint.focal_length(720), 1e-3, 1e6);
  int exponent = 0;
  std::frexp(0.9 * pixel, &exponent);
  sample = std::ldexp(1.0, exponent);
  turn = rows_of(sun_axes(scenery.light));
  spread = static_cast<float>(scenery.light.softness / Light::softness_gap);
  widest = static_cast<float>(80 * pixel);
  strength = static_cast<float>(saturate(scenery.light.shadows));
  if (strength == 0) return;

  if (std::ranges::all_of(space.solids(), &Space::Solid::is_opaque)) {
    opaque = pyramid_of(space.solids(), scenery, sample, false);
    return;
  }
  std::array<std::vector<Space::Solid>, 2> sorted;
  for (const Space::Solid& solid : space.solids()) sorted[solid.is_opaque() ? 0 : 1].push_back(solid);
  parallel_for(
      2, [&](std::size_t i) { (i == 0 ? opaque : translucent) = pyramid_of(sorted[i], scenery, sample, i == 1); });
}

}  // namespace wobble::mesh
#endif
