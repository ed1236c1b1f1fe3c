#include "raster/filter/plane.hpp"

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/filter/plane.cpp"
#include <hwy/foreach_target.h>

#include "raster/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {

namespace planes {

using namespace flat;

/// One row of a plane, with room to repeat its end pixels.
class PaddedRow {
 public:
  static constexpr int padding = 2 * Band::block;

  explicit PaddedRow(int width) : width_(width), values_(Band::round_up(width) + 3 * padding) {}

  float* data() { return &values_[padding]; }
  void repeat_ends() {
    std::fill_n(values_.data(), padding, data()[0]);
    std::fill_n(data() + width_, 2 * padding, data()[width_ - 1]);
  }

 private:
  int width_;
  std::vector<float, LineAligned<float>> values_;
};

HWY_INLINE Floats binomial(Floats a, Floats b, Floats c, Floats d) {
  return (a + d) * all(0.125F) + (b + c) * all(0.375F);
}

void halve(const Plane& fine, Plane& coarse) {
  PaddedRow padded(fine.width());
  float* const row = padded.data();
  for (int y = 0; y < coarse.height(); ++y) {
    const std::array from{fine.nearest_row(2 * y - 1), fine.nearest_row(2 * y), fine.nearest_row(2 * y + 1),
                          fine.nearest_row(2 * y + 2)};
    for (int x = 0; x < fine.width(); x += lanes) {
      const auto at = [&](int i) HWY_ATTR { return Load(floats, from[i] + x); };
      Store(binomial(at(0), at(1), at(2), at(3)), floats, row + x);
    }
    padded.repeat_ends();
    float* const out = coarse.row(y);
    for (std::ptrdiff_t x = 0; x < coarse.width(); x += lanes) {
      std::array<Floats, 4> taps;
      LoadInterleaved2(floats, row + 2 * x - 1, taps[0], taps[1]);
      LoadInterleaved2(floats, row + 2 * x + 1, taps[2], taps[3]);
      Store(binomial(taps[0], taps[1], taps[2], taps[3]), floats, out + x);
    }
  }
}

void double_up(const Plane& coarse, Plane& fine) {
  const auto between = [](Floats near, Floats far) HWY_ATTR { return near * all(0.75F) + far * all(0.25F); };
  PaddedRow padded(coarse.width());
  float* const row = padded.data();
  for (int y = 0; y < fine.height(); ++y) {
    const float* near = coarse.row(y / 2);
    const float* far = coarse.nearest_row(y / 2 + (y % 2 == 0 ? -1 : 1));
    for (int x = 0; x < coarse.width(); x += lanes)
      Store(between(Load(floats, near + x), Load(floats, far + x)), floats, row + x);
    padded.repeat_ends();
    float* const out = fine.row(y);
    for (std::ptrdiff_t x = 0; x < coarse.width(); x += lanes) {
      const Floats here = Load(floats, row + x);
      StoreInterleaved2(between(here, LoadU(floats, row + x - 1)), between(here, LoadU(floats, row + x + 1)), floats,
                        out + 2 * x);
    }
  }
}

/// Adds `gain` times the plane through a separable, even kernel, whose `weights` run from its middle outwards.
void add_filtered(const Plane& plane, std::span<const float> weights, float gain, Plane& sum) {
  const auto radius = static_cast<int>(weights.size()) - 1;
  PaddedRow padded(plane.width());
  float* const row = padded.data();
  std::array<std::array<const float*, 2>, PaddedRow::padding> rows{};
  for (int y = 0; y < plane.height(); ++y) {
    for (int i = 0; i <= radius; ++i) rows[i] = {plane.nearest_row(y - i), plane.nearest_row(y + i)};
    for (int x = 0; x < plane.width(); x += lanes) {
      Floats total = Load(floats, rows[0][0] + x) * all(weights[0]);
      for (int i = 1; i <= radius; ++i)
        total += (Load(floats, rows[i][0] + x) + Load(floats, rows[i][1] + x)) * all(weights[i]);
      Store(total, floats, row + x);
    }
    padded.repeat_ends();
    float* const out = sum.row(y);
    for (int x = 0; x < plane.width(); x += lanes) {
      Floats total = Load(floats, row + x) * all(weights[0]);
      for (int i = 1; i <= radius; ++i)
        total += (LoadU(floats, row + x - i) + LoadU(floats, row + x + i)) * all(weights[i]);
      Store(Load(floats, out + x) + total * all(gain), floats, out + x);
    }
  }
}

}  // namespace planes

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble {

namespace {

/// A wider Gaussian is left to the next level.
constexpr double widest_deviation = 2.6;

/// From the middle outwards. It is lowered to end at 0, because a cut edge would show in a bright glow.
std::vector<float> half_kernel(double deviation) {
  // So narrow a bell falls between the pixels; three taps give its variance exactly.
  if (const double side = square(deviation) / 2; side < 0.18)
    return {static_cast<float>(1 - 2 * side), static_cast<float>(side)};
  constexpr double reach = 3.6;
  const double lowest = exponential(-square(reach) / 2);
  std::vector<double> heights;
  double sum = 0;
  for (int i = 0; i < reach * deviation; ++i) {
    heights.push_back(exponential(-square(i / deviation) / 2) - lowest);
    sum += heights.back() * (i == 0 ? 1 : 2);
  }
  std::vector<float> weights(heights.size());
  std::ranges::transform(heights, weights.begin(), [&](double height) { return static_cast<float>(height / sum); });
  return weights;
}

}  // namespace

Plane halved(const Plane& plane) {
  Plane coarse({(plane.width() + 1) / 2, (plane.height() + 1) / 2});
  WOBBLE_KERNEL(planes::halve)(plane, coarse);
  return coarse;
}

Plane doubled(const Plane& coarse, Size size) {
  Plane fine(size);
  WOBBLE_KERNEL(planes::double_up)(coarse, fine);
  return fine;
}

Plane blurred(const Plane& plane, std::span<const Gaussian> filter) {
  const auto first_wide =
      std::ranges::find_if(filter, [](const Gaussian& term) { return term.deviation > widest_deviation; });
  std::vector<Gaussian> wide(first_wide, filter.end());
  // Halving and doubling each add a variance of 3/4.
  for (Gaussian& term : wide) term.deviation = std::sqrt(square(term.deviation) - 1.5) / 2;
  Plane sum = wide.empty() ? Plane(plane.size()) : doubled(blurred(halved(plane), wide), plane.size());
  for (const auto [deviation, weight] : std::span(filter.begin(), first_wide))
    WOBBLE_KERNEL(planes::add_filtered)(plane, half_kernel(deviation), static_cast<float>(weight), sum);
  return sum;
}

void blur_each(std::span<Plane> planes, std::span<const Gaussian> filter) {
  parallel_for(planes.size(), [&](std::size_t i) { planes[i] = blurred(planes[i], filter); });
}

}  // namespace wobble
#endif
