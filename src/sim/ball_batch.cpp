// A ball's row holds its spin as the speed of its rim, so radii drop out: an impulse P along the surface changes the
// velocity by P / m and the rim's speed by `spin_gain` times as much.
#include "sim/ball_batch.hpp"

#include "base/simd_kernel.hpp"
#include "sim/softness.hpp"
#define HWY_TARGET_INCLUDE "sim/ball_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, BallBatch::width>;
using Floats = hn::Vec<Tag>;
constexpr Tag d;
constexpr std::size_t lanes = hn::MaxLanes(d);

HWY_INLINE Floats all(double x) { return hn::Set(d, static_cast<float>(x)); }
HWY_INLINE Floats larger(Floats a, Floats b) { return hn::IfThenElse(a > b, a, b); }

/// One vector in each lane. In 2D, z is left out of all arithmetic.
template <bool flat>
struct Vectors {
  Floats x, y, z;

  HWY_INLINE Vectors operator+(const Vectors& v) const { return {x + v.x, y + v.y, flat ? z : z + v.z}; }
  HWY_INLINE Vectors operator-(const Vectors& v) const { return {x - v.x, y - v.y, flat ? z : z - v.z}; }
  HWY_INLINE Vectors operator*(Floats k) const { return {x * k, y * k, flat ? z : z * k}; }
  HWY_INLINE Floats dot(const Vectors& v) const { return flat ? x * v.x + y * v.y : x * v.x + y * v.y + z * v.z; }
  HWY_INLINE Vectors cross(const Vectors& v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
};

using Rows = std::array<Floats, 4>;

/// Swaps rows and columns in each block of four lanes.
HWY_INLINE Rows transposed(const Rows& r) {
  const hn::Repartition<double, Tag> pairs;
  const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(d, r[0], r[1]));
  const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(d, r[2], r[3]));
  const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(d, r[0], r[1]));
  const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(d, r[2], r[3]));
  return {hn::BitCast(d, hn::InterleaveLower(pairs, low01, low23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, low01, low23)),
          hn::BitCast(d, hn::InterleaveLower(pairs, high01, high23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, high01, high23))};
}

HWY_INLINE Floats load_row(const Row* rows, const Slot* slots) {
#if HWY_TARGET == HWY_AVX2
  const hn::Half<Tag> half;
  return hn::Combine(d, hn::Load(half, &rows[slots[4]].x), hn::Load(half, &rows[slots[0]].x));
#else
  return hn::Load(d, &rows[slots[0]].x);
#endif
}

HWY_INLINE Rows gather(const Row* rows, const Slot* slots) {
  return transposed(
      {load_row(rows, slots), load_row(rows, slots + 1), load_row(rows, slots + 2), load_row(rows, slots + 3)});
}

/// Writes the first lane last, over the unused ones that repeat it.
HWY_INLINE void scatter(const Rows& columns, Row* rows, const Slot* slots) {
  const Rows r = transposed(columns);
#if HWY_TARGET == HWY_AVX2
  const hn::Half<Tag> half;
#pragma GCC unroll 4
  for (int i = 3; i >= 0; --i) hn::Store(hn::UpperHalf(half, r[i]), half, &rows[slots[4 + i]].x);
#pragma GCC unroll 4
  for (int i = 3; i >= 0; --i) hn::Store(hn::LowerHalf(half, r[i]), half, &rows[slots[i]].x);
#else
#pragma GCC unroll 4
  for (int i = 3; i >= 0; --i) hn::Store(r[i], d, &rows[slots[i]].x);
#endif
}

/// As many of a batch's pairs as fit in a vector.
template <bool flat>
struct Pairs {
  using Vecs = Vectors<flat>;
  using Member = BallBatch::Floats BallBatch::*;
  using AxisMember = BallBatch::Floats BallBatch::Axis::*;

  BallBatch& batch;
  std::size_t lane;

  HWY_INLINE const Slot* first() const { return &batch.first[lane]; }
  HWY_INLINE const Slot* second() const { return &batch.second[lane]; }
  HWY_INLINE Floats get(Member member) const { return hn::Load(d, &(batch.*member)[lane]); }
  HWY_INLINE void set(Member member, Floats value) const { hn::Store(value, d, &(batch.*member)[lane]); }
  HWY_INLINE Vecs get(AxisMember member) const {
    return {hn::Load(d, &(batch.axes[0].*member)[lane]), hn::Load(d, &(batch.axes[1].*member)[lane]),
            flat ? all(0) : hn::Load(d, &(batch.axes[2].*member)[lane])};
  }
  HWY_INLINE void set(AxisMember member, const Vecs& value) const {
    hn::Store(value.x, d, &(batch.axes[0].*member)[lane]);
    hn::Store(value.y, d, &(batch.axes[1].*member)[lane]);
    if (!flat) hn::Store(value.z, d, &(batch.axes[2].*member)[lane]);
  }
  static HWY_INLINE Vecs difference(const Rows& a, const Rows& b) {
    return Vecs{b[0], b[1], b[2]} - Vecs{a[0], a[1], a[2]};
  }
};

/// The velocities and spins of the pairs' balls, while impulses are applied to them.
template <bool flat>
struct Speeds {
  using Vecs = Vectors<flat>;
  /// m r² / I, for a disc or a sphere.
  static constexpr double spin_gain = flat ? 2 : 2.5;

  Rows a, b;
  Rows a_spin{}, b_spin{};

  HWY_INLINE Speeds(const Pairs<flat>& pairs, const Row* linear, const Row* angular)
      : a(gather(linear, pairs.first())), b(gather(linear, pairs.second())) {
    if (flat) return;
    a_spin = gather(angular, pairs.first());
    b_spin = gather(angular, pairs.second());
  }

  HWY_INLINE void store(const Pairs<flat>& pairs, Row* linear, Row* angular) const {
    scatter(a, linear, pairs.first());
    scatter(b, linear, pairs.second());
    if (flat) return;
    scatter(a_spin, angular, pairs.first());
    scatter(b_spin, angular, pairs.second());
  }

  HWY_INLINE Vecs relative() const { return Pairs<flat>::difference(a, b); }

  /// The speed of the second's surface over the first's.
  HWY_INLINE Vecs slip(const Vecs& normal) const {
    const Vecs across = relative() - normal * relative().dot(normal);
    if (flat) return across - Vecs{hn::Neg(normal.y), normal.x, normal.z} * (a[2] + b[2]);
    return across - Vecs{a_spin[0] + b_spin[0], a_spin[1] + b_spin[1], a_spin[2] + b_spin[2]}.cross(normal);
  }

  /// An impulse on the second ball, and its opposite on the first.
  HWY_INLINE void kick(const Vecs& impulse) {
    const std::array along{impulse.x, impulse.y, impulse.z};
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < (flat ? 2 : 3); ++axis) {
      a[axis] -= along[axis] * a[3];
      b[axis] += along[axis] * b[3];
    }
  }

  /// The spin that the same impulse gives at the point of contact.
  HWY_INLINE void twist(const Vecs& impulse, const Vecs& normal) {
    const Vecs torque = normal.cross(impulse);
    const Floats a_gain = a[3] * all(spin_gain);
    const Floats b_gain = b[3] * all(spin_gain);
    (flat ? a : a_spin)[2] -= torque.z * a_gain;
    (flat ? b : b_spin)[2] -= torque.z * b_gain;
    if (flat) return;
    a_spin[0] -= torque.x * a_gain;
    a_spin[1] -= torque.y * a_gain;
    b_spin[0] -= torque.x * b_gain;
    b_spin[1] -= torque.y * b_gain;
  }
};

template <bool flat>
void find_impacts(std::span<BallBatch> batches, const Bodies& bodies, float slowest, std::vector<BallLane>& found) {
  for (BallBatch& batch : batches) {
    for (std::size_t lane = 0; lane < BallBatch::width; lane += lanes) {
      const Pairs<flat> pairs{batch, lane};
      const Rows a = gather(bodies.shift.data(), pairs.first());
      const Rows b = gather(bodies.shift.data(), pairs.second());
      const auto apart = pairs.get(&BallBatch::Axis::offset) + pairs.difference(a, b);
      const auto velocity =
          pairs.difference(gather(bodies.linear.data(), pairs.first()), gather(bodies.linear.data(), pairs.second()));
      // Speeds and lengths are all taken times the distance, which saves a division.
      const Floats distance = hn::Sqrt(apart.dot(apart));
      const Floats parting = apart.dot(velocity);
      const auto fast = parting < all(-slowest) * distance;
      const auto meets = (distance - pairs.get(&BallBatch::reach)) * distance + parting * all(impact_horizon) < all(0);
      const auto fresh =
          hn::Or(pairs.get(&BallBatch::push) <= pairs.get(&BallBatch::mass) * all(0.01), a[3] + b[3] > all(0));
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(d, hn::And(hn::And(fast, meets), hn::And(fresh, pairs.get(&BallBatch::mass) > all(0))),
                        bits.data());
      for (unsigned rest = bits[0]; rest != 0; rest &= rest - 1)
        found.push_back({&batch, lane + hwy::Num0BitsBelowLS1Bit_Nonzero32(rest)});
    }
  }
}

template <bool flat>
void warm_start(std::span<BallBatch> batches, Bodies& bodies) {
  const Row* shift = bodies.shift.data();
  Row* linear = bodies.linear.data();
  Row* angular = bodies.angular.data();
  for (BallBatch& batch : batches) {
    for (std::size_t lane = 0; lane < BallBatch::width; lane += lanes) {
      const Pairs<flat> pairs{batch, lane};
      auto apart = pairs.get(&BallBatch::Axis::offset) +
                   pairs.difference(gather(shift, pairs.first()), gather(shift, pairs.second()));
      apart.x = hn::IfThenElse(apart.dot(apart) > all(1e-20), apart.x, all(1e-10));  // coincident centres part sideways
      const Floats distance = hn::Sqrt(apart.dot(apart));
      const auto normal = apart * (all(1) / distance);
      pairs.set(&BallBatch::Axis::normal, normal);
      pairs.set(&BallBatch::gap, distance - pairs.get(&BallBatch::reach) + pairs.get(&BallBatch::leeway));
      pairs.set(&BallBatch::leeway, all(0));

      auto grip = pairs.get(&BallBatch::Axis::grip);
      grip = grip - normal * grip.dot(normal);
      pairs.set(&BallBatch::Axis::grip, grip);
      Speeds<flat> speeds(pairs, linear, angular);
      speeds.kick(normal * pairs.get(&BallBatch::push) + grip);
      speeds.twist(grip, normal);
      speeds.store(pairs, linear, angular);
    }
  }
}

template <bool flat, bool relaxing>
void solve(std::span<BallBatch> batches, Bodies& bodies) {
  Row* linear = bodies.linear.data();
  Row* angular = bodies.angular.data();
  for (BallBatch& batch : batches) {
    for (std::size_t lane = 0; lane < BallBatch::width; lane += lanes) {
      const Pairs<flat> pairs{batch, lane};
      Speeds<flat> speeds(pairs, linear, angular);
      const auto normal = pairs.get(&BallBatch::Axis::normal);
      const Floats gap = pairs.get(&BallBatch::gap);
      const Floats mass = pairs.get(&BallBatch::mass);
      const Floats old_push = pairs.get(&BallBatch::push);

      const auto open = relaxing ? hn::And(gap > all(0), old_push == all(0)) : gap > all(0);
      const Floats squeeze = relaxing ? all(0) : larger(gap * all(contact_softness.rate), all(-Softness::fastest_push));
      const Floats excess = speeds.relative().dot(normal) + hn::IfThenElse(open, gap * all(ticks_per_second), squeeze);
      Floats push = larger(old_push - mass * excess, all(0));
      if (!relaxing) push = hn::IfThenElse(open, push, push * all(contact_softness.mass_scale));
      pairs.set(&BallBatch::push, push);
      auto impulse = normal * (push - old_push);

      if (relaxing) {
        const auto old_grip = pairs.get(&BallBatch::Axis::grip);
        const auto wanted = old_grip - speeds.slip(normal) * (mass * all(1 / (1 + Speeds<flat>::spin_gain)));
        const Floats needed = hn::Sqrt(wanted.dot(wanted));
        const Floats most = pairs.get(&BallBatch::friction) * push;
        const auto grip = wanted * hn::IfThenElse(needed >= most, most / larger(needed, all(1e-30)), all(1));
        pairs.set(&BallBatch::Axis::grip, grip);
        speeds.twist(grip - old_grip, normal);
        impulse = impulse + (grip - old_grip);
      }
      speeds.kick(impulse);
      speeds.store(pairs, linear, angular);
    }
  }
}

template <bool flat>
void push_apart(std::span<BallBatch> batches, Bodies& bodies) {
  solve<flat, false>(batches, bodies);
}

template <bool flat>
void relax(std::span<BallBatch> batches, Bodies& bodies) {
  solve<flat, true>(batches, bodies);
}

}  // namespace wobble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

void find_ball_impacts(std::span<BallBatch> batches, const Bodies& bodies, float slowest,
                       std::vector<BallLane>& found) {
  (bodies.flat ? WOBBLE_KERNEL(find_impacts<true>) : WOBBLE_KERNEL(find_impacts<false>))(batches, bodies, slowest,
                                                                                         found);
}

void warm_start(std::span<BallBatch> batches, Bodies& bodies) {
  (bodies.flat ? WOBBLE_KERNEL(warm_start<true>) : WOBBLE_KERNEL(warm_start<false>))(batches, bodies);
}

void push_apart(std::span<BallBatch> batches, Bodies& bodies) {
  (bodies.flat ? WOBBLE_KERNEL(push_apart<true>) : WOBBLE_KERNEL(push_apart<false>))(batches, bodies);
}

void relax(std::span<BallBatch> batches, Bodies& bodies) {
  (bodies.flat ? WOBBLE_KERNEL(relax<true>) : WOBBLE_KERNEL(relax<false>))(batches, bodies);
}

}  // namespace wobble::physics
#endif
