// RGB to BT.709 YUV in limited range, in integers, so that every CPU gives the same samples.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "image/image.hpp"

namespace wobble {
namespace bt709 {

/// One row of the conversion matrix, in 65536ths of an 8-bit level.
struct Weights {
  int r = 0;
  int g = 0;
  int b = 0;
  int offset = 0;

  /// The sample, `bits` deep, for the mean of four pixels whose channels add up to these sums.
  constexpr int of_sum(int red_sum, int green_sum, int blue_sum, int bits = 8, int rounding = 0x8000) const {
    return (r * red_sum + g * green_sum + b * blue_sum + 4 * offset + (4 * rounding >> (bits - 8))) >> (26 - bits);
  }
};

// Kr = 0.2126 and Kb = 0.0722; luma spans 219 levels and chroma 224. Chroma's weights add up to 0, so grey stays grey.
inline constexpr Weights luma{11966, 40254, 4064, 16 << 16};
inline constexpr Weights blue{-6596, -22188, 28784, 128 << 16};
inline constexpr Weights red{28784, -26145, -2639, 128 << 16};

}  // namespace bt709

/// What is added to a row's samples before they are cut to whole levels, in 65536ths. It repeats every eight samples.
struct Rounding {
  static constexpr std::size_t period = 8;

  static constexpr Rounding nearest() { return {{0x8000, 0x8000, 0x8000, 0x8000, 0x8000, 0x8000, 0x8000, 0x8000}}; }

  /// A row of Bayer's matrix.
  static constexpr Rounding dithered(unsigned row) {
    Rounding rounding;
    for (unsigned column = 0; column < period; ++column) {
      unsigned rank = 0;
      for (unsigned bit = 0; bit < 3; ++bit) rank = rank << 2 | ((row ^ column) >> bit & 1) << 1 | (row >> bit & 1);
      rounding.offsets[column] = static_cast<std::int32_t>(rank << 10 | 1 << 9);
    }
    return rounding;
  }

  std::array<std::int32_t, period> offsets{};

  friend bool operator==(const Rounding&, const Rounding&) = default;
};

/// Two rows of pixels and the places of their 4:2:0 samples.
struct RowPair {
  std::span<const Pixel> upper;
  std::span<const Pixel> lower;
  /// Of the luma rows. Past the end of the pixels, the last one repeats.
  std::size_t width = 0;
  std::uint8_t* upper_luma = nullptr;
  std::uint8_t* lower_luma = nullptr;
  std::uint8_t* blue = nullptr;
  std::uint8_t* red = nullptr;
  Rounding upper_rounding = Rounding::nearest();
  Rounding lower_rounding = Rounding::nearest();
  Rounding chroma_rounding = Rounding::nearest();
};

void convert_row_pair(const RowPair& rows);

/// A little-endian sample of ten bits, in two bytes, for each pixel.
void convert_to_ten_bit_plane(std::span<const Pixel> pixels, const bt709::Weights& weights, std::uint8_t* samples);

}  // namespace wobble
