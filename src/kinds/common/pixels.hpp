// Between colours and the pixels of pictures.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/colour.hpp"
#include "base/math.hpp"
#include "image/image.hpp"

namespace wobble {

/// The nearest that an Image's pixel gets to a colour.
inline Pixel pixel_of(const Colour& colour) {
  const auto byte = [](double channel) { return static_cast<std::uint8_t>(std::floor(saturate(channel) * 255 + 0.5)); };
  return {byte(colour.r), byte(colour.g), byte(colour.b), byte(colour.a)};
}

/// The colour of a Texture's pixel, which is premultiplied.
inline Colour colour_of_texel(Pixel texel) {
  const double alpha = std::max<double>(texel.a, 1);
  return {texel.r / alpha, texel.g / alpha, texel.b / alpha, texel.a / 255.0};
}

}  // namespace wobble
