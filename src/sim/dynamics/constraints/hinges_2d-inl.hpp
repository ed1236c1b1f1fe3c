// The kernel of Hinges2d. Compiled once for each SIMD target.
#if defined(WOBBLE_SIM_HINGES_2D) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_HINGES_2D
#undef WOBBLE_SIM_HINGES_2D
#else
#define WOBBLE_SIM_HINGES_2D
#endif

#include "sim/dynamics/constraints/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

struct HingeKernel {
  using Batch = Hinges2d;
  using Vecs = Vectors<2>;

  struct Geometry {
    Vecs arm_a, arm_b, error;

    static HWY_INLINE Geometry of(const Batch::Geometry& lanes_of, At at) {
      return {at.vector<2>(lanes_of.arm[0].data()), at.vector<2>(lanes_of.arm[1].data()),
              at.vector<2>(lanes_of.error.data())};
    }
    HWY_INLINE void store(Batch::Geometry& lanes_of, At at) const {
      at.set(lanes_of.arm[0].data(), arm_a);
      at.set(lanes_of.arm[1].data(), arm_b);
      at.set(lanes_of.error.data(), error);
    }
  };

  static HWY_INLINE Vecs perpendicular(const Vecs& v) { return {hn::Neg(v.y), v.x, v.z}; }
  static HWY_INLINE Vecs turned(const Vecs& v, Floats cosine, Floats sine) {
    return v * cosine + perpendicular(v) * sine;
  }

  /// By the tangent of half the angle, which keeps the length at any speed.
  static HWY_INLINE Vecs turned(const Vecs& v, Floats radians) {
    const Floats t = radians * (all(0.5) + radians * radians * all(1.0 / 24));
    const Floats twice = all(2) / (all(1) + t * t);
    return turned(v, twice - all(1), twice * t);
  }

  static HWY_INLINE Geometry at_start(const Batch& batch, At at, const BodyRows& rows) {
    const auto [heading_a, heading_b] = Ends::of(rows.headings, batch.header, at);
    const auto [a, b] = Ends::of(rows.poses, batch.header, at);
    const Vecs arm_a = turned(at.vector<2>(batch.own_arm[0].data()), heading_a.x, heading_a.y);
    const Vecs arm_b = turned(at.vector<2>(batch.own_arm[1].data()), heading_b.x, heading_b.y);
    return {arm_a, arm_b, Vecs{pixels(bits(b.x) - bits(a.x)), pixels(bits(b.y) - bits(a.y)), all(0)} + (arm_b - arm_a)};
  }

  static HWY_INLINE Geometry after_travel(const Batch& batch, At at, const BodyRows& rows) {
    const Geometry start = Geometry::of(batch.start, at);
    const Ends travels = Ends::of(rows.travels, batch.header, at);
    const Vecs arm_a = turned(start.arm_a, travels.a.z * at(batch.inverse_radius[0]));
    const Vecs arm_b = turned(start.arm_b, travels.b.z * at(batch.inverse_radius[1]));
    return {arm_a, arm_b, start.error + (travels.difference<2>() + ((arm_b - start.arm_b) - (arm_a - start.arm_a)))};
  }

  static HWY_INLINE void linearize(Batch& batch, At at, const Geometry& geometry, const Ends& velocities) {
    geometry.store(batch.now, at);
    // Over the sum of the inverse masses, so that the determinant stays within a float's range.
    const Floats reduced_mass = all(1) / hn::Max(velocities.a.w + velocities.b.w, all(1e-30));
    const Vecs a = geometry.arm_a * (at(batch.inverse_inertia[0]) * at(batch.inverse_radius[0]) * reduced_mass);
    const Vecs b = geometry.arm_b * (at(batch.inverse_inertia[1]) * at(batch.inverse_radius[1]) * reduced_mass);
    const Floats xx = all(1) + (a.y * geometry.arm_a.y + b.y * geometry.arm_b.y);
    const Floats yy = all(1) + (a.x * geometry.arm_a.x + b.x * geometry.arm_b.x);
    const Floats minus_xy = a.x * geometry.arm_a.y + b.x * geometry.arm_b.y;
    const Floats scale = reduced_mass / (xx * yy - minus_xy * minus_xy);
    at.set(batch.mass[0], yy * scale);
    at.set(batch.mass[1], minus_xy * scale);
    at.set(batch.mass[2], xx * scale);
  }

  template <Phase phase>
  static HWY_INLINE void run(Batch& batch, At at, const BodyRows& rows, const Pass& pass) {
    Ends velocities = Ends::of(rows.velocities, batch.header, at);
    if constexpr (phase == Phase::relax) linearize(batch, at, after_travel(batch, at, rows), velocities);
    if (phase == Phase::warm_start && pass.elapsed == 0) {
      const Geometry start = at_start(batch, at, rows);
      start.store(batch.start, at);
      linearize(batch, at, start, velocities);
    }
    const auto [arm_a, arm_b, error] = Geometry::of(batch.now, at);
    Vecs change = at.vector<2>(batch.impulses.data());
    if constexpr (phase != Phase::warm_start) {
      Vecs speed = velocities.difference<2>() + perpendicular(arm_b * (velocities.b.z * at(batch.inverse_radius[1])) -
                                                              arm_a * (velocities.a.z * at(batch.inverse_radius[0])));
      if constexpr (phase == Phase::solve) {
        const Vecs bias = error * all(pass.rate * contact_softness.bias);
        speed = speed + Vecs{limited(bias.x, all(fastest_push)), limited(bias.y, all(fastest_push)), bias.z};
      }
      const Vecs rigid = change - Vecs{at(batch.mass[0]) * speed.x + at(batch.mass[1]) * speed.y,
                                       at(batch.mass[1]) * speed.x + at(batch.mass[2]) * speed.y, speed.z};
      const Vecs wanted = phase == Phase::solve ? rigid * all(contact_softness.mass_scale) : rigid;
      at.set(batch.impulses.data(), wanted);
      change = wanted - change;
    }
    velocities.apply(change);
    velocities.a.z -= arm_a.cross(change).z * at(batch.inverse_inertia[0]);
    velocities.b.z += arm_b.cross(change).z * at(batch.inverse_inertia[1]);
    velocities.store(rows.velocities, batch.header, at, pass);
  }
};

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
