// The vectors of the 2D kernels: at most one block of pixels. Compiled once for each SIMD target.
#if defined(WOBBLE_RASTER_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_RASTER_LANES
#undef WOBBLE_RASTER_LANES
#else
#define WOBBLE_RASTER_LANES
#endif

#include <hwy/highway.h>

#include <array>

#include "raster/band.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE::flat {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<std::int32_t, Band::block> ints;
inline constexpr hn::Rebind<float, decltype(ints)> floats;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(ints));
using Ints = hn::Vec<decltype(ints)>;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Ints all(int value) { return Set(ints, value); }
HWY_INLINE Floats all(float value) { return Set(floats, value); }

/// The nearest integer to a value below 2^22 in size: adding 1.5 x 2^23 leaves it in the low bits. Highway's
/// conversions take five instructions, to guard against overflow.
HWY_INLINE Ints rounded(Floats value) {
  const Floats shift = all(0x1.8p23F);
  return BitCast(ints, value + shift) - BitCast(ints, shift);
}

/// A bit for each lane, from the lowest up.
template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// `first`, `first` + 1 and so on. Highway's Iota goes through memory, which stalls.
HWY_INLINE Floats counting_from(int first) {
  static constexpr std::array<float, Band::block> steps{0, 1, 2, 3, 4, 5, 6, 7};
  return all(static_cast<float>(first)) + LoadU(floats, steps.data());
}

}  // namespace wobble::HWY_NAMESPACE::flat
HWY_AFTER_NAMESPACE();

#endif
