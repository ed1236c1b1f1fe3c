#include "sim/dynamics/bodies.hpp"

#include <algorithm>

#include "base/time.hpp"
#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {
namespace {

Rotation turned_by(const Rotation& orientation, Vec3 degrees) {
  return renormalized(Rotation::about(normalized(degrees), {length(degrees)}) * orientation);
}

}  // namespace

double Body::swell(std::size_t piece, Vec3 point) const {
  return (distance_to(solid.pieces[piece], point) - distance_to(next_pieces[piece], point)) * ticks_per_second;
}

void Body::take(const Hit& next) {
  constexpr double memory = 0.15;
  if (next.speed >= hit.speed * square(saturate(1 - (next.time - hit.time) / memory))) hit = next;
}

BodyId Bodies::add(const BodyDefinition& definition) {
  const auto id = static_cast<BodyId>(list.size());
  const auto* ball = std::get_if<BallShape>(&definition.shape);
  const bool plain = ball != nullptr && ball->radius >= 1e-3 && !definition.spin_driven && !definition.changes_shape;
  list.push_back({.owner = definition.owner,
                  .leader = definition.leader,
                  .slot = static_cast<Slot>(courses.size()),
                  .plain_ball = plain,
                  .spin_driven = definition.spin_driven,
                  .bounce = static_cast<float>(definition.bounce),
                  .friction = static_cast<float>(definition.friction),
                  .rolling_friction = static_cast<float>(definition.rolling_friction),
                  .density = definition.mass > 0 ? 0 : definition.density,
                  .fixed_mass = definition.mass});
  courses.push_back({.id = id, .arm = plain ? static_cast<float>(ball->radius) : 1});
  linear.emplace_back();
  launch.emplace_back();
  travel.emplace_back();
  shift.emplace_back();
  if (!pulls.empty()) pulls.emplace_back();
  if (!flat) angular.emplace_back();
  if (!definition.ghost) reshape(id, definition.shape);
  return id;
}

void Bodies::reshape(BodyId id, const Shape& shape) {
  Body& body = (*this)[id];
  body.solid = compound_of(shape, flat ? 2 : 3);
  // Within these limits no product of a mass and a speed leaves the range of a float.
  body.mass = std::clamp(body.fixed_mass + mass_of(body.solid.volume, body.density), 1e-12, 1e15);
  body.reach = 0;
  for (const Collider& piece : body.solid.pieces) {
    const Aabb box = aabb_of(piece, {});
    Vec3 farthest;
    for (int axis = 0; axis < (flat ? 2 : 3); ++axis) farthest[axis] = std::max(-box.min[axis], box.max[axis]);
    body.reach = std::max(body.reach, std::holds_alternative<BallShape>(piece) ? farthest.x : length(farthest));
  }
}

void Bodies::place(BodyId id, const BodyState& state) {
  Body& body = (*this)[id];
  Course& course = courses[body.slot];
  // The state is that of the shape's origin, which a polygon's centre of mass swings around.
  const Vec3 centre =
      body.solid.centre == Vec3{} ? Vec3{} : Pose::turned({}, state.angle).vector_to_world(body.solid.centre);
  shift[body.slot].set(shift[body.slot].xyz() + (state.position + centre - course.position));
  course.position = state.position + centre;
  course.spin = state.spin;
  course.velocity = state.velocity + cross(course.radians_per_second(), centre);
  course.angle = state.angle;
  body.orientation = state.orientation;
  if (state.hit.time >= body.hit.time) body.hit = state.hit;
  refresh_rows(body.slot);
}

BodyState Bodies::state(BodyId id) const {
  const Body& body = (*this)[id];
  const Course& course = courses[body.slot];
  BodyState state{course.position, course.velocity, course.angle, body.orientation, course.spin, body.hit};
  if (body.solid.centre != Vec3{}) {
    const Vec3 centre = Pose::turned({}, course.angle).vector_to_world(body.solid.centre);
    state.position -= centre;
    state.velocity -= cross(course.radians_per_second(), centre);
  }
  return state;
}

void Bodies::sort(std::span<const Slot> order, Slot free_bodies) {
  const auto reorder = [&]<class T>(std::vector<T>& items) {
    if (items.empty()) return;
    std::vector<T> sorted;
    sorted.reserve(order.size());
    for (const Slot slot : order) sorted.push_back(items[slot]);
    items = std::move(sorted);
  };
  reorder(courses);
  reorder(pulls);
  free_count = free_bodies;
  for (Slot slot = 0; slot < courses.size(); ++slot) {
    (*this)[courses[slot].id].slot = slot;
    linear[slot].w = static_cast<float>(inverse_mass(slot));
    shift[slot] = {};
    refresh_rows(slot);
  }
}

double Bodies::inverse_inertia(Slot slot) const {
  const Body& body = at(slot);
  return is_free(slot) && !body.spin_driven && body.solid.gyration > 1e-9 ? 1 / (body.mass * body.solid.gyration) : 0;
}

Pose Bodies::pose(Slot slot, double later) const {
  const Course& course = courses[slot];
  const Vec3 position =
      later == 0 ? course.position : course.position + (course.velocity + pull(slot) * (later / 2)) * later;
  const Body& body = at(slot);
  if (body.plain_ball) return {position};
  if (flat) {
    const Angle angle = course.angle + Angle{course.spin.z * later};
    return angle == Angle{} ? Pose{position} : Pose::turned(position, angle);
  }
  return Pose::turned(position, later == 0 ? body.orientation : turned_by(body.orientation, course.spin * later));
}

void Bodies::turn_in_space(Slot slot, Vec3 by) {
  Rotation& orientation = (*this)[courses[slot].id].orientation;
  orientation = turned_by(orientation, by);
}

}  // namespace wobble::physics
