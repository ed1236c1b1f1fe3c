#include "encode/yuv.hpp"

#include <algorithm>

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

/// Pixels, or sums of up to four. Red and blue share a lane, sixteen bits each.
struct Channels {
  Vector red_and_blue;
  Vector green;
};

HWY_INLINE Channels load(const Pixel* pixels) {
  const hn::Repartition<std::uint8_t, Ints> bytes;
  const Vector packed = hn::BitCast(Ints(), hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(pixels)));
  return {hn::And(packed, hn::Set(Ints(), 0xff00ff)), hn::And(hn::ShiftRight<8>(packed), hn::Set(Ints(), 0xff))};
}

/// Stores the samples for sums of 2^`halvings` pixels.
template <int halvings>
HWY_INLINE void store(const Channels& sums, bt709::Weights weights, std::uint8_t* samples) {
  const Ints d;
  const Vector red = hn::Mul(hn::And(sums.red_and_blue, hn::Set(d, 0xffff)), hn::Set(d, weights.r));
  const Vector green = hn::Mul(sums.green, hn::Set(d, weights.g));
  const Vector blue = hn::Mul(hn::ShiftRight<16>(sums.red_and_blue), hn::Set(d, weights.b));
  const Vector total = hn::Add(hn::Add(red, green), hn::Add(blue, hn::Set(d, (weights.offset + 0x8000) << halvings)));
  const hn::Rebind<std::uint8_t, Ints> bytes;
  hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<16 + halvings>(total)), bytes, samples);
}

/// Adds up each square of four pixels.
HWY_INLINE Vector sum_squares(Vector upper_left, Vector upper_right, Vector lower_left, Vector lower_right) {
  const Vector left = hn::Add(upper_left, lower_left);
  const Vector right = hn::Add(upper_right, lower_right);
  return hn::Add(hn::ConcatEven(Ints(), right, left), hn::ConcatOdd(Ints(), right, left));
}

/// Converts as many columns as fill whole vectors, and returns their number.
// NOLINTNEXTLINE(performance-unnecessary-value-param): the stores could change a borrowed one, for all the compiler
// knows
std::size_t convert_whole_vectors(const RowPair rows) {
  const std::size_t lanes = hn::Lanes(Ints());
  std::size_t x = 0;
  for (; x + 2 * lanes <= rows.upper.size(); x += 2 * lanes) {
    const Channels p = load(&rows.upper[x]);
    const Channels q = load(&rows.upper[x + lanes]);
    const Channels s = load(&rows.lower[x]);
    const Channels t = load(&rows.lower[x + lanes]);
    store<0>(p, bt709::luma, rows.upper_luma + x);
    store<0>(q, bt709::luma, rows.upper_luma + x + lanes);
    store<0>(s, bt709::luma, rows.lower_luma + x);
    store<0>(t, bt709::luma, rows.lower_luma + x + lanes);
    const Channels sums{sum_squares(p.red_and_blue, q.red_and_blue, s.red_and_blue, t.red_and_blue),
                        sum_squares(p.green, q.green, s.green, t.green)};
    store<2>(sums, bt709::blue, rows.blue + x / 2);
    store<2>(sums, bt709::red, rows.red + x / 2);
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
    const auto take = [&](std::span<const Pixel> row, std::size_t column, std::uint8_t* luma) {
      const Pixel pixel = row[std::min(column, row.size() - 1)];
      if (column < rows.width) luma[column] = bt709::luma.of_sum(4 * pixel.r, 4 * pixel.g, 4 * pixel.b);
      red += pixel.r;
      green += pixel.g;
      blue += pixel.b;
    };
    for (const std::size_t column : {x, x + 1}) {
      take(rows.upper, column, rows.upper_luma);
      take(rows.lower, column, rows.lower_luma);
    }
    rows.blue[x / 2] = bt709::blue.of_sum(red, green, blue);
    rows.red[x / 2] = bt709::red.of_sum(red, green, blue);
  }
}
#endif
