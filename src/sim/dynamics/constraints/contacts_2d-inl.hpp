// The kernel of Contacts2d. Compiled once for each SIMD target.
#if defined(WOBBLE_SIM_CONTACTS_2D) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_CONTACTS_2D
#undef WOBBLE_SIM_CONTACTS_2D
#else
#define WOBBLE_SIM_CONTACTS_2D
#endif

#include "sim/dynamics/constraints/block_solver-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

struct Kernel2d {
  using Batch = Contacts2d;
  using Vecs = Vectors<2>;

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

  static HWY_INLINE Points separations(const Batch& batch, At at, const Displacement2d& moved) {
    return Points::of(batch.reference_separation.data(), at) +
           parting(batch, at, moved.linear, moved.turn_a, moved.turn_b);
  }

  static HWY_INLINE Mask scan(Batch& batch, At at, const BodyRows& rows, Floats slowest) {
    const Ends poses = Ends::of(rows.poses, batch.header, at);
    const auto moved = Displacement2d::since(batch.reference, poses, at);
    const Points apart = separations(batch, at, moved);
    apart.store(batch.separation.data(), at);
    const Floats tolerance = at(batch.header.tolerance);
    const Mask stale = moved.bound() > tolerance;
    const Mask moving = sweep_of(poses) > hn::Min(slowest, tolerance);
    if (hn::AllFalse(d, moving)) return stale;

    const Ends travels = Ends::of(rows.travels, batch.header, at);
    const Mask strikes =
        is_impact(batch.block, at, apart, parting(batch, at, travels), Points::of(batch.impulses.data(), at), slowest);
    // A quick turn may bring another corner down.
    const Mask turning = hn::Abs(travels.a.z) + hn::Abs(travels.b.z) > tolerance;
    return hn::Or(stale, hn::And(moving, hn::Or(strikes, turning)));
  }

  /// The pose of a kinematic body stays as it was at the start of the tick, so its velocity stands in.
  static HWY_INLINE void measure(Batch& batch, At at, const BodyRows& rows, const Ends& velocities, const Pass& pass) {
    auto moved = Displacement2d::since(batch.reference, Ends::of(rows.poses, batch.header, at), at);
    const Floats elapsed = all(pass.elapsed);
    if (pass.grounded) {
      moved.linear = moved.linear - velocities.a.vector<2>() * elapsed;
      moved.turn_a += velocities.a.z * elapsed;
    }
    (separations(batch, at, moved) - Points::of(batch.growth.data(), at) * elapsed).store(batch.separation.data(), at);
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
      const Points allowed = allowed_closing<phase>(apart, impulses, all(pass.rate));
      const Points excess = parting(batch, at, velocities) + (allowed - Points::of(batch.growth.data(), at));
      const Points rigid = solve_block(batch.block, at, impulses, excess);
      const Floats deepest = apart.least();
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
