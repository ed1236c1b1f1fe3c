// The kernel of Contacts2d. Compiled once for each SIMD target.
#if defined(WOBBLE_SIM_CONTACTS_2D) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_CONTACTS_2D
#undef WOBBLE_SIM_CONTACTS_2D
#else
#define WOBBLE_SIM_CONTACTS_2D
#endif

#include "sim/dynamics/constraints/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

struct Kernel2d {
  using Batch = Contacts2d;
  using Vecs = Vectors<2>;

  /// One number for each point.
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
  };

  /// The normal rows of the Jacobian times a motion.
  static HWY_INLINE Points parting(const Batch& batch, At at, const Vecs& linear, Floats turn_a, Floats turn_b) {
    const Floats along = linear.dot(at.vector<2>(batch.normal.data()));
    const auto& [first, second] = batch.normal_arm;
    return {along + (at(first[1]) * turn_b - at(first[0]) * turn_a),
            along + (at(second[1]) * turn_b - at(second[0]) * turn_a)};
  }
  static HWY_INLINE Points parting(const Batch& batch, At at, const Ends& motion) {
    return parting(batch, at, motion.difference<2>(), motion.a.z, motion.b.z);
  }

  static HWY_INLINE Points separations(const Batch& batch, At at, const Displacement<2>& moved) {
    return Points::of(batch.reference_separation.data(), at) +
           parting(batch, at, moved.linear, moved.turn_a, moved.turn_b);
  }

  static HWY_INLINE Mask scan(Batch& batch, At at, const BodyRows& rows, Floats slowest) {
    const Ends poses = Ends::of(rows.poses, batch.header, at);
    const auto moved = Displacement<2>::since(batch.reference, poses, at);
    const Points apart = separations(batch, at, moved);
    apart.store(batch.separation.data(), at);
    const Floats tolerance = at(batch.header.tolerance);
    const Mask stale = moved.bound() > tolerance;
    const Mask moving = sweep_of(poses) > hn::Min(slowest, tolerance);
    if (hn::AllFalse(d, moving)) return stale;

    const Ends travels = Ends::of(rows.travels, batch.header, at);
    const Points change = parting(batch, at, travels);
    const Mask first =
        is_impact(apart.first, hn::Neg(change.first), at(batch.impulses[0]), at(batch.point_mass[0]), slowest);
    const Mask second =
        is_impact(apart.second, hn::Neg(change.second), at(batch.impulses[1]), at(batch.point_mass[1]), slowest);
    // A quick turn may bring another corner down.
    const Mask turning = hn::Abs(travels.a.z) + hn::Abs(travels.b.z) > tolerance;
    return hn::Or(stale, hn::And(moving, hn::Or(hn::Or(first, second), turning)));
  }

  /// The pose of a kinematic body stays as it was at the start of the tick, so its velocity stands in.
  static HWY_INLINE void measure(Batch& batch, At at, const BodyRows& rows, const Ends& velocities, const Pass& pass) {
    auto moved = Displacement<2>::since(batch.reference, Ends::of(rows.poses, batch.header, at), at);
    const Floats elapsed = all(pass.elapsed);
    if (pass.grounded) {
      moved.linear = moved.linear - velocities.a.vector<2>() * elapsed;
      moved.turn_a += velocities.a.z * elapsed;
    }
    (separations(batch, at, moved) - Points::of(batch.growth.data(), at) * elapsed).store(batch.separation.data(), at);
  }

  /// The block solver: the impulses, neither negative, that leave no `excess` speed where they are above 0 and no
  /// negative one elsewhere. Solving both points at once gives a box that lies flat no false turn.
  static HWY_INLINE Points solve_block(const Batch& batch, At at, const Points& old, const Points& excess) {
    const Floats shared = at(batch.block_mass[1]);
    const Points both{old.first - (at(batch.block_mass[0]) * excess.first + shared * excess.second),
                      old.second - (shared * excess.first + at(batch.block_mass[2]) * excess.second)};
    const Floats coupling = at(batch.coupling);
    const Points alone{old.first + (coupling * old.second - excess.first) * at(batch.point_mass[0]),
                       old.second + (coupling * old.first - excess.second) * at(batch.point_mass[1])};
    const Mask use_both = hn::Min(both.first, both.second) >= all(0);
    const Mask use_first = hn::And(both.second<all(0), alone.first> all(0));
    return {hn::IfThenElse(use_both, both.first, hn::IfThenElseZero(use_first, alone.first)),
            hn::IfThenElse(use_both, both.second, hn::IfThenZeroElse(use_first, not_negative(alone.second)))};
  }

  static HWY_INLINE void turn(const Batch& batch, At at, Ends& velocities, Floats moment_a, Floats moment_b) {
    velocities.a.z -= moment_a * at(batch.inverse_inertia[0]);
    velocities.b.z += moment_b * at(batch.inverse_inertia[1]);
  }

  template <Phase phase>
  static HWY_INLINE void solve_rolling(Batch& batch, At at, Ends& velocities, Floats load) {
    const Floats resistance = at(batch.rolling_resistance);
    if (hn::AllTrue(d, resistance == all(0))) return;
    const Floats arm_a = at(batch.inverse_radius[0]);
    const Floats arm_b = at(batch.inverse_radius[1]);
    Floats change = at(batch.impulses[3]);
    if constexpr (phase == Phase::relax) {
      const Floats spin = velocities.b.z * arm_b - velocities.a.z * arm_a;
      const Floats wanted = limited(change - spin * at(batch.rolling_mass), resistance * load);
      at.set(batch.impulses[3], wanted);
      change = wanted - change;
    }
    turn(batch, at, velocities, arm_a * change, arm_b * change);
  }

  template <Phase phase>
  static HWY_INLINE void solve_friction(Batch& batch, At at, Ends& velocities, const Vecs& normal, Floats load) {
    const Vecs tangent{hn::Neg(normal.y), normal.x, normal.z};
    const Floats arm_a = at(batch.tangent_arm[0]);
    const Floats arm_b = at(batch.tangent_arm[1]);
    Floats change = at(batch.impulses[2]);
    if constexpr (phase == Phase::relax) {
      const Floats slip = (velocities.difference<2>().dot(tangent) + at(batch.surface_speed)) +
                          (arm_b * velocities.b.z - arm_a * velocities.a.z);
      const Floats wanted = limited(change - slip * at(batch.tangent_mass), at(batch.friction) * load);
      at.set(batch.impulses[2], wanted);
      change = wanted - change;
    }
    velocities.apply(tangent * change);
    turn(batch, at, velocities, arm_a * change, arm_b * change);
  }

  template <Phase phase>
  static HWY_INLINE void run(Batch& batch, At at, const BodyRows& rows, const Pass& pass) {
    Ends velocities = Ends::of(rows.velocities, batch.header, at);
    if (phase == Phase::warm_start && pass.elapsed > 0) measure(batch, at, rows, velocities, pass);
    Points impulses = Points::of(batch.impulses.data(), at);
    Points change = impulses;
    if constexpr (phase != Phase::warm_start) {
      const Points apart = Points::of(batch.separation.data(), at);
      const Points allowed{allowed_closing<phase>(apart.first, impulses.first, all(pass.rate)),
                           allowed_closing<phase>(apart.second, impulses.second, all(pass.rate))};
      const Points excess = parting(batch, at, velocities) + (allowed - Points::of(batch.growth.data(), at));
      const Points rigid = solve_block(batch, at, impulses, excess);
      const Floats deepest = hn::Min(apart.first, apart.second);
      const Points wanted{softened<phase>(rigid.first, deepest), softened<phase>(rigid.second, deepest)};
      change = wanted - impulses;
      impulses = wanted;
      impulses.store(batch.impulses.data(), at);
    }

    const Vecs normal = at.vector<2>(batch.normal.data());
    const auto& [first, second] = batch.normal_arm;
    velocities.apply(normal * (change.first + change.second));
    turn(batch, at, velocities, at(first[0]) * change.first + at(second[0]) * change.second,
         at(first[1]) * change.first + at(second[1]) * change.second);
    if constexpr (phase != Phase::solve) {
      solve_rolling<phase>(batch, at, velocities, impulses.first + impulses.second);
      solve_friction<phase>(batch, at, velocities, normal, impulses.first + impulses.second);
    }
    velocities.store(rows.velocities, batch.header, at, pass);
  }
};

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
