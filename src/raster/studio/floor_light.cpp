#include "raster/studio/floor_light.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"
#include "raster/mesh/bins.hpp"
#include "raster/mesh/faceting.hpp"
#include "raster/mesh/shadow_map.hpp"
#include "raster/studio/glass.hpp"

#define HWY_TARGET_INCLUDE "raster/studio/floor_light.cpp"
#include <hwy/foreach_target.h>

#include "raster/filter/plane.hpp"
#include "raster/mesh/texels-inl.hpp"
#include "raster/studio/film-inl.hpp"
#include "raster/studio/soft_shadows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Marks in each plane the texels that have a facet over them, the more the lower it is beside that plane's `reach`.
void mark_undersides(std::span<const Facet* const> facets, const PixelBox& strip, std::span<const float> reaches,
                     std::span<Plane> planes) {
  for (const Facet* facet : facets) {
    const Triple passed = transmission_of(*facet).passed;
    const Floats density =
        splat(1 - (passed[0] + passed[1] + passed[2] + std::max({passed[0], passed[1], passed[2]})) / 4);
    for_each_texel<0>(*facet, strip, [&](int x, int y, auto inside, Floats depth) HWY_ATTR {
      for (std::size_t i = 0; i < planes.size(); ++i) {
        const Floats closeness = saturated(splat(1.0F) - hn::Abs(depth) * splat(1 / reaches[i]));
        float* marks = planes[i].row(y) + x;
        hn::Store(hn::Max(hn::Load(floats, marks), hn::IfThenElseZero(inside, closeness * closeness * density)), floats,
                  marks);
      }
    });
  }
}

void light_rows(const LightRig& rig, const SoftShadows& shadows, std::span<const Plane> hidden_sky, int top, int bottom,
                FloorLight& floor) {
  const Floats one = splat(1.0F);
  const Vectors up = splat(Triple{0, 1, 0});
  const Vectors sun_share = splat(rig.floor_sun_share);
  const Size size = floor.map.size();
  // It fades to full light at the map's edge, which may cut through a far shadow.
  const auto inset = [](Floats place, int side) HWY_ATTR {
    return saturated((hn::Min(place, splat(static_cast<float>(side - 1)) - place) - splat(1.0F)) * splat(0.125F));
  };
  for (int y = top; y < bottom; ++y) {
    const Floats row = splat(static_cast<float>(y));
    for (int x = 0; x < size.width; x += lanes) {
      const Floats column = flat::counting_from(x);
      const Vectors point{(column + splat(0.5F)) * splat(floor.texel) + splat(floor.left), splat(0.0F),
                          (row + splat(0.5F)) * splat(floor.texel) + splat(floor.top)};
      Floats crowding = one;
      for (const Plane& plane : hidden_sky) crowding += hn::Load(floats, plane.row(y) + x);
      const Floats open = mixed(one, one / (crowding * crowding), splat(shadows.strength));
      // The sun is a broad lamp too, of which a little is hidden wherever the sky is.
      const Vectors sun = sunlight_at<Shadowed::floor>(shadows, point, up, false) * mixed(one, open, splat(0.55F));
      const Vectors light = encoded(sun * sun_share + (thrice(one) - sun_share) * open);
      const Vectors faded = mixed(thrice(one), light, inset(column, size.width) * inset(row, size.height));
      store(Colours::of(faded * splat(FloorLight::full) + thrice(dither_at(x, y)), splat(255.0F)),
            floor.map.row(y) + x);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::mesh {

namespace {

constexpr int floor_strip_bits = 5;
constexpr int floor_strip = 1 << floor_strip_bits;
constexpr int most_floor_texels = 768;

/// The sky is hidden on three scales. On each, what is within `reach` of the floor darkens a patch blurred by `blur`.
struct OcclusionScale {
  float reach;
  Gaussian blur;
};
constexpr std::array<OcclusionScale, 3> occlusion_scales{{{10, {3, 0.7}}, {44, {11, 0.6}}, {190, {32, 0.7}}}};

/// The x and z, as x and y, of the floor that the solids may shade.
Aabb shaded_floor(const Space& space, const SoftShadows& shadows) {
  const Scenery& scenery = space.scenery();
  const Affine3 from_above{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
  const Aabb casters = casters_of(space.solids(), scenery.viewpoint, from_above);
  if (casters.empty() || casters.max.z < 0) return {};
  Aabb region = casters.grown(3 * occlusion_scales.back().blur.deviation);
  if (const Vec3 sun = from_above * scenery.light.sunwards(); sun.z > 0) {
    const double distance = casters.max.z / std::max(sun.z, 0.02);
    const double penumbra = std::min<double>(shadows.spread * distance, shadows.widest) / std::max(sun.z, 0.3);
    region.include(casters.moved(sun * -distance).grown(1.5 * penumbra));
  }
  const Vec3 target = from_above * scenery.viewpoint.target;
  const Aabb nearby = Aabb{target, target}.grown(std::max(3 * scenery.viewpoint.distance(), 700.0));
  for (int axis = 0; axis < 2; ++axis) {
    region.min[axis] = std::max(region.min[axis], nearby.min[axis]);
    region.max[axis] = std::min(region.max[axis], nearby.max[axis]);
  }
  return region;
}

std::vector<Plane> hidden_sky_of(const Space& space, const FloorLight& floor) {
  const Size size = floor.map.size();
  const double k = 1 / floor.texel;
  const Affine3 from_below{{k, 0, 0}, {0, 0, -1}, {0, k, 0}, {-floor.left * k, -floor.top * k, 0}};
  const Bins strips(facets_of(space.solids(), {from_below, size}), size, 11, floor_strip_bits);
  std::vector<Plane> planes(occlusion_scales.size(), Plane(size));
  std::array<float, occlusion_scales.size()> reaches{};
  std::ranges::transform(occlusion_scales, reaches.begin(), &OcclusionScale::reach);
  parallel_for(strips.rows(), [&](std::size_t strip) {
    const int top = static_cast<int>(strip) * floor_strip;
    WOBBLE_KERNEL(mark_undersides)(strips.at(0, static_cast<int>(strip)), {0, top, size.width, top + floor_strip},
                                   reaches, planes);
  });
  parallel_for(planes.size(), [&](std::size_t i) {
    const auto [deviation, weight] = occlusion_scales[i].blur;
    planes[i] = blurred(planes[i], std::array{Gaussian{std::max(deviation * k, 1.0), weight}});
  });
  return planes;
}

}  // namespace

FloorLight::FloorLight(const Space& space, const LightRig& rig, const SoftShadows& shadows) {
  if (!space.scenery().floor || shadows.strength == 0) return;
  const Aabb region = shaded_floor(space, shadows);
  if (region.empty() || !is_finite(region.size())) return;
  double side = 2 * shadows.sample;
  while (std::max(region.size().x, region.size().y) / side > most_floor_texels) side *= 2;
  const auto first = [&](int axis) { return std::floor(region.min[axis] / side / floor_strip) * floor_strip; };
  const auto count = [&](int axis) {
    return static_cast<int>((region.max[axis] / side - first(axis)) / floor_strip + 1) * floor_strip;
  };
  left = static_cast<float>(first(0) * side);
  top = static_cast<float>(first(1) * side);
  texel = static_cast<float>(side);
  map = Framebuffer({count(0), count(1)});

  const std::vector<Plane> hidden_sky = hidden_sky_of(space, *this);
  parallel_chunks(map.size().height, Band::block, [&](std::size_t begin, std::size_t end) {
    WOBBLE_KERNEL(light_rows)(rig, shadows, hidden_sky, static_cast<int>(begin), static_cast<int>(end), *this);
  });
}

}  // namespace wobble::mesh
#endif
