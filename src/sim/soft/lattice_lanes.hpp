// What the lattice's kernels share. Like them, it is compiled once for each SIMD target.
#if defined(WOBBLE_LATTICE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_LATTICE_LANES
#undef WOBBLE_LATTICE_LANES
#else
#define WOBBLE_LATTICE_LANES
#endif

#include <hwy/highway.h>

#include "sim/soft/lattice_points.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::lattice {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, PointRun::group>;
using Floats = hn::Vec<Tag>;
inline constexpr Tag d;
inline constexpr std::size_t lanes = hn::MaxLanes(d);

HWY_INLINE Floats all(double x) { return hn::Set(d, static_cast<float>(x)); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(d, from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, d, to); }
HWY_INLINE float largest(Floats values) { return hn::GetLane(hn::MaxOfLanes(d, values)); }
HWY_INLINE float smallest(Floats values) { return hn::GetLane(hn::MinOfLanes(d, values)); }
HWY_INLINE Floats clamped(Floats values, Floats low, Floats high) { return hn::Min(hn::Max(values, low), high); }

/// Rounds what has all but died away to +0, before it becomes a slow subnormal number.
HWY_INLINE Floats flushed(Floats values) { return values + all(1e-12) - all(1e-12); }

/// Adds up a run's numbers from 0 to 16 in fixed point, where their order does not matter.
class Tally {
 public:
  HWY_INLINE Tally() : sum_(hn::Zero(Whole())) {}
  HWY_INLINE void add(Floats values) { sum_ = sum_ + hn::ConvertTo(Whole(), values * all(unit)); }
  HWY_INLINE double total() const { return hn::GetLane(hn::SumOfLanes(Whole(), sum_)) / unit; }

 private:
  using Whole = hn::RebindToSigned<Tag>;
  static constexpr double unit = 1 << 18;
  hn::Vec<Whole> sum_;
};

/// One vector in each lane. With two dimensions, z is left out of all arithmetic.
template <int dimensions>
struct Vectors {
  static constexpr bool deep = dimensions == 3;
  Floats x, y, z;

  static HWY_INLINE Vectors of(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }
  static HWY_INLINE Vectors at(const float* from, std::size_t stride) {
    return {load(from), load(from + stride), deep ? load(from + 2 * stride) : hn::Zero(d)};
  }
  HWY_INLINE void put(float* to, std::size_t stride) const {
    store(x, to);
    store(y, to + stride);
    if constexpr (deep) store(z, to + 2 * stride);
  }
  HWY_INLINE void add_to(float* to, std::size_t stride) const { (at(to, stride) + *this).put(to, stride); }

  HWY_INLINE Vectors operator+(const Vectors& v) const { return {x + v.x, y + v.y, deep ? z + v.z : z}; }
  HWY_INLINE Vectors operator-(const Vectors& v) const { return {x - v.x, y - v.y, deep ? z - v.z : z}; }
  HWY_INLINE Vectors operator*(Floats k) const { return {x * k, y * k, deep ? z * k : z}; }
  HWY_INLINE Floats dot(const Vectors& v) const { return deep ? x * v.x + y * v.y + z * v.z : x * v.x + y * v.y; }
  HWY_INLINE Vectors cross(const Vectors& v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
};

/// A vector for each point of a run. Forces on neighbours wait here and are handed over in a loop of their own,
/// which keeps their order the same for any number of lanes, and spares loads that straddle fresh stores.
template <int dimensions>
struct Pending {
  HWY_ALIGN float values[dimensions * PointRun::block];

  HWY_INLINE Vectors<dimensions> at(std::size_t i) const {
    return Vectors<dimensions>::at(values + i, PointRun::block);
  }
  HWY_INLINE void put(std::size_t i, const Vectors<dimensions>& v) { v.put(values + i, PointRun::block); }

  template <int sign>
  HWY_INLINE void hand_over(std::size_t count, float* to, std::size_t stride) const {
    for (std::size_t i = 0; i < count; i += lanes) {
      const auto before = Vectors<dimensions>::at(to + i, stride);
      (sign > 0 ? before + at(i) : before - at(i)).put(to + i, stride);
    }
  }
};

}  // namespace wobble::physics::HWY_NAMESPACE::lattice
HWY_AFTER_NAMESPACE();

#endif
