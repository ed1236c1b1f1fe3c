#include "encode/yuv.hpp"

#include <algorithm>
#include <bit>

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "encode/yuv.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Ints = hn::ScalableTag<std::int32_t>;
using Vector = hn::Vec<Ints>;

using Shorts = hn::Repartition<std::int16_t, Ints>;
using Samples = hn::Rebind<std::uint8_t, Ints>;

/// Pixels, or sums of up to four, with sixteen bits to a channel. Green comes twice, as its weight needs seventeen.
struct Channels {
  Vector red_and_blue;
  Vector greens;
};

HWY_INLINE Vector load(const Pixel* pixels) {
  const hn::Repartition<std::uint8_t, Ints> bytes;
  return hn::BitCast(Ints(), hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(pixels)));
}

HWY_INLINE Channels channels_of(Vector pixels) {
  const Vector green = hn::And(pixels, hn::Set(Ints(), 0xff00));
  return {hn::And(pixels, hn::Set(Ints(), 0xff00ff)), hn::Or(hn::ShiftRight<8>(green), hn::ShiftLeft<8>(green))};
}

/// Each lane's two halves times their weights, added up.
HWY_INLINE Vector weighed(Vector halves, int low, int high) {
  const Ints d;
  Vector other = hn::Zero(d);
  const Vector one =
      hn::ReorderWidenMulAccumulate(d, hn::BitCast(Shorts(), halves),
                                    hn::BitCast(Shorts(), hn::Set(d, high << 16 | (low & 0xffff))), hn::Zero(d), other);
  return hn::RearrangeToOddPlusEven(one, other);
}

HWY_INLINE Vector weighed_sum(const Channels& channels, bt709::Weights weights) {
  return weighed(channels.red_and_blue, weights.r, weights.b) +
         weighed(channels.greens, weights.g / 2, weights.g - weights.g / 2);
}

/// The samples for sums of 2^`halvings` pixels.
template <int halvings>
HWY_INLINE hn::Vec<Samples> samples_of(const Channels& sums, bt709::Weights weights, Vector rounding) {
  const Vector total = weighed_sum(sums, weights) + hn::ShiftLeft<halvings>(hn::Set(Ints(), weights.offset) + rounding);
  return hn::DemoteTo(Samples(), hn::ShiftRight<16 + halvings>(total));
}

/// Adds up each square of four pixels.
HWY_INLINE Vector sum_squares(Vector upper_left, Vector upper_right, Vector lower_left, Vector lower_right) {
  const Vector left = hn::Add(upper_left, lower_left);
  const Vector right = hn::Add(upper_right, lower_right);
  return hn::Add(hn::ConcatEven(Ints(), right, left), hn::ConcatOdd(Ints(), right, left));
}

/// Two vectors from each of two rows.
struct Block {
  Vector upper_left, upper_right, lower_left, lower_right;

  HWY_INLINE bool operator==(const Block& other) const {
    const Vector upper = hn::Or(hn::Xor(upper_left, other.upper_left), hn::Xor(upper_right, other.upper_right));
    const Vector lower = hn::Or(hn::Xor(lower_left, other.lower_left), hn::Xor(lower_right, other.lower_right));
    return hn::AllTrue(Ints(), hn::Or(upper, lower) == hn::Zero(Ints()));
  }
};

struct BlockSamples {
  hn::Vec<Samples> upper_left, upper_right, lower_left, lower_right, blue, red;
};

HWY_INLINE BlockSamples convert(const Block& block, const RowPair& rows, std::size_t x) {
  const auto at = [](const Rounding& rounding, std::size_t sample)
                      HWY_ATTR { return hn::LoadU(Ints(), &rounding.offsets[sample % Rounding::period]); };
  const std::size_t right = x + hn::Lanes(Ints());
  const Channels p = channels_of(block.upper_left);
  const Channels q = channels_of(block.upper_right);
  const Channels s = channels_of(block.lower_left);
  const Channels t = channels_of(block.lower_right);
  const Channels sums{sum_squares(p.red_and_blue, q.red_and_blue, s.red_and_blue, t.red_and_blue),
                      sum_squares(p.greens, q.greens, s.greens, t.greens)};
  return {samples_of<0>(p, bt709::luma, at(rows.upper_rounding, x)),
          samples_of<0>(q, bt709::luma, at(rows.upper_rounding, right)),
          samples_of<0>(s, bt709::luma, at(rows.lower_rounding, x)),
          samples_of<0>(t, bt709::luma, at(rows.lower_rounding, right)),
          samples_of<2>(sums, bt709::blue, at(rows.chroma_rounding, x / 2)),
          samples_of<2>(sums, bt709::red, at(rows.chroma_rounding, x / 2))};
}

/// Converts as many columns as fill whole vectors, and returns their number.
/// `rows` is a copy because, for all the compiler knows, the stores could change a borrowed one.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
std::size_t convert_whole_vectors(const RowPair rows) {
  const std::size_t lanes = hn::Lanes(Ints());
  const auto block_at = [&](std::size_t x) HWY_ATTR {
    return Block{load(&rows.upper[x]), load(&rows.upper[x + lanes]), load(&rows.lower[x]),
                 load(&rows.lower[x + lanes])};
  };
  const auto fits = [&](std::size_t x) { return x + 2 * lanes <= rows.upper.size(); };
  const bool repeats = 2 * lanes % (2 * Rounding::period) == 0 || rows.chroma_rounding == Rounding::nearest();
  std::size_t x = 0;
  while (fits(x)) {
    // Across a background or a flat shape, one block is like the next.
    const Block block = block_at(x);
    const BlockSamples samples = convert(block, rows, x);
    do {
      hn::StoreU(samples.upper_left, Samples(), rows.upper_luma + x);
      hn::StoreU(samples.upper_right, Samples(), rows.upper_luma + x + lanes);
      hn::StoreU(samples.lower_left, Samples(), rows.lower_luma + x);
      hn::StoreU(samples.lower_right, Samples(), rows.lower_luma + x + lanes);
      hn::StoreU(samples.blue, Samples(), rows.blue + x / 2);
      hn::StoreU(samples.red, Samples(), rows.red + x / 2);
      x += 2 * lanes;
    } while (repeats && fits(x) && block_at(x) == block);
  }
  return x;
}

/// The same for one plane of ten bits.
std::size_t convert_ten_bit_vectors(std::span<const Pixel> pixels, bt709::Weights weights, std::uint8_t* samples) {
  static_assert(std::endian::native == std::endian::little);
  const hn::Rebind<std::uint16_t, Ints> words;
  const hn::Repartition<std::uint8_t, decltype(words)> bytes;
  std::size_t x = 0;
  for (; x + hn::Lanes(Ints()) <= pixels.size(); x += hn::Lanes(Ints())) {
    const Vector total = weighed_sum(channels_of(load(&pixels[x])), weights) + hn::Set(Ints(), weights.offset + 0x2000);
    hn::StoreU(hn::BitCast(bytes, hn::DemoteTo(words, hn::ShiftRight<14>(total))), bytes, samples + 2 * x);
  }
  return x;
}

}  // namespace
}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::convert_row_pair(const RowPair& rows) {
  for (std::size_t x = WOBBLE_KERNEL(convert_whole_vectors)(rows); x < rows.width; x += 2) {
    int red = 0;
    int green = 0;
    int blue = 0;
    const auto take = [&](std::span<const Pixel> row, std::size_t column, std::uint8_t* luma,
                          const Rounding& rounding) {
      const Pixel pixel = row[std::min(column, row.size() - 1)];
      if (column < rows.width)
        luma[column] =
            bt709::luma.of_sum(4 * pixel.r, 4 * pixel.g, 4 * pixel.b, 8, rounding.offsets[column % Rounding::period]);
      red += pixel.r;
      green += pixel.g;
      blue += pixel.b;
    };
    for (const std::size_t column : {x, x + 1}) {
      take(rows.upper, column, rows.upper_luma, rows.upper_rounding);
      take(rows.lower, column, rows.lower_luma, rows.lower_rounding);
    }
    const int rounding = rows.chroma_rounding.offsets[x / 2 % Rounding::period];
    rows.blue[x / 2] = bt709::blue.of_sum(red, green, blue, 8, rounding);
    rows.red[x / 2] = bt709::red.of_sum(red, green, blue, 8, rounding);
  }
}

void wobble::convert_to_ten_bit_plane(std::span<const Pixel> pixels, const bt709::Weights& weights,
                                      std::uint8_t* samples) {
  for (std::size_t x = WOBBLE_KERNEL(convert_ten_bit_vectors)(pixels, weights, samples); x < pixels.size(); ++x) {
    const int sample = weights.of_sum(4 * pixels[x].r, 4 * pixels[x].g, 4 * pixels[x].b, 10);
    samples[2 * x] = static_cast<std::uint8_t>(sample);
    samples[2 * x + 1] = static_cast<std::uint8_t>(sample >> 8);
  }
}
#endif
