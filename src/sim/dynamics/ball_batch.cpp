// A ball's row holds its spin as the speed of its rim, so radii drop out: an impulse P along the surface changes the
// velocity by P / m and the rim's speed by `spin_gain` times as much.
//
// Min and Max differ between targets only in the sign of a zero, which the courses drop, and over NaN, which ends the
// simulation.
#include "sim/dynamics/ball_batch.hpp"

#include <type_traits>

#include "base/simd_kernel.hpp"
#include "sim/dynamics/softness.hpp"
#define HWY_TARGET_INCLUDE "sim/dynamics/ball_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::balls {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, BallBatch::width>;
using Floats = hn::Vec<Tag>;
constexpr Tag d;
constexpr std::size_t lanes = hn::MaxLanes(d);

HWY_INLINE Floats all(double x) { return hn::Set(d, static_cast<float>(x)); }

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

HWY_INLINE const float* at(const Row* rows, RowOffset offset) {
  return reinterpret_cast<const float*>(rows) + offset.floats;
}
HWY_INLINE float* at(Row* rows, RowOffset offset) { return reinterpret_cast<float*>(rows) + offset.floats; }

HWY_INLINE Floats load_row(const Row* rows, const RowOffset* slots) {
#if HWY_TARGET == HWY_AVX2
  const hn::Half<Tag> half;
  return hn::Combine(d, hn::Load(half, at(rows, slots[4])), hn::Load(half, at(rows, slots[0])));
#else
  return hn::Load(d, at(rows, slots[0]));
#endif
}

HWY_INLINE Rows gather(const Row* rows, const RowOffset* slots) {
  return transposed(
      {load_row(rows, slots), load_row(rows, slots + 1), load_row(rows, slots + 2), load_row(rows, slots + 3)});
}

/// Writes the first lane last, over the unused ones that repeat it.
HWY_INLINE void scatter(const Rows& columns, Row* rows, const RowOffset* slots) {
  const Rows r = transposed(columns);
#if HWY_TARGET == HWY_AVX2
  const hn::Half<Tag> half;
#pragma GCC unroll 4
  for (int i = 3; i >= 0; --i) hn::Store(hn::UpperHalf(half, r[i]), half, at(rows, slots[4 + i]));
#pragma GCC unroll 4
  for (int i = 3; i >= 0; --i) hn::Store(hn::LowerHalf(half, r[i]), half, at(rows, slots[i]));
#else
#pragma GCC unroll 4
  for (int i = 3; i >= 0; --i) hn::Store(r[i], d, at(rows, slots[i]));
#endif
}

/// As many of a batch's pairs as fit in a vector.
template <bool flat>
struct Pairs {
  using Vecs = Vectors<flat>;
  using Member = BallBatch::Floats BallBatch::*;
  using AxisMember = std::array<BallBatch::Floats, 3> BallBatch::*;

  BallBatch& batch;
  std::size_t lane;

  HWY_INLINE const RowOffset* first() const { return &batch.first[lane]; }
  HWY_INLINE const RowOffset* second() const { return &batch.second[lane]; }
  HWY_INLINE Floats get(Member member) const { return hn::Load(d, &(batch.*member)[lane]); }
  HWY_INLINE void set(Member member, Floats value) const { hn::Store(value, d, &(batch.*member)[lane]); }
  HWY_INLINE Vecs get(AxisMember member) const {
    return {hn::Load(d, &(batch.*member)[0][lane]), hn::Load(d, &(batch.*member)[1][lane]),
            flat ? all(0) : hn::Load(d, &(batch.*member)[2][lane])};
  }
  HWY_INLINE void set(AxisMember member, const Vecs& value) const {
    hn::Store(value.x, d, &(batch.*member)[0][lane]);
    hn::Store(value.y, d, &(batch.*member)[1][lane]);
    if (!flat) hn::Store(value.z, d, &(batch.*member)[2][lane]);
  }
  HWY_INLINE auto grip() const {
    if constexpr (flat) {
      return hn::Load(d, &batch.grip[0][lane]);
    } else {
      return get(&BallBatch::grip);
    }
  }
  HWY_INLINE void set_grip(Floats grip) const { hn::Store(grip, d, &batch.grip[0][lane]); }
  HWY_INLINE void set_grip(const Vecs& grip) const { set(&BallBatch::grip, grip); }

  static HWY_INLINE Vecs difference(const Rows& a, const Rows& b) {
    return Vecs{b[0], b[1], b[2]} - Vecs{a[0], a[1], a[2]};
  }
};

/// The velocities and spins of the pairs' balls, while impulses are applied to them. Without `angular`, the spins
/// of 3D balls are left out.
template <bool flat>
struct Speeds {
  using Vecs = Vectors<flat>;
  /// m r² / I, for a disc or a sphere.
  static constexpr double spin_gain = flat ? 2 : 2.5;

  Rows a, b;
  // NEON's vectors have a constructor that leaves them unset, even after `{}`.
  Rows a_spin{all(0), all(0), all(0), all(0)};
  Rows b_spin = a_spin;

  HWY_INLINE Speeds(const Pairs<flat>& pairs, const Row* linear, const Row* angular)
      : a(gather(linear, pairs.first())), b(gather(linear, pairs.second())) {
    if (flat || angular == nullptr) return;
    a_spin = gather(angular, pairs.first());
    b_spin = gather(angular, pairs.second());
  }

  HWY_INLINE void store(const Pairs<flat>& pairs, Row* linear, Row* angular) const {
    scatter(a, linear, pairs.first());
    scatter(b, linear, pairs.second());
    if (flat || angular == nullptr) return;
    scatter(a_spin, angular, pairs.first());
    scatter(b_spin, angular, pairs.second());
  }

  HWY_INLINE Vecs relative() const { return Pairs<flat>::difference(a, b); }

  /// How much an impulse along the normal changes the speed.
  HWY_INLINE Floats effect_of(Floats impulse) const { return hn::Abs(impulse) * (a[3] + b[3]); }

  /// An impulse on the second ball, and its opposite on the first.
  HWY_INLINE void kick(const Vecs& impulse) {
    const std::array along{impulse.x, impulse.y, impulse.z};
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < (flat ? 2 : 3); ++axis) {
      a[axis] -= along[axis] * a[3];
      b[axis] += along[axis] * b[3];
    }
  }

  /// Friction's impulse is a number along the tangent in 2D, and a vector in 3D.
  using Grip = std::conditional_t<flat, Floats, Vecs>;

  /// The speed of the second's surface over the first's.
  HWY_INLINE Grip slip(const Vecs& normal) const {
    if constexpr (flat) {
      return normal.cross(relative()).z - (a[2] + b[2]);
    } else {
      const Vecs spin{a_spin[0] + b_spin[0], a_spin[1] + b_spin[1], a_spin[2] + b_spin[2]};
      return relative() - normal * relative().dot(normal) - spin.cross(normal);
    }
  }

  /// Impulses along the normal and the surface, at the point of contact.
  HWY_INLINE void kick(const Vecs& normal, Floats push, const Grip& grip) {
    const Floats a_gain = a[3] * all(spin_gain);
    const Floats b_gain = b[3] * all(spin_gain);
    if constexpr (flat) {
      kick({normal.x * push - normal.y * grip, normal.y * push + normal.x * grip, normal.z});
      a[2] -= grip * a_gain;
      b[2] -= grip * b_gain;
    } else {
      kick(normal * push + grip);
      const Vecs torque = normal.cross(grip);
      a_spin = {a_spin[0] - torque.x * a_gain, a_spin[1] - torque.y * a_gain, a_spin[2] - torque.z * a_gain, a_spin[3]};
      b_spin = {b_spin[0] - torque.x * b_gain, b_spin[1] - torque.y * b_gain, b_spin[2] - torque.z * b_gain, b_spin[3]};
    }
  }
};

template <bool flat>
void find_impacts(std::span<BallBatch> batches, const Bodies& bodies, float slowest, std::vector<BallLane>& found) {
  for (BallBatch& batch : batches) {
    for (std::size_t lane = 0; lane < BallBatch::width; lane += lanes) {
      const Pairs<flat> pairs{batch, lane};
      const Rows a = gather(bodies.shift.data(), pairs.first());
      const Rows b = gather(bodies.shift.data(), pairs.second());
      const auto apart = pairs.get(&BallBatch::offset) + pairs.difference(a, b);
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

/// Whether it holds no impulse. This asks of the whole batch, so the answer is the same for any SIMD width.
template <bool flat>
HWY_INLINE bool is_idle(const BallBatch& batch) {
  bool idle = true;
  for (std::size_t lane = 0; lane < BallBatch::width; lane += lanes) {
    const Floats grip = hn::Abs(hn::Load(d, &batch.grip[0][lane]));
    const Floats rest =
        flat ? all(0) : hn::Abs(hn::Load(d, &batch.grip[1][lane])) + hn::Abs(hn::Load(d, &batch.grip[2][lane]));
    idle = idle && hn::AllTrue(d, hn::Load(d, &batch.push[lane]) + grip + rest == all(0));
  }
  return idle;
}

/// The batch to prefetch. A large crowd's come from main memory, in lists too short for the CPU to see them coming.
HWY_INLINE const BallBatch& upcoming(const BallBatch& batch, std::span<const BallBatch> batches) {
  return batches[std::min<std::size_t>(&batch - batches.data() + 6, batches.size() - 1)];
}

template <class... Fields>
HWY_INLINE void prefetch(const Fields&... fields) {
  (__builtin_prefetch(&fields), ...);
}

enum class Over { all, pressing };

/// Lets `work(pairs, speeds)` change the speeds in the batches.
template <bool flat, Over over, class Work>
HWY_INLINE void sweep(std::span<BallBatch> batches, Row* linear, Row* angular, const Work& work) {
  for (BallBatch& batch : batches) {
    const BallBatch& later = upcoming(batch, batches);
    prefetch(later.push, later.grip);
    if (over == Over::pressing && is_idle<flat>(batch)) continue;
    prefetch(later.first, later.mass, later.normal);
    for (std::size_t lane = 0; lane < BallBatch::width; lane += lanes) {
      const Pairs<flat> pairs{batch, lane};
      Speeds<flat> speeds(pairs, linear, angular);
      work(pairs, speeds);
      speeds.store(pairs, linear, angular);
    }
  }
}

HWY_INLINE Floats limited(Floats grip, Floats most) { return hn::Max(hn::Min(grip, most), hn::Neg(most)); }

HWY_INLINE Vectors<false> limited(const Vectors<false>& grip, Floats most) {
  const Floats size = hn::Sqrt(grip.dot(grip));
  return grip * hn::IfThenElse(size >= most, most / hn::Max(size, all(1e-30)), all(1));
}

template <bool flat>
void measure(std::span<BallBatch> batches, const Row* shift) {
  for (BallBatch& batch : batches) {
    const BallBatch& later = upcoming(batch, batches);
    prefetch(later.first, later.mass, later.reach, later.offset, later.separation, later.normal, later.grip);
    for (std::size_t lane = 0; lane < BallBatch::width; lane += lanes) {
      const Pairs<flat> pairs{batch, lane};
      auto apart =
          pairs.get(&BallBatch::offset) + pairs.difference(gather(shift, pairs.first()), gather(shift, pairs.second()));
      apart.x += all(1e-15);  // coincident centres part sideways
      const Floats distance = hn::Sqrt(apart.dot(apart) + all(1e-37));
      const auto normal = apart * (all(1) / distance);
      pairs.set(&BallBatch::normal, normal);
      pairs.set(&BallBatch::separation, distance - pairs.get(&BallBatch::reach) + pairs.get(&BallBatch::leeway));
      if (!hn::AllTrue(d, pairs.get(&BallBatch::leeway) == all(0))) pairs.set(&BallBatch::leeway, all(0));
      if constexpr (!flat) pairs.set_grip(pairs.grip() - normal * pairs.grip().dot(normal));
    }
  }
}

template <bool flat>
void warm_start(std::span<BallBatch> batches, Bodies& bodies) {
  measure<flat>(batches, bodies.shift.data());
  const auto apply = [](const Pairs<flat>& pairs, Speeds<flat>& speeds) HWY_ATTR __attribute__((always_inline)) {
    speeds.kick(pairs.get(&BallBatch::normal), pairs.get(&BallBatch::push), pairs.grip());
  };
  sweep<flat, Over::pressing>(batches, bodies.linear.data(), bodies.angular.data(), apply);
}

template <bool flat>
float push_apart(std::span<BallBatch> batches, Bodies& bodies) {
  Floats change = all(0);
  const auto correct = [&change](const Pairs<flat>& pairs,
                                 Speeds<flat>& speeds) HWY_ATTR __attribute__((always_inline)) {
    const Floats separation = pairs.get(&BallBatch::separation);
    const auto open = separation > all(0);
    const Floats allowance = hn::IfThenElse(open, separation * all(ticks_per_second),
                                            hn::Max(separation * all(contact_softness.rate), all(-Softness::fastest_push)));
    const Floats scale = hn::IfThenElse(open, all(1), all(contact_softness.mass_scale));
    const auto normal = pairs.get(&BallBatch::normal);
    const Floats old_push = pairs.get(&BallBatch::push);
    const Floats mass = pairs.get(&BallBatch::mass) * scale;

    const Floats push = hn::Max((old_push * scale - mass * allowance) - mass * speeds.relative().dot(normal), all(0));
    pairs.set(&BallBatch::push, push);
    speeds.kick(normal * (push - old_push));
    change = hn::Max(change, speeds.effect_of(push - old_push));
  };
  sweep<flat, Over::all>(batches, bodies.linear.data(), nullptr, correct);
  return hn::GetLane(hn::MaxOfLanes(d, change));
}

template <bool flat>
float relax(std::span<BallBatch> batches, Bodies& bodies) {
  Floats change = all(0);
  const auto correct = [&change](const Pairs<flat>& pairs, Speeds<flat>& speeds) HWY_ATTR
      __attribute__((always_inline)) {
        const auto normal = pairs.get(&BallBatch::normal);
        const Floats mass = pairs.get(&BallBatch::mass);
        const Floats old_push = pairs.get(&BallBatch::push);
        const auto old_grip = pairs.grip();
        // A pair that has pushed has closed its separation.
        const Floats allowance =
            hn::IfThenElseZero(old_push == all(0), hn::Max(pairs.get(&BallBatch::separation), all(0)) * all(ticks_per_second));

        const Floats push = hn::Max((old_push - mass * allowance) - mass * speeds.relative().dot(normal), all(0));
        const auto grip = limited(old_grip - speeds.slip(normal) * (mass * all(1 / (1 + Speeds<flat>::spin_gain))),
                                  pairs.get(&BallBatch::friction) * push);
        pairs.set(&BallBatch::push, push);
        pairs.set_grip(grip);
        speeds.kick(normal, push - old_push, grip - old_grip);
        change = hn::Max(change, speeds.effect_of(push - old_push));
      };
  sweep<flat, Over::pressing>(batches, bodies.linear.data(), bodies.angular.data(), correct);
  return hn::GetLane(hn::MaxOfLanes(d, change));
}

}  // namespace wobble::physics::HWY_NAMESPACE::balls
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

void find_ball_impacts(std::span<BallBatch> batches, const Bodies& bodies, float slowest,
                       std::vector<BallLane>& found) {
  (bodies.flat ? WOBBLE_KERNEL(balls::find_impacts<true>) : WOBBLE_KERNEL(balls::find_impacts<false>))(batches, bodies,
                                                                                                       slowest, found);
}

void warm_start(std::span<BallBatch> batches, Bodies& bodies) {
  (bodies.flat ? WOBBLE_KERNEL(balls::warm_start<true>) : WOBBLE_KERNEL(balls::warm_start<false>))(batches, bodies);
}

float push_apart(std::span<BallBatch> batches, Bodies& bodies) {
  return (bodies.flat ? WOBBLE_KERNEL(balls::push_apart<true>) : WOBBLE_KERNEL(balls::push_apart<false>))(batches,
                                                                                                          bodies);
}

float relax(std::span<BallBatch> batches, Bodies& bodies) {
  return (bodies.flat ? WOBBLE_KERNEL(balls::relax<true>) : WOBBLE_KERNEL(balls::relax<false>))(batches, bodies);
}

}  // namespace wobble::physics
#endif
