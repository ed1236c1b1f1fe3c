#include "sim/bounds.hpp"

#include <cmath>

namespace wobble::physics {

Bounds Bounds::around(const Aabb& area, RigidWorld& rigid) {
  Bounds bounds{area};
  for (int axis = 0; axis < rigid.bodies().dimensions(); ++axis) {
    Vec3 normal;
    normal[axis] = 1;
    for (const HalfSpace& space : {HalfSpace{normal, area.min[axis]}, HalfSpace{Vec3{} - normal, -area.max[axis]}}) {
      if (!std::isfinite(space.offset)) continue;
      const std::uint32_t category = CollisionFilter::ordinary << (bounds.walls.size() + 1);
      bounds.walls.push_back({space, category});
      rigid.set_type(rigid.add({.filter = {.category = category}, .shape = space, .material = {.friction = 1}}),
                     BodyType::kinematic);
    }
  }
  return bounds;
}

std::uint32_t Bounds::behind(Vec3 point) const {
  std::uint32_t categories = 0;
  for (const auto& [space, category] : walls) categories |= dot(point, space.normal) < space.offset ? category : 0;
  return categories;
}

std::uint32_t Bounds::too_near_for(Vec3 size) const {
  std::uint32_t categories = 0;
  for (const auto& [space, category] : walls) {
    for (int axis = 0; axis < 3; ++axis) {
      if (space.normal[axis] != 0 && size[axis] > area.size()[axis] + 1) categories |= category;
    }
  }
  return categories;
}

std::uint32_t Bounds::passed_by(Vec3 centre, Vec3 velocity, const Aabb& extent) const {
  std::uint32_t categories = 0;
  for (const auto& [space, category] : walls) {
    if (dot(velocity, space.normal) <= 0 || !aabb_of(space, {}).meets(extent)) categories |= category;
  }
  return categories & ~behind(centre);
}

void Bounds::admit(BodyId id, RigidWorld& rigid) {
  CollisionFilter filter = rigid.bodies()[id].filter;
  const std::uint32_t open = behind(rigid.bodies().motion(id).position) & filter.mask;
  if (open == 0) return;
  filter.mask &= ~open;
  rigid.set_filter(id, filter);
  outsiders.push_back({id, open});
}

void Bounds::close_behind_bodies(RigidWorld& rigid) {
  for (auto& [id, open] : outsiders) {
    const Body& body = rigid.bodies()[id];
    if (body.set == SetId::asleep) continue;
    const MotionState& motion = rigid.bodies().motion(id);
    const Aabb extent = Aabb{motion.position, motion.position}.grown(body.shape.bounding_radius);
    const std::uint32_t closing =
        body.is_dynamic() ? open & passed_by(motion.position, motion.twist.velocity, extent) : open;
    CollisionFilter filter = body.filter;
    filter.mask |= closing;
    open &= ~closing;
    rigid.set_filter(id, filter);
  }
  std::erase_if(outsiders, [](const Outsider& outsider) { return outsider.walls == 0; });
}

}  // namespace wobble::physics
