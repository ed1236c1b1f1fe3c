// The block solver for two contact points. Compiled once for each SIMD target.
#if defined(WOBBLE_SIM_BLOCK_SOLVER) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_BLOCK_SOLVER
#undef WOBBLE_SIM_BLOCK_SOLVER
#else
#define WOBBLE_SIM_BLOCK_SOLVER
#endif

#include "sim/dynamics/constraints/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

/// One number for each of two points.
struct Points {
  Floats first, second;

  static HWY_INLINE Points of(const Lanes<>* fields, At at) { return {at(fields[0]), at(fields[1])}; }
  HWY_INLINE void store(Lanes<>* fields, At at) const {
    at.set(fields[0], first);
    at.set(fields[1], second);
  }
  HWY_INLINE Points operator+(const Points& p) const { return {first + p.first, second + p.second}; }
  HWY_INLINE Points operator-(const Points& p) const { return {first - p.first, second - p.second}; }
  HWY_INLINE Points operator*(Floats k) const { return {first * k, second * k}; }
  HWY_INLINE Floats sum() const { return first + second; }
  HWY_INLINE Floats least() const { return hn::Min(first, second); }
  HWY_INLINE Floats dot(const Points& p) const { return first * p.first + second * p.second; }
};

template <Phase phase>
HWY_INLINE Points allowed_closing(const Points& separations, const Points& impulses, Floats rate) {
  return {allowed_closing<phase>(separations.first, impulses.first, rate),
          allowed_closing<phase>(separations.second, impulses.second, rate)};
}

HWY_INLINE Mask is_impact(const BlockMasses& block, At at, const Points& apart, const Points& parting,
                          const Points& impulses, Floats slowest) {
  return hn::Or(is_impact(apart.first, hn::Neg(parting.first), impulses.first, at(block.point_mass[0]), slowest),
                is_impact(apart.second, hn::Neg(parting.second), impulses.second, at(block.point_mass[1]), slowest));
}

/// The impulses, neither negative, that leave no `excess` speed where they are above 0 and no negative one elsewhere.
/// Solving both points at once gives a box that lies flat no false turn.
HWY_INLINE Points solve_block(const BlockMasses& block, At at, const Points& old, const Points& excess) {
  const Floats shared = at(block.inverse[1]);
  const Points both{old.first - (at(block.inverse[0]) * excess.first + shared * excess.second),
                    old.second - (shared * excess.first + at(block.inverse[2]) * excess.second)};
  const Floats coupling = at(block.coupling);
  const Points alone{old.first + (coupling * old.second - excess.first) * at(block.point_mass[0]),
                     old.second + (coupling * old.first - excess.second) * at(block.point_mass[1])};
  const Mask use_both = both.least() >= all(0);
  const Mask use_first = hn::And(hn::Lt(both.second, all(0)), hn::Gt(alone.first, all(0)));
  return {hn::IfThenElse(use_both, both.first, hn::IfThenElseZero(use_first, alone.first)),
          hn::IfThenElse(use_both, both.second, hn::IfThenZeroElse(use_first, not_negative(alone.second)))};
}

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
