#include "raster/studio/depth_buffer.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/studio/depth_buffer.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

namespace {

HWY_INLINE PixelBox halved(const PixelBox& box) {
  return {box.left / 2, box.top / 2, (box.right + 1) / 2, (box.bottom + 1) / 2};
}

HWY_INLINE Floats with_occlusion(Floats nearness, Floats level) {
  return hn::BitCast(floats,
                     hn::Or(hn::And(hn::BitCast(ints, nearness), splat(~255)), flat::rounded(clamped(level, 0, 255))));
}

/// Takes opposite taps in pairs, and so needs no normals: nearness is linear across a plane, so their slopes cancel
/// unless the middle lies in a hollow. What is far in front counts for nothing, which leaves no halo.
void estimate_row(const Plane& depths, std::span<const OcclusionTap> taps, float focal_length, int y, int left,
                  int right, float* out) {
  const Floats one = splat(1.0F);
  const float* const row = depths.row(y);
  const std::ptrdiff_t stride = depths.stride();
  const Floats per_range = splat(1 / (3 * taps.back().length));
  for (int x = left; x < right; x += lanes) {
    const Floats here = hn::Load(floats, row + x);
    Floats sum = splat(0.0F);
    const Floats to_texels = splat(focal_length) / at_least(here, 1e-12F);
    const Ints column = counting(ints) + splat(x);
    const Ints room = hn::IfThenElseZero(hn::RebindMask(ints, here > splat(0.0F)),
                                         hn::Min(column + splat(1), splat(depths.width()) - column));
    for (const auto [across, down, distance] : hn::AllTrue(floats, here == splat(0.0F)) ? taps.first(0) : taps) {
      if (y - down < 1 || y + down > depths.height() - 2) continue;
      // How far each tap stands out, and about the sum of the angles at which they do.
      const Floats a = (hn::LoadU(floats, row + x + down * stride + across) - here) * to_texels;
      const Floats b = (hn::LoadU(floats, row + x - down * stride - across) - here) * to_texels;
      const Floats length = splat(distance);
      const Floats hollow = a / (length + hn::Abs(a)) + b / (length + hn::Abs(b));
      const Floats within = at_least(one - hn::Max(a, b) * per_range, 0);
      sum += hn::IfThenElseZero(hn::RebindMask(floats, room > splat(std::abs(across))),
                                at_least(hollow * hn::Min(within, one), 0));
    }
    hn::Store(sum * splat(1 / static_cast<float>(taps.size())), floats, out + (x - left));
  }
}

}  // namespace

void draw_depths(const TileJob& job, Seen seen, Plane& depths) {
  const PixelBox window = halved(job.wanted);
  if (job.lighting->ground && seen == Seen::everything) {
    for (int y = window.top; y < window.bottom; ++y) {
      for (int x = window.left; x < window.right; x += lanes) {
        const Spots at{flat::counting_from(x) * splat(2.0F) + splat(1.0F), splat(static_cast<float>(2 * y + 1))};
        hn::Store(at_least(value_at(job.lighting->ground->nearness, at), 0), floats, depths.row(y) + x);
      }
    }
  }
  for (const Facet* facet : job.facets) {
    if (facet->layer > 0 && seen == Seen::opaque_solids) break;
    // The lens looks through a thin veil.
    if (facet->layer > 0 && facet->colour[3] < 60) continue;
    for_each_texel<1>(*facet, window, [&](int x, int y, auto inside, Floats nearness) HWY_ATTR {
      float* held = depths.row(y) + x;
      hn::Store(hn::Max(hn::Load(floats, held), hn::IfThenElseZero(inside, clamped(nearness, 0, 10))), floats, held);
    });
  }
}

/// Rows take turns with three sets of taps, and each is then mixed with those of its neighbours that are about as near.
void draw_occlusion(const TileJob& job, const Plane& depths, const OcclusionTaps& taps, float focal_length,
                    Plane& buffer) {
  const PixelBox window = halved(job.wanted);
  if (job.facets.empty() || job.facets.front()->layer != 0) return;
  alignas(32) std::array<std::array<float, tile_width / 2>, tile_height / 2 + 2> rough;
  const auto row_of = [&](int y) { return std::clamp(y, 0, depths.height() - 1); };
  for (int y = window.top - 1; y <= window.bottom; ++y)
    estimate_row(depths, taps[row_of(y) % taps.size()], focal_length, row_of(y), window.left, window.right,
                 rough[y - window.top + 1].data());

  for (int y = window.top; y < window.bottom; ++y) {
    for (int x = window.left; x < window.right; x += lanes) {
      const Floats here = hn::Load(floats, depths.row(y) + x);
      Floats sum = splat(0.0F);
      Floats weights = splat(1e-3F);
      for (int other = y - 1; other <= y + 1; ++other) {
        const Floats weight = saturated(splat(1.0F) - hn::Abs(hn::Load(floats, depths.row(row_of(other)) + x) - here) *
                                                          splat(40.0F) / here);
        sum += weight * hn::Load(floats, &rough[other - window.top + 1][x - window.left]);
        weights += weight;
      }
      hn::Store(with_occlusion(here, sum / weights * splat(2.6F * 255)), floats, buffer.row(y) + x);
    }
  }
}

/// Mixes each texel's occlusion with those of a ring of others that are about as near.
void smooth_occlusion(const TileJob& job, const Plane& rough, Plane& smooth) {
  static constexpr std::array<std::array<int, 2>, 9> ring{
      {{0, 0}, {1, 2}, {2, -1}, {-1, -2}, {-2, 1}, {4, 1}, {1, -3}, {-4, -1}, {-1, 3}}};
  const PixelBox window = halved(job.wanted);
  if (job.facets.empty() || job.facets.front()->layer != 0 || rough.height() < 2) return;
  for (int y = window.top; y < window.bottom; ++y) {
    for (int x = window.left; x < window.right; x += lanes) {
      const Floats here = hn::Load(floats, rough.row(y) + x);
      const Floats to_difference = splat(40.0F) / at_least(here, 1e-12F);
      Floats sum = splat(0.0F);
      Floats weights = splat(1e-3F);
      for (const auto [across, down] : ring) {
        // Beside a row lies its padding, or that of the row above, where nothing is near.
        const Floats other = hn::LoadU(floats, rough.row(std::clamp(y + down, 1, rough.height() - 1)) + x + across);
        const Floats weight = saturated(splat(1.0F) - hn::Abs(other - here) * to_difference);
        sum += weight * hn::ConvertTo(floats, hn::And(hn::BitCast(ints, other), splat(255)));
        weights += weight;
      }
      hn::Store(with_occlusion(here, sum / weights), floats, smooth.row(y) + x);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::mesh {

namespace {

void for_each_tile(const PreparedMesh& view, Size picture, FunctionRef<void(const TileJob&)> draw) {
  parallel_chunks(picture.height, Band::max_rows, [&](std::size_t top, std::size_t bottom) {
    const PixelBox rows{0, static_cast<int>(top), picture.width, static_cast<int>(bottom)};
    view.for_each_tile(rows, {.box = rows}, draw);
  });
}

/// On a golden spiral, closer together near its middle. It spans a fixed share of the picture, so no tap ever jumps.
OcclusionTaps occlusion_taps(Size buffer) {
  const double radius = 0.06 * std::min(buffer.width, buffer.height);
  OcclusionTaps taps;
  const std::size_t count = taps.size() * taps.front().size();
  for (std::size_t i = 0; i < count; ++i) {
    const double share = (static_cast<double>(i) + 0.5) / count;
    const Vec2 place = direction(Angle{68.754} * static_cast<double>(i)) * (1 + radius * share * (0.3 + 0.7 * share));
    const Vec2 whole = Vec2{std::round(place.x), std::round(place.y)} * std::copysign(1.0, place.y);
    taps[i % taps.size()][i / taps.size()] = {static_cast<int>(whole.x), static_cast<int>(whole.y),
                                              static_cast<float>(length(whole))};
  }
  return taps;
}

}  // namespace

Plane depth_buffer_of(const PreparedMesh& view, Size picture, Seen seen) {
  Plane depths({(picture.width + 1) / 2, (picture.height + 1) / 2});
  for_each_tile(view, picture, [&](const TileJob& job) { WOBBLE_KERNEL(draw_depths)(job, seen, depths); });
  return depths;
}

Plane occlusion_buffer_of(const PreparedMesh& view, Size picture, double focal_length) {
  Plane depths = depth_buffer_of(view, picture, Seen::opaque_solids);
  const OcclusionTaps taps = occlusion_taps(depths.size());
  Plane buffer(depths.size());
  for_each_tile(view, picture, [&](const TileJob& job) {
    WOBBLE_KERNEL(draw_occlusion)(job, depths, taps, static_cast<float>(focal_length / 2), buffer);
  });
  for_each_tile(view, picture, [&](const TileJob& job) { WOBBLE_KERNEL(smooth_occlusion)(job, buffer, depths); });
  return depths;
}

}  // namespace wobble::mesh
#endif
