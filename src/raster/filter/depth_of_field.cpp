// A pyramid, after Kraus and Strengert, "Depth-of-field rendering by pyramidal image processing". Going down, each
// level takes in only what is blurred enough to belong there, so sharp things do not bleed into what is behind them.
// Going up, each pixel mixes the two levels round its own blur.
#include "raster/filter/depth_of_field.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/filter/depth_of_field.cpp"
#include <hwy/foreach_target.h>

#include "raster/filter/resample-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {

namespace lens {
namespace {

using namespace mesh::HWY_NAMESPACE;

/// The deviation of the first level's blur, in the picture's pixels. It about doubles with each.
constexpr float first_deviation = 1.8F;
constexpr int most_levels = 7;
constexpr std::size_t channels = 4;

/// Calls `visit(at)` for each vector of some planes of one size, where `at(plane)` points to it.
template <class Visit>
void for_each_vector(Size size, const Visit& visit) {
  parallel_chunks(size.height, Band::max_rows, [&](std::size_t top, std::size_t bottom) HWY_ATTR {
    const std::size_t stride = Plane::stride_for(size.width);
    for (std::size_t y = top; y < bottom; ++y) {
      for (int x = 0; x < size.width; x += lanes)
        visit([offset = y * stride + x](auto& plane) { return plane.row(0) + offset; });
    }
  });
}

/// The deviation of each pixel's blur. What is sharp gets a margin, which keeps its smoothed edge, and what is blurred
/// in front of the focus spreads over its neighbours.
Plane deviations_of(const Plane& nearness, float in_focus, float gain, float widest) {
  Plane own(nearness.size());
  Plane in_front(nearness.size());
  parallel_chunks(nearness.height(), Band::max_rows, [&](std::size_t top, std::size_t bottom) HWY_ATTR {
    std::vector<float> padded(nearness.stride() + 1);
    for (auto y = static_cast<int>(top); y < static_cast<int>(bottom); ++y) {
      for (int x = 0; x < nearness.width(); x += lanes) {
        const auto row = [&](int down) HWY_ATTR { return hn::Load(floats, nearness.nearest_row(y + down) + x); };
        hn::StoreU(hn::Max(hn::Max(row(-1), row(0)), row(1)), floats, &padded[x + 1]);
      }
      padded[nearness.width() + 1] = 0;
      for (int x = 0; x < nearness.width(); x += lanes) {
        const auto column = [&](int across) HWY_ATTR { return hn::LoadU(floats, &padded[x + across]); };
        const Floats deviation = clamped(
            (hn::Max(hn::Max(column(0), column(1)), column(2)) - splat(in_focus)) * splat(gain), -widest, widest);
        hn::Store(hn::Abs(deviation), floats, own.row(y) + x);
        hn::Store(at_least(deviation, 0), floats, in_front.row(y) + x);
      }
    }
  });
  const Plane spread = blurred(
      in_front, std::array{Gaussian{std::clamp(0.2F * in_focus * gain, 3.0F, std::max(widest / 2, 3.0F)), 1.3}});
  for_each_vector(own.size(), [&](const auto& at) HWY_ATTR {
    hn::Store(hn::Max(hn::Load(floats, at(own)), hn::Load(floats, at(spread))), floats, at(own));
  });
  return own;
}

/// A level of the pyramid holds the colours, their weight, and the deviations. All are multiplied by that weight.
constexpr std::size_t weights = channels;
constexpr std::size_t weighted_deviations = channels + 1;

/// Multiplies a level by `share(deviation)`, or by a little if that is 0, so that no hole is left.
template <class Share>
void weigh(std::span<Plane> level, const Plane& deviations, const Share& share) {
  for_each_vector(deviations.size(), [&](const auto& at) HWY_ATTR {
    const Floats belonging = share(hn::Load(floats, at(deviations)));
    const Floats weight = belonging * belonging + splat(2e-3F);
    for (Plane& plane : level) hn::Store(hn::Load(floats, at(plane)) * weight, floats, at(plane));
  });
}

/// The colours, each blurred by its own deviation or by `least`, whichever is more.
std::vector<Plane> defocused(std::vector<Plane> level, const Plane& deviations, float least, int levels) {
  const Size size = deviations.size();
  const auto further = [&](Floats deviation) HWY_ATTR { return saturated(deviation * splat(1 / least) - splat(1.0F)); };
  const auto per_weight = [](const float* weight)
                              HWY_ATTR { return splat(1.0F) / at_least(hn::Load(floats, weight), 1e-30F); };
  std::vector<Plane> colours(channels + 1);
  parallel_for(colours.size(), [&](std::size_t i) { colours[i] = blurred(level[i], std::array{Gaussian{0.59}}); });
  if (levels > 1) {
    weigh(level, deviations, further);
    parallel_for(level.size(), [&](std::size_t i) { level[i] = halved(level[i]); });
    Plane coarse_deviations(level.front().size());
    for_each_vector(coarse_deviations.size(), [&](const auto& at) HWY_ATTR {
      hn::Store(hn::Load(floats, at(level[weighted_deviations])) * per_weight(at(level[weights])), floats,
                at(coarse_deviations));
    });
    level = defocused(std::move(level), coarse_deviations, 2 * least, levels - 1);
    parallel_for(channels, [&](std::size_t i) { level[i] = doubled(level[i], size); });
  }
  for_each_vector(size, [&](const auto& at) HWY_ATTR {
    const Floats gain = per_weight(at(colours[weights]));
    const Floats share = further(hn::Load(floats, at(deviations)));
    for (std::size_t i = 0; i < channels; ++i) {
      const Floats here = hn::Load(floats, at(colours[i])) * gain;
      hn::Store(levels > 1 ? mixed(here, hn::Load(floats, at(level[i])), share) : here, floats, at(colours[i]));
    }
  });
  colours.pop_back();
  return colours;
}

}  // namespace

void defocus(Framebuffer& picture, const Plane& nearness, float in_focus, float gain) {
  const Size size = picture.size();
  const float widest = 0.03F * static_cast<float>(std::max(size.width, size.height));
  int levels = 1;
  while (levels < most_levels && first_deviation * static_cast<float>(1 << (levels - 1)) < widest) ++levels;
  Plane deviations = deviations_of(nearness, in_focus, gain, widest);

  // Squares are nearly linear light, in which a highlight stays bright as it spreads.
  const auto row_of = [&](int y) { return picture.row(y); };
  const auto squares = [](const Colours& c)
                           HWY_ATTR { return std::array{c.r * c.r, c.g * c.g, c.b * c.b, c.a * c.a, splat(1.0F)}; };
  std::vector<Plane> planes = reduced<channels + 1>(size, 2, row_of, squares);
  planes.push_back(deviations);
  weigh(planes, deviations,
        [](Floats deviation) HWY_ATTR { return saturated(deviation * splat(1 / first_deviation)); });
  planes = defocused(std::move(planes), deviations, first_deviation, levels);
  for_each_vector(nearness.size(), [&](const auto& at) HWY_ATTR {
    for (Plane& plane : planes) hn::Store(hn::Sqrt(at_least(hn::Load(floats, at(plane)), 0)), floats, at(plane));
  });
  planes.push_back(std::move(deviations));

  const Magnification places(nearness.size(), 2, {}, PixelBox::whole(size));
  parallel_chunks(size.height, Band::max_rows, [&](std::size_t top, std::size_t bottom) HWY_ATTR {
    Magnifier<channels + 1> rows(planes, places);
    for (auto y = static_cast<int>(top); y < static_cast<int>(bottom); ++y) {
      rows.start_row(y);
      Pixel* const row = picture.row(y);
      for (int x = 0; x < size.width; x += lanes) {
        const auto [r, g, b, a, deviation] = rows.at(x);
        const Floats share = smoothstep(deviation * splat(1 / first_deviation));
        const Colours colour = colours_at(row + x) * (splat(1.0F) - share) + Colours{r, g, b, a} * share;
        store(Colours::of(colour.rgb() + thrice(dither_at(x, y)), colour.a), row + x);
      }
    }
  });
}

}  // namespace lens

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble {

void defocus(Framebuffer& picture, const Plane& nearness, double in_focus, double confusion) {
  // A disc's deviation is a quarter of its diameter.
  WOBBLE_KERNEL(lens::defocus)(picture, nearness, static_cast<float>(in_focus),
                               static_cast<float>(std::min(confusion / 4, 1e12)));
}

}  // namespace wobble
#endif
