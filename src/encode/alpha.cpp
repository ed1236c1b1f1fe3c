#include "encode/alpha.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/math.hpp"

namespace wobble {
namespace {

std::uint8_t divide_rounding(int dividend, int divisor) {
  return static_cast<std::uint8_t>((dividend + divisor / 2) / divisor);
}

/// Whole pixels compare and move several times as fast as their bytes do.
std::uint32_t word_of(Pixel pixel) { return std::bit_cast<std::uint32_t>(pixel); }

/// The mean colour of four pixels, weighted by alpha. It is visible if any of them is.
Pixel merge(Pixel p, Pixel q, Pixel s, Pixel t) {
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
      const Pixel first = upper[2 * x];
      const bool is_flat = word_of(upper[right]) == word_of(first) && word_of(lower[2 * x]) == word_of(first) &&
                           word_of(lower[right]) == word_of(first);
      merged[x] = is_flat ? first : merge(first, upper[right], lower[2 * x], lower[right]);
    }
  }
  return half;
}

/// Fills the holes from a copy of half the size, whose own holes are filled in the same way. The fill comes out as flat
/// squares on a power-of-two grid, which cost a block-based codec almost nothing.
/// `result` has the image's size, and may be the image.
void fill_holes(const Image& image, Image& result) {
  Image half = halve(image);
  if (half.size().pixel_count() > 1) fill_holes(half, half);
  const std::uint32_t colour = word_of({255, 255, 255, 0});
  for (int y = 0; y < image.height(); ++y) {
    const auto row = image.row(y);
    const auto coarse = half.row(y / 2);
    const auto filled = result.row(y);
    for (std::size_t x = 0; x < row.size(); ++x) {
      const std::uint32_t own = word_of(row[x]);
      filled[x] = std::bit_cast<Pixel>((own & ~colour) != 0 ? own : word_of(coarse[x / 2]) & colour);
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
  result.resize(image.size());
  fill_holes(image, result);
  return result;
}

}  // namespace wobble
