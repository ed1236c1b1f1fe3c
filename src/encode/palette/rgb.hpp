#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "image/image.hpp"

namespace wobble {

/// Red, green and blue, each from 0 to 255.
using Rgb = std::array<int, 3>;
using Palette = std::vector<Rgb>;

constexpr int brightness_of(const Rgb& colour) { return colour[0] + colour[1] + colour[2]; }

constexpr int squared_distance(const Rgb& p, const Rgb& q) {
  return (p[0] - q[0]) * (p[0] - q[0]) + (p[1] - q[1]) * (p[1] - q[1]) + (p[2] - q[2]) * (p[2] - q[2]);
}

/// A pixel as a palette format sees it: 0xbbggrr, or `clear_key` if it is more transparent than not.
using ColourKey = std::uint32_t;
inline constexpr ColourKey clear_key = 1 << 24;

constexpr ColourKey key_of(Pixel pixel) { return pixel.a < 128 ? clear_key : pixel.r | pixel.g << 8 | pixel.b << 16; }
constexpr Rgb rgb_of(ColourKey key) {
  return {static_cast<int>(key & 255), static_cast<int>(key >> 8 & 255), static_cast<int>(key >> 16 & 255)};
}

/// A place in a hash table of 2^`bits` entries.
constexpr std::uint32_t slot_of(ColourKey key, int bits) { return key * 0x9e3779b1U >> (32 - bits); }

}  // namespace wobble
