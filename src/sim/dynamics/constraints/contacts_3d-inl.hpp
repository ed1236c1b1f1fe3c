// The kernel of Contacts3d. Compiled once for each SIMD target.
#if defined(WOBBLE_SIM_CONTACTS_3D) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_CONTACTS_3D
#undef WOBBLE_SIM_CONTACTS_3D
#else
#define WOBBLE_SIM_CONTACTS_3D
#endif

#include "sim/dynamics/constraints/block_solver-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

struct Kernel3d {
  using Batch = Contacts3d;
  using Vecs = Vectors<3>;

  /// The second body's motion against the first's at the patch's centre. It may be a velocity or a displacement.
  struct Motion {
    Vecs linear, angular;

    static HWY_INLINE Motion of(const Batch& batch, At at, const Vecs& linear, const Vecs& arc_a, const Vecs& arc_b) {
      const Vecs turn_a = arc_a * at(batch.inverse_radius[0]);
      const Vecs turn_b = arc_b * at(batch.inverse_radius[1]);
      return {
          linear + (turn_b.cross(at.vector<3>(batch.arm[1].data())) - turn_a.cross(at.vector<3>(batch.arm[0].data()))),
          turn_b - turn_a};
    }
    static HWY_INLINE Motion of(const Batch& batch, At at, const Ends& linear, const Ends& arcs) {
      return of(batch, at, linear.difference<3>(), arcs.a.vector<3>(), arcs.b.vector<3>());
    }

    /// How it parts the patch: at the centre, and by how much more for each step along x and y.
    HWY_INLINE Vecs parting(const Batch& batch, At at) const {
      return {linear.dot(axis(batch, at, 2)), hn::Neg(angular.dot(axis(batch, at, 1))),
              angular.dot(axis(batch, at, 0))};
    }
  };

  static HWY_INLINE Vecs axis(const Batch& batch, At at, std::size_t i) { return at.vector<3>(batch.axes[i].data()); }

  static HWY_INLINE Points at_points(const Batch::Diagonal& diagonal, At at, const Vecs& parting) {
    return Points{parting.x, parting.x} +
           (Points::of(diagonal.x.data(), at) * parting.y + Points::of(diagonal.y.data(), at) * parting.z);
  }

  /// The sum of normal impulses and its two first moments, which are dual to `parting`.
  static HWY_INLINE Vecs resultant(const Batch::Diagonal& diagonal, At at, const Points& impulses) {
    return {impulses.sum(), impulses.dot(Points::of(diagonal.x.data(), at)),
            impulses.dot(Points::of(diagonal.y.data(), at))};
  }

  static HWY_INLINE Vecs times(const Batch::Symmetric& m, At at, const Vecs& v) {
    return {at(m[0]) * v.x + at(m[3]) * v.y + at(m[4]) * v.z, at(m[3]) * v.x + at(m[1]) * v.y + at(m[5]) * v.z,
            at(m[4]) * v.x + at(m[5]) * v.y + at(m[2]) * v.z};
  }

  static HWY_INLINE void set_separations(Batch& batch, At at, const Vecs& parting) {
    for (Batch::Diagonal& diagonal : batch.diagonals) {
      (Points::of(diagonal.reference_separation.data(), at) + at_points(diagonal, at, parting))
          .store(diagonal.separation.data(), at);
    }
  }

  static HWY_INLINE Mask scan(Batch& batch, At at, const BodyRows& rows, Floats slowest) {
    const Ends poses = Ends::of(rows.poses, batch.header, at);
    const auto moved = Displacement3d::since(batch.reference, poses, Ends::of(rows.turn_poses, batch.header, at), at);
    set_separations(batch, at, Motion::of(batch, at, moved.linear, moved.turn_a, moved.turn_b).parting(batch, at));
    const Floats tolerance = at(batch.header.tolerance);
    const Mask stale = moved.bound() > tolerance;
    const Mask moving = sweep_of(poses) > hn::Min(slowest, tolerance);
    if (hn::AllFalse(d, moving)) return stale;

    const Ends turns = Ends::of(rows.turn_travels, batch.header, at);
    const Vecs change = Motion::of(batch, at, Ends::of(rows.travels, batch.header, at), turns).parting(batch, at);
    // A quick turn may bring another corner down.
    Mask urgent = turns.a.vector<3>().absolute_sum() + turns.b.vector<3>().absolute_sum() > tolerance;
    for (std::size_t i = 0; i < 2; ++i) {
      const Batch::Diagonal& diagonal = batch.diagonals[i];
      urgent =
          hn::Or(urgent, is_impact(diagonal.block, at, Points::of(diagonal.separation.data(), at),
                                   at_points(diagonal, at, change), Points::of(&batch.impulses[2 * i], at), slowest));
    }
    return hn::Or(stale, hn::And(moving, urgent));
  }

  struct Twists {
    Ends velocities, spins;

    HWY_INLINE Motion relative(const Batch& batch, At at) const { return Motion::of(batch, at, velocities, spins); }

    /// On the second body at the patch's centre, and the opposite on the first.
    HWY_INLINE void apply(const Batch& batch, At at, const Vecs& impulse, const Vecs& moment, const Pass& pass) {
      velocities.apply(impulse);
      const auto spin = [&](std::size_t end) HWY_ATTR {
        return times(batch.inverse_inertia[end], at, at.vector<3>(batch.arm[end].data()).cross(impulse) + moment);
      };
      if (!pass.grounded) spins.a.set(spins.a.vector<3>() - spin(0));
      spins.b.set(spins.b.vector<3>() + spin(1));
    }
  };

  /// The pose of a kinematic body stays as it was at the start of the tick, so its velocity stands in.
  static HWY_INLINE void measure(Batch& batch, At at, const BodyRows& rows, const Twists& twists, const Pass& pass) {
    auto moved = Displacement3d::since(batch.reference, Ends::of(rows.poses, batch.header, at),
                                       Ends::of(rows.turn_poses, batch.header, at), at);
    const Floats elapsed = all(pass.elapsed);
    if (pass.grounded) {
      moved.linear = moved.linear - twists.velocities.a.vector<3>() * elapsed;
      moved.turn_a = moved.turn_a + twists.spins.a.vector<3>() * (twists.spins.a.w * elapsed);
    }
    Vecs parting = Motion::of(batch, at, moved.linear, moved.turn_a, moved.turn_b).parting(batch, at);
    parting.x -= at(batch.growth) * elapsed;
    set_separations(batch, at, parting);
  }

  /// Returns the resultant of the change. The two phases start with different diagonals, so that both take load.
  template <Phase phase>
  static HWY_INLINE Vecs solve_normal(Batch& batch, At at, Vecs parting, const Pass& pass) {
    constexpr std::size_t first = phase == Phase::solve ? 0 : 1;
    const std::array old{Points::of(&batch.impulses[0], at), Points::of(&batch.impulses[2], at)};
    const std::array apart{Points::of(batch.diagonals[0].separation.data(), at),
                           Points::of(batch.diagonals[1].separation.data(), at)};
    std::array impulses = old;
    parting.x -= at(batch.growth);
    for (const std::size_t i : {first, 1 - first}) {
      const Batch::Diagonal& diagonal = batch.diagonals[i];
      const Points excess = at_points(diagonal, at, parting) + allowed_closing<phase>(apart[i], old[i], all(pass.rate));
      impulses[i] = solve_block(diagonal.block, at, old[i], excess);
      if (i == first) parting = parting + times(batch.inverse_mass, at, resultant(diagonal, at, impulses[i] - old[i]));
    }
    const Floats deepest = hn::Min(apart[0].least(), apart[1].least());
    const auto change = [&](std::size_t i) HWY_ATTR {
      const Points wanted{softened<phase>(impulses[i].first, deepest), softened<phase>(impulses[i].second, deepest)};
      wanted.store(&batch.impulses[2 * i], at);
      return resultant(batch.diagonals[i], at, wanted - old[i]);
    };
    return change(0) + change(1);
  }

  /// Sliding and twisting share one limit, so a body that does both stops doing both at once. One mass serves all
  /// three directions, or friction would not be exactly against the slip.
  static HWY_INLINE void solve_friction(Batch& batch, At at, Twists& twists, const Pass& pass) {
    const Floats load = Points::of(&batch.impulses[0], at).sum() + Points::of(&batch.impulses[2], at).sum();
    const Motion motion = twists.relative(batch, at);
    const Floats radius = at(batch.patch_radius);
    const Vecs slip{motion.linear.dot(axis(batch, at, 0)), motion.linear.dot(axis(batch, at, 1)),
                    motion.angular.dot(axis(batch, at, 2)) * radius};
    const Vecs old = at.vector<3>(&batch.impulses[Batch::friction_impulses]);
    const Vecs wanted = limited(old - slip * at(batch.tangent_mass), at(batch.friction) * load);
    at.set(&batch.impulses[Batch::friction_impulses], wanted);
    const Vecs change = wanted - old;
    twists.apply(batch, at, axis(batch, at, 0) * change.x + axis(batch, at, 1) * change.y,
                 axis(batch, at, 2) * (change.z * radius), pass);

    const Floats resistance = at(batch.rolling_resistance);
    if (hn::AllTrue(d, resistance == all(0))) return;
    const Vecs rolled = at.vector<3>(&batch.impulses[Batch::rolling_impulses]);
    const Vecs rolling =
        limited(rolled - twists.relative(batch, at).angular * at(batch.rolling_mass), resistance * load);
    at.set(&batch.impulses[Batch::rolling_impulses], rolling);
    twists.apply(batch, at, {all(0), all(0), all(0)}, rolling - rolled, pass);
  }

  template <Phase phase>
  static HWY_INLINE void run(Batch& batch, At at, const BodyRows& rows, const Pass& pass) {
    Twists twists{Ends::of(rows.velocities, batch.header, at), Ends::of(rows.spins, batch.header, at)};
    if (phase == Phase::warm_start && pass.elapsed > 0) measure(batch, at, rows, twists, pass);
    Vecs sum;
    if constexpr (phase == Phase::warm_start) {
      sum = resultant(batch.diagonals[0], at, Points::of(&batch.impulses[0], at)) +
            resultant(batch.diagonals[1], at, Points::of(&batch.impulses[2], at));
    } else {
      sum = solve_normal<phase>(batch, at, twists.relative(batch, at).parting(batch, at), pass);
    }
    Vecs impulse = axis(batch, at, 2) * sum.x;
    Vecs moment = axis(batch, at, 0) * sum.z - axis(batch, at, 1) * sum.y;
    if constexpr (phase == Phase::warm_start) {
      const Vecs friction = at.vector<3>(&batch.impulses[Batch::friction_impulses]);
      impulse = impulse + (axis(batch, at, 0) * friction.x + axis(batch, at, 1) * friction.y);
      moment = moment + axis(batch, at, 2) * (friction.z * at(batch.patch_radius));
      if (!hn::AllTrue(d, at(batch.rolling_resistance) == all(0)))
        moment = moment + at.vector<3>(&batch.impulses[Batch::rolling_impulses]);
    }
    twists.apply(batch, at, impulse, moment, pass);
    if constexpr (phase == Phase::relax) solve_friction(batch, at, twists, pass);
    twists.velocities.store(rows.velocities, batch.header, at, pass);
    twists.spins.store(rows.spins, batch.header, at, pass);
  }
};

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
