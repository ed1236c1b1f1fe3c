#include "sim/dynamics/integration.hpp"

#include "base/simd_kernel.hpp"
#include "base/time.hpp"
#define HWY_TARGET_INCLUDE "sim/dynamics/integration.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::integration {
namespace hn = hwy::HWY_NAMESPACE;

/// One row to a vector.
constexpr hn::Full128<float> d;
constexpr hn::Full128<std::uint32_t> words;
constexpr hn::Full128<std::int32_t> signed_words;
using Floats = hn::Vec<hn::Full128<float>>;
using Words = hn::Vec<hn::Full128<std::uint32_t>>;
using Steps = hn::Vec<hn::Full128<std::int32_t>>;

HWY_INLINE Floats load(const Row& row) { return hn::Load(d, words_of(&row)); }
HWY_INLINE Words load(const PoseRow& row) { return hn::Load(words, words_of(&row)); }
HWY_INLINE void store(Floats value, Row& row) { hn::Store(value, d, words_of(&row)); }
HWY_INLINE void store(Words value, PoseRow& row) { hn::Store(value, words, words_of(&row)); }

/// This in x, y and z, and 0 in w.
HWY_INLINE Floats xyz(double value) {
  return hn::IfThenElseZero(hn::FirstN(d, 3), hn::Set(d, static_cast<float>(value)));
}

/// The part of a travel that changes the pose.
HWY_INLINE Floats without_ball_turn(Floats travel, Floats acceleration) {
  return travel * hn::IfThenElse(hn::FirstN(d, 2), hn::Set(d, 1.0F), hn::Broadcast<3>(acceleration));
}

HWY_INLINE Steps fixed(Floats travel) {
  const Floats most = hn::Set(d, static_cast<float>(PoseRow::longest_sweep));
  return hn::NearestInt(hn::Min(hn::Max(travel, hn::Neg(most)), most) *
                        hn::Set(d, static_cast<float>(PoseRow::per_pixel)));
}

/// Some are negative if the row is out of its range, now or after the step.
HWY_INLINE Words range_signs(const PoseRange& range, Words now, Steps step) {
  const Words next = now + hn::BitCast(words, step);
  const Words least = load(range.least);
  const Words most = load(range.most);
  return hn::Or(hn::Or(now - least, most - now), hn::Or(next - least, most - next));
}

template <bool flat>
void predict(std::span<const Slot> slots, Bodies& bodies, std::vector<BodyId>& leaving) {
  const Row* velocities = bodies.velocities.data();
  const Row* accelerations = bodies.accelerations.data();
  const PoseRange* ranges = bodies.pose_ranges.data();
  Row* travels = bodies.travels.data();
  PoseRow* poses = bodies.poses.data();
  const Floats tick = xyz(tick_seconds);
  const auto longest = static_cast<std::int32_t>(PoseRow::fixed(PoseRow::longest_sweep));
  const auto in_xyz = hn::FirstN(words, 3);
  for (const Slot slot : slots) {
    const Floats acceleration = load(accelerations[slot]);
    const Floats travel = without_ball_turn((load(velocities[slot]) + acceleration * tick) * tick, acceleration);
    store(travel, travels[slot]);
    const Steps step = fixed(travel);
    const Words now = load(poses[slot]);
    Steps sizes = hn::Abs(step);
    Words signs = range_signs(ranges[slot], now, step);
    if constexpr (!flat) {
      const Floats spin = load(bodies.spins[slot]);
      const Floats turn = spin * tick * hn::Broadcast<3>(spin);
      store(turn, bodies.turn_travels[slot]);
      sizes = hn::Min(sizes + hn::Abs(fixed(turn)), hn::Set(signed_words, longest));
      signs = hn::Or(signs, range_signs(bodies.turn_ranges[slot], load(bodies.turn_poses[slot]), fixed(turn)));
    }
    const Steps sweep = hn::SumOfLanes(signed_words, sizes);
    store(hn::IfThenElse(in_xyz, now, hn::BitCast(words, sweep)), poses[slot]);
    signs = hn::IfThenElse(in_xyz, signs, hn::BitCast(words, hn::Set(signed_words, longest - 1) - sweep));
    if (!hn::AllFalse(signed_words, hn::BitCast(signed_words, signs) < hn::Zero(signed_words)))
      leaving.push_back(bodies.motions[slot].id);
  }
}

void accelerate(std::span<const Slot> slots, Bodies& bodies, double seconds) {
  Row* velocities = bodies.velocities.data();
  Row* free_velocities = bodies.free_velocities.data();
  const Row* accelerations = bodies.accelerations.data();
  const Floats step = xyz(seconds);
  for (const Slot slot : slots) {
    const Floats gain = load(accelerations[slot]) * step;
    store(load(velocities[slot]) + gain, velocities[slot]);
    store(load(free_velocities[slot]) + gain, free_velocities[slot]);
  }
}

template <bool flat>
void move(std::span<const Slot> slots, Bodies& bodies, double seconds, bool is_first, bool is_last) {
  const Row* velocities = bodies.velocities.data();
  const Row* free_velocities = bodies.free_velocities.data();
  const Row* accelerations = bodies.accelerations.data();
  Row* travels = bodies.travels.data();
  PoseRow* poses = bodies.poses.data();
  const Floats step = xyz(seconds);
  const Floats pushed = hn::Set(d, 1.0F) - xyz(1);
  for (const Slot slot : slots) {
    const Floats velocity = load(velocities[slot]);
    const Floats travel = velocity * step;
    const Floats sum = is_first ? travel : travel + load(travels[slot]);
    bool is_free = hn::AllTrue(d, velocity == load(free_velocities[slot]));
    if constexpr (!flat) {
      const Floats spin = load(bodies.spins[slot]);
      const Floats turn = spin * step;
      is_free = is_free && hn::AllTrue(d, spin == load(bodies.free_spins[slot]));
      store(is_first ? turn : turn + load(bodies.turn_travels[slot]), bodies.turn_travels[slot]);
      store(load(bodies.turn_poses[slot]) + hn::BitCast(words, fixed(turn * hn::Broadcast<3>(spin))),
            bodies.turn_poses[slot]);
    }
    store(is_free ? sum : sum + pushed, travels[slot]);
    if (is_last) continue;
    store(load(poses[slot]) + hn::BitCast(words, fixed(without_ball_turn(travel, load(accelerations[slot])))),
          poses[slot]);
  }
}

template <bool flat>
void finalize(std::span<const Slot> slots, Bodies& bodies, std::vector<Slot>& fast) {
  MotionState* motions = bodies.motions.data();
  const Row* velocities = bodies.velocities.data();
  const Row* travels = bodies.travels.data();
  Row* free_velocities = bodies.free_velocities.data();
  PoseRow* poses = bodies.poses.data();
  for (const Slot slot : slots) {
    MotionState& motion = motions[slot];
    auto& [velocity, spin] = motion.twist;
    const Row& travel = travels[slot];
    // Adding 0 turns -0 into 0. Which of the two a row holds depends on the SIMD width, and hashes would tell.
    const Floats solved = load(velocities[slot]) + hn::Zero(d);
    if (travel.w == 0 && hn::AllTrue(d, solved == load(free_velocities[slot])) &&
        (flat || hn::AllTrue(d, load(bodies.spins[slot]) == load(bodies.free_spins[slot])))) {
      motion.position += (velocity + motion.acceleration * (tick_seconds / 2)) * tick_seconds;
      velocity += motion.acceleration * tick_seconds;
      flat ? bodies.turn(slot, spin * tick_seconds) : bodies.turn_and_precess(slot, spin * tick_seconds);
      bodies.refresh_velocity(slot);
    } else {
      store(solved, free_velocities[slot]);
      const Row& row = free_velocities[slot];
      motion.position.x += travel.x;
      motion.position.y += travel.y;
      velocity.x = row.x;
      velocity.y = row.y;
      if constexpr (flat) {
        motion.angle += Angle::from_radians(travel.z * motion.inverse_radius);
        spin.z = row.z * motion.inverse_radius;
      } else {
        motion.position.z += travel.z;
        velocity.z = row.z;
        spin = bodies.spins[slot].xyz() * motion.inverse_radius + Vec3{};
        bodies.turn_and_precess(slot, bodies.turn_travels[slot].xyz() * motion.inverse_radius + Vec3{});
        bodies.refresh_velocity(slot);
      }
    }
    flat ? motion.copy_pose(poses[slot], true) : bodies.refresh_pose(slot);
    const double speed = std::abs(velocity.x) + std::abs(velocity.y) + (flat ? 0 : std::abs(velocity.z));
    const double way = std::abs(travel.x) + std::abs(travel.y) + (flat ? 0 : std::abs(travel.z));
    if (!(speed + way * ticks_per_second < 2 * motion.safe_speed)) fast.push_back(slot);
  }
}

}  // namespace wobble::physics::HWY_NAMESPACE::integration
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

void predict_travels(std::span<const Slot> slots, Bodies& bodies, std::vector<BodyId>& leaving) {
  (bodies.flat ? WOBBLE_KERNEL(integration::predict<true>) : WOBBLE_KERNEL(integration::predict<false>))(slots, bodies,
                                                                                                         leaving);
}

void integrate_velocities(std::span<const Slot> slots, Bodies& bodies, double seconds) {
  WOBBLE_KERNEL(integration::accelerate)(slots, bodies, seconds);
}

void integrate_positions(std::span<const Slot> slots, Bodies& bodies, double seconds, bool is_first, bool is_last) {
  (bodies.flat ? WOBBLE_KERNEL(integration::move<true>) : WOBBLE_KERNEL(integration::move<false>))(
      slots, bodies, seconds, is_first, is_last);
}

void finalize(std::span<const Slot> slots, Bodies& bodies, std::vector<Slot>& fast) {
  (bodies.flat ? WOBBLE_KERNEL(integration::finalize<true>) : WOBBLE_KERNEL(integration::finalize<false>))(
      slots, bodies, fast);
}

}  // namespace wobble::physics
#endif
