// The kernel of Contacts3d. Compiled once for each SIMD target.
#if defined(WOBBLE_SIM_CONTACTS_3D) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_CONTACTS_3D
#undef WOBBLE_SIM_CONTACTS_3D
#else
#define WOBBLE_SIM_CONTACTS_3D
#endif

#include "sim/dynamics/constraints/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

struct Kernel3d {
  using Batch = Contacts3d;
  using Vecs = Vectors<3>;

  /// The twists of both bodies, while impulses are applied at the contact's point.
  struct Twists {
    Ends velocities, spins;
    Vecs arm_a, arm_b;

    HWY_INLINE Vecs of_first() const { return velocities.a.vector<3>() + spins.a.vector<3>().cross(arm_a); }
    HWY_INLINE Vecs relative() const {
      return velocities.b.vector<3>() + spins.b.vector<3>().cross(arm_b) - of_first();
    }

    HWY_INLINE void turn(const Batch& batch, At at, const Vecs& moment_a, const Vecs& moment_b) {
      spins.a.subtract(moment_a, at(batch.inverse_inertia[0]));
      spins.b.add(moment_b, at(batch.inverse_inertia[1]));
    }
  };

  static HWY_INLINE Mask scan(Batch& batch, At at, const BodyRows& rows, Floats slowest) {
    const Ends poses = Ends::of(rows.poses, batch.header, at);
    const auto moved = Displacement<3>::since(batch.reference, poses, at);
    const Vecs normal = at.vector<3>(batch.normal.data());
    const Floats separation = at(batch.reference_separation) + moved.linear.dot(normal);
    at.set(batch.separation, separation);
    const Mask stale = moved.bound() > at(batch.header.tolerance);
    const Mask moving = sweep_of(poses) > slowest;
    if (hn::AllFalse(d, moving)) return stale;
    const Floats closing = hn::Neg(Ends::of(rows.travels, batch.header, at).difference<3>().dot(normal));
    return hn::Or(
        stale, hn::And(moving, is_impact(separation, closing, at(batch.impulses[0]), at(batch.normal_mass), slowest)));
  }

  /// The pose of a kinematic body stays as it was at the start of the tick, so its velocity stands in.
  static HWY_INLINE void measure(Batch& batch, At at, const BodyRows& rows, const Twists& twists, const Pass& pass) {
    const auto moved = Displacement<3>::since(batch.reference, Ends::of(rows.poses, batch.header, at), at);
    const Vecs normal = at.vector<3>(batch.normal.data());
    const Floats closing = at(batch.growth) + (pass.grounded ? twists.of_first().dot(normal) : all(0));
    at.set(batch.separation, at(batch.reference_separation) + moved.linear.dot(normal) - closing * all(pass.elapsed));
  }

  template <Phase phase>
  static HWY_INLINE void solve_rolling(Batch& batch, At at, Twists& twists, Floats load) {
    const Floats resistance = at(batch.rolling_resistance);
    if (hn::AllTrue(d, resistance == all(0))) return;
    const Floats arm_a = at(batch.inverse_radius[0]);
    const Floats arm_b = at(batch.inverse_radius[1]);
    Vecs change = at.vector<3>(&batch.impulses[4]);
    if constexpr (phase == Phase::relax) {
      const Vecs spin = twists.spins.b.vector<3>() * arm_b - twists.spins.a.vector<3>() * arm_a;
      const Vecs wanted = limited(change - spin * at(batch.rolling_mass), resistance * load);
      at.set(&batch.impulses[4], wanted);
      change = wanted - change;
    }
    twists.turn(batch, at, change * arm_a, change * arm_b);
  }

  template <Phase phase>
  static HWY_INLINE void run(Batch& batch, At at, const BodyRows& rows, const Pass& pass) {
    Twists twists{Ends::of(rows.velocities, batch.header, at), Ends::of(rows.spins, batch.header, at),
                  at.vector<3>(batch.arm[0].data()), at.vector<3>(batch.arm[1].data())};
    if (phase == Phase::warm_start && pass.elapsed > 0) measure(batch, at, rows, twists, pass);
    const Vecs normal = at.vector<3>(batch.normal.data());
    Floats impulse = at(batch.impulses[0]);
    Floats change = impulse;
    if constexpr (phase != Phase::warm_start) {
      const Floats separation = at(batch.separation);
      const Floats allowed = allowed_closing<phase>(separation, impulse, all(pass.rate)) - at(batch.growth);
      const Floats excess = twists.relative().dot(normal) + allowed;
      const Floats wanted = softened<phase>(not_negative(impulse - excess * at(batch.normal_mass)), separation);
      change = wanted - impulse;
      impulse = wanted;
      at.set(batch.impulses[0], impulse);
    }
    // A dynamic body is a sphere, so the normal impulse passes through its centre.
    twists.velocities.apply(normal * change);

    if constexpr (phase != Phase::solve) {
      solve_rolling<phase>(batch, at, twists, impulse);
      Vecs tangential = at.vector<3>(&batch.impulses[1]);
      if constexpr (phase == Phase::relax) {
        const Vecs slip = twists.relative().across(normal);
        const Vecs wanted = limited(tangential - slip * at(batch.tangent_mass), at(batch.friction) * impulse);
        at.set(&batch.impulses[1], wanted);
        tangential = wanted - tangential;
      }
      twists.velocities.apply(tangential);
      twists.turn(batch, at, twists.arm_a.cross(tangential), twists.arm_b.cross(tangential));
      twists.spins.store(rows.spins, batch.header, at, pass);
    }
    twists.velocities.store(rows.velocities, batch.header, at, pass);
  }
};

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
