#include "draw/texture.hpp"

#include <algorithm>
#include <cstdint>

namespace wobble {
namespace {

Texture::Level premultiplied(const Image& image) {
  Texture::Level level{image.size(), {image.pixels().begin(), image.pixels().end()}};
  for (Pixel& pixel : level.premultiplied) {
    const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255); };
    pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
  }
  return level;
}

Texture::Level halved(const Texture::Level& full) {
  Texture::Level half{{(full.size.width + 1) / 2, (full.size.height + 1) / 2}, {}};
  half.premultiplied.reserve(half.size.pixel_count());
  const auto at = [&](int x, int y) {
    return full.premultiplied[std::min(y, full.size.height - 1) * full.size.width + std::min(x, full.size.width - 1)];
  };
  for (int y = 0; y < full.size.height; y += 2) {
    for (int x = 0; x < full.size.width; x += 2) {
      const auto mean = [&](std::uint8_t Pixel::* channel) {
        const int sum = at(x, y).*channel + at(x + 1, y).*channel + at(x, y + 1).*channel + at(x + 1, y + 1).*channel;
        return static_cast<std::uint8_t>((sum + 2) / 4);
      };
      half.premultiplied.push_back({mean(&Pixel::r), mean(&Pixel::g), mean(&Pixel::b), mean(&Pixel::a)});
    }
  }
  return half;
}

}  // namespace

Texture::Texture(const Image& image) : levels_{premultiplied(image)}, opaque_(image.opaque()) {
  while (levels_.back().size.pixel_count() > 1) levels_.push_back(halved(levels_.back()));
}

}  // namespace wobble
