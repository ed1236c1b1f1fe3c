#include "sim/dynamics/jacobian.hpp"

#include <algorithm>

#include "base/time.hpp"

namespace wobble::physics {

ContactJacobian::ContactJacobian(const Bodies& from, const ColliderPair& pair, double later)
    : colliders(pair),
      time(later),
      bodies{&from[pair[0].body], &from[pair[1].body]},
      poses{from.pose(*bodies[0], later), from.pose(*bodies[1], later)},
      twists{from.twist(*bodies[0], later), from.twist(*bodies[1], later)},
      manifold(collide(placed(0), placed(1))),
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
  double bound = dot(twists[0].velocity - twists[1].velocity, manifold.normal) + std::max(growth[0], growth[1]) +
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
    sum += bodies[end]->inverse_mass + bodies[end]->inverse_inertia * dot(moment(point), moment(other));
  }
  return sum;
}

double ContactJacobian::inverse_tangent_mass() const {
  double sum = 0;
  for (std::size_t end = grounded() ? 1 : 0; end < 2; ++end)
    sum += bodies[end]->inverse_mass + bodies[end]->inverse_inertia * square(dot(arm(end, middle()), manifold.normal));
  return sum;
}

void ContactJacobian::apply_impulse(Vec3 position, Vec3 impulse) {
  for (std::size_t end = 0; end < 2; ++end) {
    const Vec3 own = end == 0 ? -impulse : impulse;
    twists[end].velocity += own * bodies[end]->inverse_mass;
    twists[end].spin += cross(arm(end, position), own) * bodies[end]->inverse_inertia;
  }
}

}  // namespace wobble::physics
