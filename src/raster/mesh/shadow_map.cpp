#include "raster/mesh/shadow_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "base/aabb.hpp"
#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"
#include "raster/mesh/bins.hpp"
#include "raster/mesh/faceting.hpp"

#define HWY_TARGET_INCLUDE "raster/mesh/shadow_map.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {
namespace {

/// The alpha above which each of 4x4 texels is filled, in Bayer's order, twice along each row.
alignas(32) constexpr std::array<std::array<float, max_lanes>, 4> dither{{{8, 136, 40, 168, 8, 136, 40, 168},
                                                                          {200, 72, 232, 104, 200, 72, 232, 104},
                                                                          {56, 184, 24, 152, 56, 184, 24, 152},
                                                                          {248, 120, 216, 88, 248, 120, 216, 88}}};

}  // namespace

/// Draws the facets into the map's rows from `top` to `bottom`.
void cast(std::span<const Facet* const> facets, int top, int bottom, ShadowMap& map) {
  const hn::Rebind<std::int16_t, decltype(ints)> shorts;
  for (const Facet* facet : facets) {
    const Floats alpha = splat(facet->colour[3]);
    for_each_texel<0>(*facet, {0, top, map.size.width, bottom}, [&](int x, int y, auto inside, Floats height) HWY_ATTR {
      inside = hn::And(inside, hn::Load(floats, dither[y % 4].data()) < alpha);
      height = hn::IfThenElse(inside, clamped(height, -ShadowMap::max_height, ShadowMap::max_height), splat(-32768.0F));
      std::int16_t* texels = &map.heights[static_cast<std::size_t>(y) * map.size.width + x];
      hn::StoreU(hn::Max(hn::LoadU(shorts, texels), hn::DemoteTo(shorts, to_ints(height))), shorts, texels);
    });
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::mesh {
namespace {

constexpr int max_side_bits = 11;
constexpr int strip_bits = 6;
constexpr int block = 1 << ShadowMap::block_bits;

/// A box four texels wide, which removes the dither, smoothed by a bell of the same width.
constexpr std::array<ShadowMap::Filter, ShadowMap::phases> make_filters() {
  std::array<ShadowMap::Filter, ShadowMap::phases> filters{};
  for (int phase = 0; phase < ShadowMap::phases; ++phase) {
    const auto bell_up_to = [&](int tap) {
      const double share = smoothstep((tap - (phase + 0.5) / ShadowMap::phases) / 4);
      return static_cast<int>(share * ShadowMap::filter_sum / 2 + 1) / 2;
    };
    for (int tap = 0; tap < ShadowMap::taps; ++tap) filters[phase][tap] = bell_up_to(tap + 1) - bell_up_to(tap - 3);
  }
  return filters;
}

constexpr std::array<ShadowMap::RowWeights, ShadowMap::phases> make_row_weights() {
  const auto filters = make_filters();
  std::array<ShadowMap::RowWeights, ShadowMap::phases> weights{};
  for (int phase = 0; phase < ShadowMap::phases; ++phase) {
    for (std::size_t i = 0; i < weights[phase].size(); ++i) weights[phase][i] = filters[phase][i / ShadowMap::taps];
  }
  return weights;
}

/// Lays the map over the casters. Its texels keep their size and place while those move, so still shadows stay still.
void lay_out(ShadowMap& map, const Aabb& casters, double softness) {
  constexpr int margin = ShadowMap::taps + block;
  const Vec3 extent = casters.size();
  double texel = std::max(softness / 4.5, 1e-3);
  while (std::max(extent.x, extent.y) / texel > (1 << max_side_bits) - 3 * margin) texel *= 1.5;
  double step = texel / 16;
  while (extent.z / step > ShadowMap::max_height) step *= 2;

  const auto first_texel = [&](double edge) { return std::floor(edge / (texel * block)) * block - ShadowMap::taps; };
  const Vec3 start{first_texel(casters.min.x), first_texel(casters.min.y), std::floor(casters.centre().z / step)};
  const auto side = [&](int axis) { return (static_cast<int>(extent[axis] / texel) + 2 * margin) & -block; };
  map.size = {side(0), side(1)};
  map.from_scene = Affine3::translation(-start) * Affine3::scaling({1 / texel, 1 / texel, 1 / step}) * map.turn;
  map.texel_height = texel / step;
}

void mark_occupied(ShadowMap& map, std::span<const FacetBatch> batches) {
  const int columns = map.size.width / block;
  map.occupied.resize(map.size.pixel_count() / block / block);
  const auto first_block = [](int texel) { return std::max(texel - ShadowMap::taps + 1, 0) / block; };
  for (const FacetBatch& batch : batches) {
    for (const Facet& facet : batch.facets) {
      for (int row = first_block(facet.box.top); row * block < facet.box.bottom; ++row) {
        for (int column = first_block(facet.box.left); column * block < facet.box.right; ++column) {
          map.occupied[row * columns + column] = 1;
        }
      }
    }
  }
}

}  // namespace

alignas(64) constinit const std::array<ShadowMap::Filter, ShadowMap::phases> ShadowMap::filters = make_filters();
alignas(64) constinit const std::array<ShadowMap::RowWeights, ShadowMap::phases> ShadowMap::row_weights =
    make_row_weights();

Affine3 sun_axes(const Light& light) {
  // The grid is set askew, because edges that nearly follow it show long steps, and scenes are full of edges along
  // axes.
  const Vec3 sunwards = light.sunwards();
  const Vec3 across = normalized(cross(sunwards, {0.48, 0.11, 0.87}), normalized(cross(sunwards, {0, 1, 0})));
  return Affine3{across, cross(sunwards, across), sunwards}.transposed();
}

Aabb casters_of(std::span<const Space::Solid> solids, const Viewpoint& viewpoint, const Affine3& turn) {
  const Vec3 target = turn * viewpoint.target;
  const Aabb nearby = Aabb{target, target}.grown(std::max(2.5 * viewpoint.distance(), 500.0));
  Aabb casters;
  for (const Space::Solid& solid : solids) {
    Aabb bounds = solid.bounds(turn);
    // However high towards the sun it is, its shadow comes down.
    bounds.min.z = std::min(bounds.min.z, nearby.max.z);
    if (!bounds.meets(nearby)) continue;
    for (int axis = 0; axis < 3; ++axis) {
      casters.min[axis] = std::min(casters.min[axis], std::max(bounds.min[axis], nearby.min[axis]));
      casters.max[axis] = std::max(casters.max[axis], std::min(bounds.max[axis], nearby.max[axis]));
    }
  }
  return casters;
}

ShadowMap ShadowMap::of(const Space& space) {
  const Light& light = space.scenery().light;
  ShadowMap map;
  if (!(light.shadows > 0)) return map;
  map.turn = sun_axes(light);
  const Aabb casters = casters_of(space.solids(), space.scenery().viewpoint, map.turn);
  if (casters.empty() || !is_finite(casters.size())) return map;

  lay_out(map, casters, light.softness);
  map.heights.assign(map.size.pixel_count(), std::numeric_limits<std::int16_t>::min());
  std::vector<FacetBatch> batches = facets_of(space.solids(), {map.from_scene, map.size});
  mark_occupied(map, batches);
  const Bins strips(std::move(batches), map.size, max_side_bits, strip_bits);
  parallel_for(strips.rows(), [&](std::size_t strip) {
    const int top = static_cast<int>(strip) << strip_bits;
    WOBBLE_KERNEL(cast)(strips.at(0, top >> strip_bits), top, top + (1 << strip_bits), map);
  });
  return map;
}

}  // namespace wobble::mesh
#endif
