#include "sim/dynamics/jacobian.hpp"

#include <algorithm>

#include "base/time.hpp"

namespace wobble::physics {
namespace {

/// Colliders that are farther apart need no points, since they will get no constraint in this tick.
double reach_of(const Bodies& all, const std::array<const Body*, 2>& bodies, const ContactJacobian::Twists& twists) {
  if (all.flat || !bodies[0]->next_colliders.empty() || !bodies[1]->next_colliders.empty()) return Aabb::endless;
  const auto size = [](Vec3 v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
  const Vec3 acceleration = all.motions[bodies[0]->slot].acceleration - all.motions[bodies[1]->slot].acceleration;
  double speed = size(twists[0].velocity - twists[1].velocity) + size(acceleration) * tick_seconds;
  for (std::size_t end = 0; end < 2; ++end) speed += size(twists[end].spin) * bodies[end]->shape.bounding_radius;
  return speed * tick_seconds + 2 * bodies[1]->contact_margin;
}

}  // namespace

ContactJacobian::ContactJacobian(const Bodies& from, const ColliderPair& pair, double later)
    : colliders(pair),
      time(later),
      flat(from.flat),
      bodies{&from[pair[0].body], &from[pair[1].body]},
      poses{from.pose(*bodies[0], later), from.pose(*bodies[1], later)},
      twists{from.twist(*bodies[0], later), from.twist(*bodies[1], later)},
      manifold(collide(placed(0), placed(1), reach_of(from, bodies, twists))),
      closing_acceleration(dot(from.motions[bodies[0]->slot].acceleration - from.motions[bodies[1]->slot].acceleration,
                               manifold.normal)) {
  if (bodies[0]->surface.speed != 0 || bodies[1]->surface.speed != 0) {
    surface_velocity = bodies[1]->surface_velocity(poses[1], -manifold.normal) -
                       bodies[0]->surface_velocity(poses[0], manifold.normal);
  }
  for (std::size_t end = 0; end < 2; ++end) {
    if (bodies[end]->next_colliders.empty()) continue;
    for (int i = 0; i < manifold.count; ++i) {
      Manifold::Point& point = manifold.points[i];
      const double speed = bodies[end]->growth_speed(pair[end].index, poses[end].to_local(point.position));
      growth[i] += speed;
      point.separation -= speed * later;
      manifold.separation = std::min(manifold.separation, point.separation);
    }
  }
  const double linear = dot(twists[0].velocity - twists[1].velocity, manifold.normal);
  const std::array turning{cross(manifold.normal, twists[0].spin), cross(manifold.normal, twists[1].spin)};
  for (int i = 0; i < manifold.count; ++i) {
    const Vec3 position = manifold.points[i].position;
    closing_speeds[i] = growth[i] + linear + (dot(arm(0, position), turning[0]) - dot(arm(1, position), turning[1]));
  }
}

double ContactJacobian::closing_bound() const {
  double bound = dot(twists[0].velocity - twists[1].velocity, manifold.normal) + std::ranges::max(growth) +
                 std::max(closing_acceleration, 0.0) * tick_seconds;
  for (std::size_t end = 0; end < 2; ++end) {
    if (!bodies[end]->is_ball) bound += length(twists[end].spin) * bodies[end]->shape.bounding_radius;
  }
  return bound;
}

double ContactJacobian::turn_rate() const {
  return (bodies[0]->is_ball ? 0 : length(twists[0].spin)) + (bodies[1]->is_ball ? 0 : length(twists[1].spin));
}

double ContactJacobian::inverse_normal_mass(std::size_t point, std::size_t other) const {
  double sum = 0;
  for (std::size_t end = grounded() ? 1 : 0; end < 2; ++end) {
    const auto moment = [&](std::size_t at) { return cross(arm(end, manifold.points[at].position), manifold.normal); };
    sum += bodies[end]->inverse_mass + dot(moment(point), bodies[end]->spin_from(poses[end], moment(other)));
  }
  return sum;
}

ContactJacobian::Patch ContactJacobian::patch() const {
  const std::span<const Manifold::Point> points = manifold.active_points();
  const Manifold::Point& deepest = *std::ranges::min_element(points, {}, &Manifold::Point::separation);
  // In 2D only its place along the normal matters.
  if (flat || points.size() == 1) return {deepest.position};
  const double level = deepest.separation + margin();
  const auto weight = [&](const Manifold::Point& point) { return std::max(level - point.separation, 0.0); };
  double total = 0;
  Vec3 offset;
  for (const Manifold::Point& point : points) {
    total += weight(point);
    offset += (point.position - points.front().position) * weight(point);
  }
  Patch patch{points.front().position + offset / total};
  // Under an even pressure, the mean distance from the centre is about half that of the corners.
  for (const Manifold::Point& point : points) patch.radius += length(point.position - patch.centre) * weight(point);
  patch.radius *= 0.54 / total;
  return patch;
}

double ContactJacobian::inverse_tangent_mass(Vec3 position) const {
  double sum = 0;
  for (std::size_t end = grounded() ? 1 : 0; end < 2; ++end) {
    const Body& body = *bodies[end];
    sum += body.inverse_mass + (flat ? body.inverse_inertia * square(dot(arm(end, position), manifold.normal))
                                     : body.inverse_tangent_inertia(poses[end], arm(end, position), manifold.normal));
  }
  return sum;
}

void ContactJacobian::apply_impulse(Vec3 position, Vec3 impulse) {
  for (std::size_t end = 0; end < 2; ++end) {
    const Vec3 own = end == 0 ? -impulse : impulse;
    twists[end].velocity += own * bodies[end]->inverse_mass;
    twists[end].spin += bodies[end]->spin_from(poses[end], cross(arm(end, position), own));
  }
}

}  // namespace wobble::physics
