// The vectors that the mesh kernels compute with. Like every -inl file, it is read once for each SIMD target.
#if defined(WOBBLE_MESH_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_LANES
#undef WOBBLE_MESH_LANES
#else
#define WOBBLE_MESH_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "raster/blend-inl.hpp"
#include "raster/mesh/facet.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace flat = wobble::HWY_NAMESPACE::flat;
using flat::counting;
using flat::Floats;
using flat::floats;
using flat::Ints;
using flat::ints;
using flat::lanes;

/// Buffers and boxes are aligned to this many items, which is a whole number of vectors on every target.
inline constexpr int max_lanes = Band::block;

inline constexpr hn::RebindToUnsigned<decltype(ints)> words;
using Words = hn::Vec<decltype(words)>;

HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }
HWY_INLINE Ints splat(std::int32_t value) { return hn::Set(ints, value); }
HWY_INLINE Words splat(std::uint32_t value) { return hn::Set(words, value); }

/// Not a number gives `low`, on every target.
HWY_INLINE Floats at_least(Floats value, float low) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
  return hn::Max(value, splat(low));  // x86 defines it as the line below
#else
  return hn::IfThenElse(value > splat(low), value, splat(low));
#endif
}
HWY_INLINE Floats clamped(Floats value, float low, float high) { return hn::Min(at_least(value, low), splat(high)); }
HWY_INLINE Floats saturated(Floats value) { return clamped(value, 0, 1); }
HWY_INLINE Floats mixed(Floats from, Floats to, Floats share) { return from + (to - from) * share; }

/// Rises from 0 at 0 to 1 at 1, level at both ends.
HWY_INLINE Floats smoothstep(Floats value) {
  const Floats t = saturated(value);
  return t * t * (splat(3.0F) - t - t);
}

HWY_INLINE Floats to_floats(Words value) { return hn::ConvertTo(floats, hn::BitCast(ints, value)); }
/// Rounds a value below 2^22 in size towards zero.
HWY_INLINE Ints to_ints(Floats value) { return flat::rounded(hn::Trunc(value)); }

HWY_INLINE std::uint32_t bits_of(hn::Mask<decltype(floats)> mask) { return flat::bits_of(floats, mask); }

/// Places in the picture, in pixels.
struct Spots {
  Floats x;
  Floats y;
};

HWY_INLINE Floats value_at(const Ramp& ramp, const Spots& at) {
  return splat(ramp.per_x) * at.x + (splat(ramp.per_y) * at.y + splat(ramp.start));
}

/// Negative where the ellipsoid is missed.
HWY_INLINE Floats quadratic_at(const Bulge& bulge, const Spots& at) {
  return (splat(bulge.xx) * at.x + (splat(bulge.xy) * at.y + splat(bulge.rest.per_x))) * at.x +
         ((splat(bulge.yy) * at.y + splat(bulge.rest.per_y)) * at.y + splat(bulge.rest.start));
}

struct Vectors {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Vectors splat(const Triple& v) { return {splat(v[0]), splat(v[1]), splat(v[2])}; }
HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vectors operator*(const Vectors& v, Floats k) { return {v.x * k, v.y * k, v.z * k}; }
HWY_INLINE Vectors operator*(const Vectors& a, const Vectors& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vectors thrice(Floats value) { return {value, value, value}; }
HWY_INLINE Vectors mixed(const Vectors& from, const Vectors& to, Floats share) { return from + (to - from) * share; }
HWY_INLINE Floats greatest(const Vectors& v) { return hn::Max(hn::Max(v.x, v.y), v.z); }
HWY_INLINE Floats least(const Vectors& v) { return hn::Min(hn::Min(v.x, v.y), v.z); }
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Vectors unit(const Vectors& v) { return v * (splat(1.0F) / hn::Sqrt(dot(v, v))); }

HWY_INLINE Vectors value_at(const std::array<Ramp, 3>& ramps, const Spots& at) {
  return {value_at(ramps[0], at), value_at(ramps[1], at), value_at(ramps[2], at)};
}

HWY_INLINE Vectors mapped(const Rows& rows, const Vectors& v) {
  return {dot(splat(rows[0]), v), dot(splat(rows[1]), v), dot(splat(rows[2]), v)};
}

/// Premultiplied, from 0 to 255.
struct Colours {
  Floats r;
  Floats g;
  Floats b;
  Floats a;

  static HWY_INLINE Colours of(const Vectors& rgb, Floats alpha) { return {rgb.x, rgb.y, rgb.z, alpha}; }
  HWY_INLINE Vectors rgb() const { return {r, g, b}; }
};

HWY_INLINE Colours splat(const Channels& c) { return {splat(c[0]), splat(c[1]), splat(c[2]), splat(c[3])}; }
HWY_INLINE Colours operator*(const Colours& c, Floats k) { return {c.r * k, c.g * k, c.b * k, c.a * k}; }
HWY_INLINE Colours dimmed(const Colours& c, Floats k) { return {c.r * k, c.g * k, c.b * k, c.a}; }
HWY_INLINE Colours operator+(const Colours& a, const Colours& b) {
  return {a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}

/// Rounds to whole pixels, one to a word, with no channel above the alpha.
HWY_INLINE Words packed(const Colours& colours) {
  // Adding 2^23 leaves the nearest whole number in the low bits.
  const Floats alpha = clamped(colours.a, 0, 255);
  const auto byte = [&](Floats channel)
                        HWY_ATTR { return hn::BitCast(words, hn::Min(at_least(channel, 0), alpha) + splat(0x1p23F)); };
  return hn::Or(hn::Or(hn::And(byte(colours.r), splat(255U)), hn::ShiftLeft<8>(byte(colours.g))),
                hn::Or(hn::ShiftLeft<16>(byte(colours.b)), hn::ShiftLeft<24>(byte(alpha))));
}

HWY_INLINE Colours unpacked(Words pixels) {
  const Words low = splat(255U);
  return {to_floats(hn::And(pixels, low)), to_floats(hn::And(hn::ShiftRight<8>(pixels), low)),
          to_floats(hn::And(hn::ShiftRight<16>(pixels), low)), to_floats(hn::ShiftRight<24>(pixels))};
}

HWY_INLINE Colours colours_at(const Pixel* pixels) { return unpacked(hn::BitCast(words, flat::load(pixels))); }
HWY_INLINE void store(const Colours& colours, Pixel* pixels) {
  flat::store(hn::BitCast(ints, packed(colours)), pixels);
}

/// Within half a level either way, and evenly spread over any few pixels: Roberts's R2 sequence. Added before rounding,
/// it keeps a slow gradient from breaking into bands.
HWY_INLINE Floats dither_at(Ints x, Ints y) {
  const Words place = hn::BitCast(words, x) * splat(3242174889U) + hn::BitCast(words, y) * splat(2447445414U);
  return hn::ConvertTo(floats, hn::ShiftRight<16>(hn::BitCast(ints, place))) * splat(0.98F / 65536);
}
HWY_INLINE Floats dither_at(int x, int y) { return dither_at(counting(ints) + splat(x), splat(y)); }
HWY_INLINE Floats dither_at(const Spots& pixels) { return dither_at(to_ints(pixels.x), to_ints(pixels.y)); }

HWY_INLINE Colours multiplied(const Colours& colours, Words pixels) {
  const Colours by = unpacked(pixels) * splat(1.0F / 255);
  return {colours.r * by.r, colours.g * by.g, colours.b * by.b, colours.a * by.a};
}

/// Pixels with 16 bits for each channel, which leaves room to weigh and add them.
struct WidePixels {
  Words red_blue;
  Words green_alpha;
};

HWY_INLINE WidePixels operator+(const WidePixels& a, const WidePixels& b) {
  return {a.red_blue + b.red_blue, a.green_alpha + b.green_alpha};
}

inline constexpr hn::Repartition<std::uint16_t, decltype(words)> halves;
using Halves = hn::Vec<decltype(halves)>;

HWY_INLINE Halves in_both_halves(Words values) {
  return hn::BitCast(halves, flat::in_both_halves(hn::BitCast(ints, values)));
}

/// `weights` are from 0 to 256, and the same in both halves of a word.
HWY_INLINE WidePixels weighed_by_halves(Words pixels, Halves weights) {
  const Halves pairs = hn::BitCast(halves, pixels);
  return {hn::BitCast(words, hn::And(pairs, hn::Set(halves, 255)) * weights),
          hn::BitCast(words, hn::ShiftRight<8>(pairs) * weights)};
}
HWY_INLINE WidePixels weighed(Words pixels, Words weights) {
  return weighed_by_halves(pixels, in_both_halves(weights));
}

/// Divides by 2 to the power of `Bits`, rounding to the nearest.
template <int Bits>
HWY_INLINE Words narrowed(const WidePixels& sums) {
  const Words half = splat(0x00010001U << (Bits - 1));
  return hn::Or(hn::And(hn::ShiftRight<Bits>(sums.red_blue + half), splat(0x00ff00ffU)),
                hn::And(hn::ShiftLeft<8 - Bits>(sums.green_alpha + half), splat(0xff00ff00U)));
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
