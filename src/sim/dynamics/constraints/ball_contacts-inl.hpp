// The kernel of BallContacts. Compiled once for each SIMD target.
//
// A ball's row holds its spin as the speed of its rim, so radii drop out: an impulse P along the surface changes the
// velocity by P / m and the rim's speed by `spin_gain` times as much.
#if defined(WOBBLE_SIM_BALL_CONTACTS) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_BALL_CONTACTS
#undef WOBBLE_SIM_BALL_CONTACTS
#else
#define WOBBLE_SIM_BALL_CONTACTS
#endif

#include "sim/dynamics/constraints/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

template <std::size_t dimensions>
struct BallKernel {
  using Batch = BallContacts<dimensions>;
  using Vecs = Vectors<dimensions>;
  static constexpr bool flat = dimensions == 2;
  /// m r² / I, for a disc or a sphere.
  static constexpr double spin_gain = flat ? 2 : 2.5;

  /// Returns the separation.
  static HWY_INLINE Floats measure(Batch& batch, At at, const Ends& poses) {
    const auto& [a, b] = poses;
    // Coincident centres part sideways.
    const Vecs apart{pixels(bits(b.x) - bits(a.x)) + all(1e-15), pixels(bits(b.y) - bits(a.y)),
                     pixels(bits(b.z) - bits(a.z))};
    const Floats distance = hn::Sqrt(apart.dot(apart));
    const Vecs normal = apart * (all(1) / distance);
    at.set(batch.normal.data(), normal);
    at.set(batch.separation, distance - at(batch.radii));
    if constexpr (!flat) at.set(&batch.impulses[1], at.vector<3>(&batch.impulses[1]).across(normal));
    return at(batch.separation);
  }

  static HWY_INLINE Mask scan(Batch& batch, At at, const BodyRows& rows, Floats slowest) {
    const Ends poses = Ends::of(rows.poses, batch.header, at);
    const Floats separation = measure(batch, at, poses);
    const Mask parted = separation > at(batch.header.tolerance);
    const Mask moving = sweep_of(poses) > slowest;
    if (hn::AllFalse(d, moving)) return parted;
    const Vecs travel = Ends::of(rows.travels, batch.header, at).template difference<dimensions>();
    const Floats closing = hn::Neg(travel.dot(at.vector<dimensions>(batch.normal.data())));
    return hn::Or(parted,
                  hn::And(moving, is_impact(separation, closing, at(batch.impulses[0]), at(batch.mass), slowest)));
  }

  template <Phase phase>
  static HWY_INLINE void run(Batch& batch, At at, const BodyRows& rows, const Pass& pass) {
    if (phase == Phase::warm_start && pass.elapsed > 0) measure(batch, at, Ends::of(rows.poses, batch.header, at));
    Ends velocities = Ends::of(rows.velocities, batch.header, at);
    const Vecs normal = at.vector<dimensions>(batch.normal.data());
    const Vecs relative = velocities.difference<dimensions>();
    Floats impulse = at(batch.impulses[0]);
    Floats change = impulse;
    if constexpr (phase != Phase::warm_start) {
      const Floats separation = at(batch.separation);
      const Floats mass = at(batch.mass);
      const Floats allowed = allowed_closing<phase>(separation, impulse, all(pass.rate));
      const Floats wanted =
          softened<phase>(not_negative((impulse - mass * allowed) - mass * relative.dot(normal)), separation);
      change = wanted - impulse;
      impulse = wanted;
      at.set(batch.impulses[0], impulse);
    }

    if constexpr (phase == Phase::solve) {
      velocities.apply(normal * change);
    } else if constexpr (flat) {
      Floats tangential = at(batch.impulses[1]);
      if constexpr (phase == Phase::relax) {
        const Floats slip = normal.cross(relative).z - (velocities.a.z + velocities.b.z);
        const Floats wanted = limited(tangential - slip * tangent_mass(batch, at), at(batch.friction) * impulse);
        at.set(batch.impulses[1], wanted);
        tangential = wanted - tangential;
      }
      velocities.apply(
          Vecs{normal.x * change - normal.y * tangential, normal.y * change + normal.x * tangential, normal.z});
      velocities.a.z -= tangential * (velocities.a.w * all(spin_gain));
      velocities.b.z -= tangential * (velocities.b.w * all(spin_gain));
    } else {
      Ends spins = Ends::of(rows.spins, batch.header, at);
      Vecs tangential = at.vector<3>(&batch.impulses[1]);
      if constexpr (phase == Phase::relax) {
        const Vecs slip = relative.across(normal) - (spins.a.vector<3>() + spins.b.vector<3>()).cross(normal);
        const Vecs wanted = limited(tangential - slip * tangent_mass(batch, at), at(batch.friction) * impulse);
        at.set(&batch.impulses[1], wanted);
        tangential = wanted - tangential;
      }
      velocities.apply(normal * change + tangential);
      spins.a.subtract(normal.cross(tangential), velocities.a.w * all(spin_gain));
      spins.b.subtract(normal.cross(tangential), velocities.b.w * all(spin_gain));
      spins.store(rows.spins, batch.header, at, pass);
    }
    velocities.store(rows.velocities, batch.header, at, pass);
  }

  static HWY_INLINE Floats tangent_mass(const Batch& batch, At at) { return at(batch.mass) * all(1 / (1 + spin_gain)); }
};

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
