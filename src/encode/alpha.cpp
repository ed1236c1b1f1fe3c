#include "encode/alpha.hpp"

#include <algorithm>
#include <cstdint>

#include "base/math.hpp"

namespace wobble {
namespace {

std::uint8_t divide_rounding(int dividend, int divisor) {
  return static_cast<std::uint8_t>((dividend + divisor / 2) / divisor);
}

/// The mean colour of four pixels, weighted by alpha. It is visible if any of them is.
Pixel merge(Pixel p, Pixel q, Pixel s, Pixel t) {
  if (p == q && p == s && p == t) return p;
  const int weight = p.a + q.a + s.a + t.a;
  if (weight == 0) return {};
  const auto mean = [&](std::uint8_t Pixel::* channel) {
    return divide_rounding(p.*channel * p.a + q.*channel * q.a + s.*channel * s.a + t.*channel * t.a, weight);
  };
  return {mean(&Pixel::r), mean(&Pixel::g), mean(&Pixel::b), static_cast<std::uint8_t>((weight + 3) / 4)};
}

Image halve(const Image& image) {
  Image half({(image.width() + 1) / 2, (image.height() + 1) / 2});
  for (int y = 0; y < half.height(); ++y) {
    const auto upper = image.row(2 * y);
    const auto lower = image.row(std::min(2 * y + 1, image.height() - 1));
    const auto merged = half.row(y);
    for (std::size_t x = 0; x < merged.size(); ++x) {
      const std::size_t right = std::min(2 * x + 1, upper.size() - 1);
      merged[x] = merge(upper[2 * x], upper[right], lower[2 * x], lower[right]);
    }
  }
  return half;
}

/// Fills the holes from a copy of half the size, whose own holes are filled in the same way. The fill comes out as flat
/// squares on a power-of-two grid, which cost a block-based codec almost nothing.
void fill_holes(Image& image) {
  if (image.size().pixel_count() <= 1) return;
  Image half = halve(image);
  fill_holes(half);
  for (int y = 0; y < image.height(); ++y) {
    const auto row = image.row(y);
    const auto coarse = half.row(y / 2);
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (row[x].a == 0) row[x] = {coarse[x / 2].r, coarse[x / 2].g, coarse[x / 2].b, 0};
    }
  }
}

}  // namespace

const Image& flatten(const Image& image, const Colour& matte, Image& result) {
  const auto level = [](double value) { return divide_rounding(static_cast<int>(saturate(value) * 510), 2); };
  const Pixel behind{level(matte.r), level(matte.g), level(matte.b), 255};
  result.resize(image.size());
  std::ranges::transform(image.pixels(), result.pixels().begin(), [behind](Pixel pixel) {
    if (pixel.a == 255) return pixel;
    if (pixel.a == 0) return behind;
    const auto blend = [&](int front, int back) {
      return divide_rounding(front * pixel.a + back * (255 - pixel.a), 255);
    };
    return Pixel{blend(pixel.r, behind.r), blend(pixel.g, behind.g), blend(pixel.b, behind.b), 255};
  });
  return result;
}

const Image& spread_edge_colours(const Image& image, Image& result) {
  result = image;
  fill_holes(result);
  return result;
}

}  // namespace wobble
