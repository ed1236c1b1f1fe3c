#include "sim/dynamics/seams.hpp"

#include <algorithm>

#include "sim/collision/internal_edges.hpp"

namespace wobble::physics {

std::optional<Vec3> normal_across_seam(const RigidState& state, const ContactSide& side, const PlacedCollider& touched,
                                       const CollisionFilter& filter, double time) {
  const Body& body = state.bodies[side.collider.body];
  thread_local std::vector<Proxy> near;
  state.broad_phase.overlap(FloatAabb::around(Aabb{side.points[0], side.points[0]}.grown(flush_tolerance)), near);
  std::ranges::sort(near);
  for (const Proxy& proxy : near) {
    const ColliderId id{BodyId{proxy.owner}, proxy.index};
    if (proxy.kind != Proxy::Kind::collider || id == side.collider) continue;
    const Body& other = state.bodies[id.body];
    const bool is_scenery = !other.is_dynamic() && !body.is_dynamic();
    if (&other != &body && !(is_scenery && other.filter.collides_with(filter))) continue;
    const Pose pose = state.bodies.pose(other, time);
    if (const auto normal =
            hiding_normal({other.shape.colliders[id.index], pose}, side.placed, touched, side.normal, side.points))
      return normal;
  }
  return {};
}

bool is_internal(const RigidState& state, const ContactJacobian& jacobian) {
  const Manifold& manifold = jacobian.manifold;
  if (manifold.count == 0) return true;
  for (std::size_t end = 0; end < 2; ++end) {
    if (!may_have_seams(*jacobian.bodies[end])) continue;
    std::array<Vec3, Manifold::most_points> points;
    for (int i = 0; i < manifold.count; ++i)
      points[i] = nearest_on_surface(jacobian.placed(end), manifold.points[i].position);
    const ContactSide side{jacobian.colliders[end], jacobian.placed(end), manifold.normal * (end == 0 ? 1 : -1),
                           std::span(points).first(manifold.count)};
    if (normal_across_seam(state, side, jacobian.placed(1 - end), jacobian.bodies[1 - end]->filter, jacobian.time))
      return true;
  }
  return false;
}

}  // namespace wobble::physics
