#include "draw/texture.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace wobble {
namespace {

Texture::Level premultiplied(const Image& image) {
  Texture::Level level{image.size(), {image.pixels().begin(), image.pixels().end()}};
  for (Pixel& pixel : level.premultiplied) {
    if (pixel.a == 255) continue;
    const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255); };
    pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
  }
  return level;
}

/// How much of the texel `source`, in a line of `count`, lies under the texel `target` of that line shrunk to
/// `shrunk_count`. The shares of one target add up to `count`.
std::int64_t overlap(int source, int count, int target, int shrunk_count) {
  return std::min((source + 1) * shrunk_count, (target + 1) * count) - std::max(source * shrunk_count, target * count);
}

/// The mean of what lies under one texel of `full` shrunk to `half`.
Pixel mean_under(const Texture::Level& full, Size half, int x, int y) {
  const auto [width, height] = full.size;
  std::array<std::int64_t, 4> sums{};
  for (int row = y * height / half.height; row * half.height < (y + 1) * height; ++row) {
    for (int column = x * width / half.width; column * half.width < (x + 1) * width; ++column) {
      const std::int64_t share = overlap(column, width, x, half.width) * overlap(row, height, y, half.height);
      const Pixel texel = full.premultiplied[row * width + column];
      sums = {sums[0] + share * texel.r, sums[1] + share * texel.g, sums[2] + share * texel.b,
              sums[3] + share * texel.a};
    }
  }
  const std::int64_t whole = width * height;
  const auto mean = [&](std::int64_t sum) { return static_cast<std::uint8_t>((sum + whole / 2) / whole); };
  return {mean(sums[0]), mean(sums[1]), mean(sums[2]), mean(sums[3])};
}

/// The same where both sides are even, and much quicker.
Pixel mean_of_four(const Texture::Level& full, int x, int y) {
  const Pixel* upper = &full.premultiplied[2 * (y * full.size.width + x)];
  const Pixel* lower = upper + full.size.width;
  const auto mean = [&](std::uint8_t Pixel::* channel) {
    return static_cast<std::uint8_t>(
        (upper[0].*channel + upper[1].*channel + lower[0].*channel + lower[1].*channel + 2) / 4);
  };
  return {mean(&Pixel::r), mean(&Pixel::g), mean(&Pixel::b), mean(&Pixel::a)};
}

/// Spans exactly the same picture, also when a side is odd, so that a sprite does not shift as it shrinks.
Texture::Level halved(const Texture::Level& full) {
  Texture::Level half{{(full.size.width + 1) / 2, (full.size.height + 1) / 2}, {}};
  half.premultiplied.reserve(half.size.pixel_count());
  const bool even = full.size.width % 2 == 0 && full.size.height % 2 == 0;
  for (int y = 0; y < half.size.height; ++y) {
    for (int x = 0; x < half.size.width; ++x) {
      half.premultiplied.push_back(even ? mean_of_four(full, x, y) : mean_under(full, half.size, x, y));
    }
  }
  return half;
}

}  // namespace

Texture::Texture(const Image& image, std::shared_ptr<const Artwork> artwork)
    : artwork_(std::move(artwork)), opaque_(image.opaque()) {
  levels_.push_back(premultiplied(image));
  while (levels_.back().size.pixel_count() > 1) levels_.push_back(halved(levels_.back()));
}

}  // namespace wobble
