#include "sim/dynamics/flight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/simd_kernel.hpp"
#include "base/time.hpp"
#define HWY_TARGET_INCLUDE "sim/dynamics/flight.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::flight {
namespace hn = hwy::HWY_NAMESPACE;

/// One row to a vector.
constexpr hn::Full128<float> d;
using Floats = hn::Vec<hn::Full128<float>>;

HWY_INLINE Floats load(const Row& row) { return hn::Load(d, &row.x); }
HWY_INLINE void store(Floats value, Row& row) { hn::Store(value, d, &row.x); }

HWY_INLINE Floats row_of(Vec3 v) {
  Row row;
  row.set(v);
  return load(row);
}

/// A factor for the lanes that hold a velocity, and 0 for the others.
HWY_INLINE Floats spatial(double factor, bool flat) { return row_of({factor, factor, flat ? 0 : factor}); }

HWY_INLINE bool inside(Floats shift, const Room& room) {
  return hn::AllTrue(d, hn::And(shift >= load(room.min), shift <= load(room.max)));
}

HWY_INLINE double time_left(const Course& course) { return std::max(tick_seconds - course.elapsed, 0.0); }

void accelerate(Slot begin, Slot end, Bodies& bodies, Row* HWY_RESTRICT launches) {
  Row* HWY_RESTRICT linear = bodies.linear.data();
  const Row* shift = bodies.shift.data();
  const bool uniform = bodies.pulls.empty();
  const Floats usual = row_of(bodies.gravity * tick_seconds);
  for (Slot slot = begin; slot < end; ++slot) {
    const Floats gain =
        uniform && shift[slot].w == 0 ? usual : row_of(bodies.pull(slot) * time_left(bodies.courses[slot]));
    store(load(linear[slot]) + gain, linear[slot]);
    store(load(launches[slot]) + gain, launches[slot]);
  }
}

template <bool flat>
void drift(Slot begin, Slot end, Bodies& bodies, const Row* launches, const Room* rooms) {
  const Row* linear = bodies.linear.data();
  Row* shifts = bodies.shift.data();
  Row* travels = bodies.travel.data();
  const Floats whole_tick = row_of({tick_seconds, tick_seconds, tick_seconds});
  const Floats in_space = spatial(1, flat);
  for (Slot slot = begin; slot < end; ++slot) {
    const Floats row = load(linear[slot]);
    const bool struck = shifts[slot].w != 0;
    const double time = struck ? time_left(bodies.courses[slot]) : tick_seconds;
    if (hn::AllTrue(d, row == load(launches[slot]))) {
      const Course& course = bodies.courses[slot];
      bodies.move(slot, (course.velocity + bodies.pull(slot) * (time / 2)) * time);
      bodies.turn(slot, course.spin * time);
      travels[slot] = {};
      continue;
    }

    const Floats shift = load(shifts[slot]);
    Floats travel = row * (struck ? row_of({time, time, time}) : whole_tick);
    if (!inside(shift + travel, rooms[slot])) {
      // Outside its bubble it could pass through something that it has no contact with.
      const Floats least = hn::IfThenElseZero(load(rooms[slot].min) < shift, load(rooms[slot].min) - shift);
      const Floats most = hn::IfThenElseZero(load(rooms[slot].max) > shift, load(rooms[slot].max) - shift);
      travel = hn::IfThenElse(travel < least, least, hn::IfThenElse(travel > most, most, travel));
    }
    store(shift + travel * in_space, shifts[slot]);
    store(travel, travels[slot]);
    if (!flat) bodies.turn(slot, bodies.angular[slot].xyz() * (time * (180 / pi) / bodies.courses[slot].arm));
  }
}

template <bool flat>
void land(Slot begin, Slot end, Bodies& bodies, Row* launches, const Room* rooms, Outlook& outlook) {
  Course* courses = bodies.courses.data();
  const Row* linear = bodies.linear.data();
  Row* shifts = bodies.shift.data();
  const Row* travels = bodies.travel.data();
  const Floats whole_tick = spatial(tick_seconds, flat);
  const Floats fall = row_of(bodies.gravity * square(tick_seconds));
  double top_squared = 0;
  for (Slot slot = begin; slot < end; ++slot) {
    Course& course = courses[slot];
    const Row& row = linear[slot];
    const double degrees = (180 / pi) / course.arm;
    course.position.x += travels[slot].x;
    course.position.y += travels[slot].y;
    if (flat) {
      course.angle += Angle{travels[slot].z * degrees};
    } else {
      course.position.z += travels[slot].z;
    }
    if (hn::AllTrue(d, load(row) == load(launches[slot]))) {
      course.velocity += bodies.pull(slot) * time_left(course);
      bodies.refresh_rows(slot);
    } else if (flat) {
      // Adding 0 turns -0 into 0. Which of the two a row holds depends on the SIMD width, and hashes would tell.
      course.velocity.x = row.x + 0.0;
      course.velocity.y = row.y + 0.0;
      course.spin.z = row.z * degrees + 0.0;
    } else {
      course.velocity = row.xyz() + Vec3{};
      course.spin = bodies.angular[slot].xyz() * degrees + Vec3{};
    }
    course.elapsed = 0;
    store(load(row), launches[slot]);

    const double squared =
        flat ? dot(course.velocity.xy(), course.velocity.xy()) : dot(course.velocity, course.velocity);
    if (!(squared <= top_squared))
      top_squared = std::isnan(squared) ? std::numeric_limits<double>::infinity() : squared;
    const Floats next = load(shifts[slot]) + load(row) * whole_tick + fall;
    const Floats slack = hn::Set(d, Room::slack * course.arm);
    const bool stays =
        hn::AllTrue(d, hn::And(next - slack >= load(rooms[slot].min), next + slack <= load(rooms[slot].max)));
    if (!stays || std::isinf(rooms[slot].max.x)) outlook.leaving.push_back(course.id);
    shifts[slot].w = 0;
  }
  outlook.top_speed_squared = top_squared;
}

}  // namespace wobble::physics::HWY_NAMESPACE::flight
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

void accelerate(const Region& region, Bodies& bodies) {
  WOBBLE_KERNEL(flight::accelerate)(region.begin, region.end, bodies, bodies.launch.data());
}

void drift(const Region& region, Bodies& bodies, std::span<const Room> rooms) {
  const auto kernel = bodies.flat ? WOBBLE_KERNEL(flight::drift<true>) : WOBBLE_KERNEL(flight::drift<false>);
  kernel(region.begin, region.end, bodies, bodies.launch.data(), rooms.data());
}

void land(const Region& region, Bodies& bodies, std::span<const Room> rooms, Outlook& outlook) {
  outlook.leaving.clear();
  const auto kernel = bodies.flat ? WOBBLE_KERNEL(flight::land<true>) : WOBBLE_KERNEL(flight::land<false>);
  kernel(region.begin, region.end, bodies, bodies.launch.data(), rooms.data(), outlook);
}

}  // namespace wobble::physics
#endif
