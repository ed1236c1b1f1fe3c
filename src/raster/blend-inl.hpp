// Integer arithmetic on vectors of premultiplied pixels, for shapes and meshes. Compiled once for each SIMD target.
#if defined(WOBBLE_RASTER_BLEND) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_RASTER_BLEND
#undef WOBBLE_RASTER_BLEND
#else
#define WOBBLE_RASTER_BLEND
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

#include "draw/shaders.hpp"
#include "raster/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE::flat {

inline constexpr hn::Repartition<std::int16_t, decltype(ints)> shorts;
inline constexpr hn::Repartition<std::uint16_t, decltype(ints)> unsigned_shorts;
inline constexpr hn::Repartition<std::uint8_t, decltype(ints)> bytes;
using Shorts = hn::Vec<decltype(shorts)>;

inline constexpr int full_weight = 32767;

HWY_INLINE Ints load(const Pixel* pixels) {
  return BitCast(ints, LoadU(bytes, reinterpret_cast<const std::uint8_t*>(pixels)));
}
HWY_INLINE void store(Ints colours, Pixel* pixels) {
  StoreU(BitCast(bytes, colours), bytes, reinterpret_cast<std::uint8_t*>(pixels));
}

/// Fills a vector with pairs of neighbouring texels, which is several times as fast as a gather instruction.
template <class Bytes>
HWY_INLINE hn::Vec<Bytes> load_pairs(Bytes tag, const Pixel* texels, const std::int32_t* starts) {
  constexpr std::size_t pairs = hn::MaxLanes(Bytes()) / (2 * sizeof(Pixel));
  if constexpr (pairs == 1) {
    return LoadU(tag, reinterpret_cast<const std::uint8_t*>(texels + *starts));
  } else {
    const hn::Half<Bytes> half;
    return Combine(tag, load_pairs(half, texels, starts + pairs / 2), load_pairs(half, texels, starts));
  }
}

struct TexelPairs {
  Ints left;
  Ints right;
};

/// The texels at `starts`, and those on their right.
HWY_INLINE TexelPairs load_neighbours(const Pixel* texels, const std::int32_t* starts) {
  const Ints early = BitCast(ints, load_pairs(bytes, texels, starts));
  const Ints late = BitCast(ints, load_pairs(bytes, texels, starts + lanes / 2));
  return {ConcatEven(ints, late, early), ConcatOdd(ints, late, early)};
}

/// Copies each lane's low half to its high half.
HWY_INLINE Shorts in_both_halves(Ints values) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> order{0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13};
  return BitCast(shorts, TableLookupBytes(BitCast(bytes, values), LoadDup128(bytes, order.data())));
}

HWY_INLINE Shorts all_weights(int weight) { return Set(shorts, static_cast<std::int16_t>(weight)); }

/// A share from 0 to 1 as a weight.
HWY_INLINE Shorts weight_of(Floats share) { return in_both_halves(rounded(share * all(float{full_weight}))); }

/// Pixels with 16 bits for each channel. Every pixel stays in its lane, so widening and packing shuffle nothing.
struct Channels {
  Shorts red_blue;
  Shorts green_alpha;

  static HWY_INLINE Channels of(Ints pixels) {
    return {And(BitCast(shorts, pixels), Set(shorts, 255)),
            BitCast(shorts, hn::ShiftRight<8>(BitCast(unsigned_shorts, pixels)))};
  }
  static HWY_INLINE Channels of(const FineColour& colour) {
    const auto pair = [](std::int16_t low, std::int16_t high)
                          HWY_ATTR { return BitCast(shorts, all(std::bit_cast<std::int32_t>(std::array{low, high}))); };
    return {pair(colour[0], colour[2]), pair(colour[1], colour[3])};
  }

  HWY_INLINE Ints packed() const { return BitCast(ints, Or(red_blue, hn::ShiftLeft<8>(green_alpha))); }

  /// From levels to 128ths of a level, and back.
  HWY_INLINE Channels fine() const { return {hn::ShiftLeft<7>(red_blue), hn::ShiftLeft<7>(green_alpha)}; }
  HWY_INLINE Channels coarse() const { return scaled(Set(shorts, 256)); }

  /// Rounds to the nearest.
  HWY_INLINE Channels scaled(Shorts weight) const {
    return {MulFixedPoint15(red_blue, weight), MulFixedPoint15(green_alpha, weight)};
  }
  HWY_INLINE Channels plus(const Channels& other) const {
    return {red_blue + other.red_blue, green_alpha + other.green_alpha};
  }
  HWY_INLINE Channels towards(const Channels& other, Shorts weight) const {
    return plus(Channels{other.red_blue - red_blue, other.green_alpha - green_alpha}.scaled(weight));
  }
};

/// Source-over for premultiplied pixels.
HWY_INLINE Ints over(Ints source, Ints backdrop) {
  const Ints clear = And(hn::ShiftRight<24>(Not(source)), all(255));
  const Shorts weight = in_both_halves(hn::ShiftLeft<7>(clear) + hn::ShiftRight<1>(clear));  // x 32767 / 255
  const Ints behind = Channels::of(backdrop).scaled(weight).packed();
  return BitCast(ints, SaturatedAdd(BitCast(bytes, source), BitCast(bytes, behind)));
}

}  // namespace wobble::HWY_NAMESPACE::flat
HWY_AFTER_NAMESPACE();

#endif
