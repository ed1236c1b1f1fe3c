#include "raster/shadow.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"
#include "raster/rasterizer.hpp"
#define HWY_TARGET_INCLUDE "raster/shadow.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/brushes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE::shadows {

using namespace flat;

constexpr hn::Rebind<std::uint8_t, decltype(ints)> levels;

HWY_INLINE Floats load_levels(const std::uint8_t* from) {
  return ConvertTo(floats, PromoteTo(ints, LoadU(levels, from)));
}

/// Each of `out` becomes the weighted sum of the levels at its place and in the rows below.
void blur_down(const std::uint8_t* top, std::size_t stride, std::span<const float> weights, std::span<float> out) {
  for (std::size_t x = 0; x < out.size(); x += lanes) {
    Floats sum = Zero(floats);
    for (std::size_t i = 0; i < weights.size(); ++i) sum += load_levels(top + i * stride + x) * all(weights[i]);
    StoreU(sum, floats, &out[x]);
  }
}

/// Each of `out` becomes the weighted sum of the values at its place and after it.
void blur_across(const float* row, std::span<const float> weights, std::span<float> out) {
  for (std::size_t x = 0; x < out.size(); x += lanes) {
    Floats sum = Zero(floats);
    for (std::size_t i = 0; i < weights.size(); ++i) sum += LoadU(floats, row + x + i) * all(weights[i]);
    StoreU(sum, floats, &out[x]);
  }
}

/// Samples a row at `places`, none of which is negative.
void stretch(const float* row, std::span<const float> places, std::uint8_t* out) {
  for (std::size_t x = 0; x < places.size(); x += lanes) {
    const Floats place = LoadU(floats, &places[x]);
    const Ints whole = ConvertTo(ints, place);
    const Floats before = GatherIndex(floats, row, whole);
    const Floats after = GatherIndex(floats, row + 1, whole);
    StoreU(DemoteTo(levels, rounded(before + (after - before) * (place - ConvertTo(floats, whole)))), levels, out + x);
  }
}

/// Paints a row whose levels are `share` of the way from `upper` to `lower`.
void paint_row(const std::uint8_t* upper, const std::uint8_t* lower, float share, const PlacedShadow& shadow,
               std::span<Pixel> row) {
  const SolidBrush brush(all(std::bit_cast<std::int32_t>(shadow.shader.colour)));
  const Floats per_level = all(shadow.opacity / 255);
  for (std::size_t x = 0; x < row.size(); x += lanes) {
    const Floats above = load_levels(upper + x);
    brush.blend(&row[x], 0, 0, weight_of((above + (load_levels(lower + x) - above) * all(share)) * per_level));
  }
}

}  // namespace wobble::HWY_NAMESPACE::shadows
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble {
namespace {

std::vector<float> gaussian(double deviation, int radius) {
  if (radius == 0) return {1};
  const auto height = [&](int i) { return exponential(-square(i / deviation) / 2); };
  double sum = 0;
  for (int i = -radius; i <= radius; ++i) sum += height(i);
  std::vector<float> weights;
  for (int i = -radius; i <= radius; ++i) weights.push_back(static_cast<float>(height(i) / sum));
  return weights;
}

/// The alpha of the caster's box, in rows of `stride`, with as many empty rows above and below as the blur's radius.
std::vector<std::uint8_t> alpha_of(const PlacedShadow& shadow, std::size_t stride) {
  const PixelBox& box = shadow.box;
  std::vector<std::uint8_t> alpha(stride * (box.height() + 2 * shadow.radius));
  rasterize(shadow.contents, box, [&](const Band& band) {
    const PixelBox part = box.within(band.box);
    for (int y = part.top; y < part.bottom; ++y) {
      std::ranges::transform(std::span(band.row(y) + part.left, part.width()),
                             &alpha[(y - box.top + shadow.radius) * stride], &Pixel::a);
    }
  });
  return alpha;
}

}  // namespace

PreparedShadow::PreparedShadow(const PlacedShadow& shadow, const PixelBox& box)
    : shadow_(&shadow), left_(Band::round_down(box.left)), width_(Band::round_up(box.right) - left_) {
  const std::size_t stride = Band::round_up(shadow.box.width());
  const std::vector<std::uint8_t> alpha = alpha_of(shadow, stride);
  const std::vector<float> weights = gaussian(shadow.deviation, shadow.radius);

  // In a blurred row that has an empty pixel added at its start, and two at its end.
  std::vector<float> places(width_);
  for (int x = 0; x < width_; ++x) {
    places[x] = static_cast<float>(std::clamp(place_of(left_ + x) - shadow.box.left + 1, 0.0, stride + 1.0));
  }

  rows_.resize(static_cast<std::size_t>(width_) * shadow.box.height());
  parallel_chunks(shadow.box.height(), 2 * Band::max_rows, [&](std::size_t begin, std::size_t end) {
    std::vector<float> half_blurred(stride + 2 * shadow.radius);
    std::vector<float> blurred(stride + 3);
    for (std::size_t y = begin; y < end; ++y) {
      WOBBLE_KERNEL(shadows::blur_down)(&alpha[y * stride], stride, weights, {&half_blurred[shadow.radius], stride});
      WOBBLE_KERNEL(shadows::blur_across)(half_blurred.data(), weights, {&blurred[1], stride});
      WOBBLE_KERNEL(shadows::stretch)(blurred.data(), places, &rows_[y * width_]);
    }
  });
}

void PreparedShadow::paint(const PixelBox& box, const Band& band) const {
  const int last_row = shadow_->box.height() - 1;
  const auto row = [&](int y) { return &rows_[static_cast<std::size_t>(std::min(y, last_row)) * width_]; };
  for (int y = box.top; y < box.bottom; ++y) {
    const double place = std::max(place_of(y) - shadow_->box.top, 0.0);
    const auto upper = static_cast<int>(place);
    const std::span<Pixel> pixels(band.row(y) + left_, width_);
    WOBBLE_KERNEL(shadows::paint_row)(row(upper), row(upper + 1), static_cast<float>(place - upper), *shadow_, pixels);
  }
}

std::vector<PreparedShadow> prepare_shadows(const DisplayList& list) {
  std::vector<PreparedShadow> prepared(list.shadows().size());
  parallel_for(prepared.size(), [&](std::size_t i) {
    const auto& [shadow, box] = list.shadows()[i];
    prepared[i] = PreparedShadow(*shadow, box);
  });
  return prepared;
}

}  // namespace wobble
#endif
