// The vectors of the kernels: at most one block of pixels. Compiled once for each SIMD target.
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

/// 0, 1, 2 and so on, in lanes of any type. Highway's Iota goes through the stack, which stalls.
template <class Tag>
HWY_INLINE auto counting(Tag tag) {
  alignas(32) static constexpr std::array<hn::TFromD<Tag>, Band::block> numbers{0, 1, 2, 3, 4, 5, 6, 7};
  return hn::Load(tag, numbers.data());
}
HWY_INLINE Floats counting_from(int first) { return all(static_cast<float>(first)) + counting(floats); }

}  // namespace wobble::HWY_NAMESPACE::flat
HWY_AFTER_NAMESPACE();

#endif
