#include "sim/dynamics/sweep.hpp"

#include <algorithm>

#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {

Sweep::Sweep(Vec3 from, Vec3 to, double radius)
    : from_(from),
      direction_(normalized(to - from)),
      length_(length(to - from)),
      radius_(radius),
      box_(Aabb::between(from, to).grown(radius)) {}

void Sweep::meet(const Bodies& bodies, const Body& body) {
  if (body.solid.pieces.empty()) return;
  if (std::holds_alternative<HalfSpace>(body.solid.pieces.front())) {
    for (const Collider& wall : body.solid.pieces) {
      if (std::get<HalfSpace>(wall).normal.y < 0 && distance_to(wall, from_) >= 0) meet(wall, {});
    }
  } else if (box_.grown(body.reach).contains(bodies.courses[body.slot].position)) {
    const Pose pose = bodies.pose(body.slot);
    for (const Collider& piece : body.solid.pieces) meet(piece, pose);
  }
}

void Sweep::meet(const Surface& surface) {
  if (!surface.bounds().meets(box_)) return;
  std::vector<FacetIndex> near;
  surface.find(box_, {}, near);
  for (const FacetIndex facet : near) {
    const std::span<const VertexIndex> ends = surface.corners(facet);
    meet(RodShape{surface.positions()[ends[0]], surface.positions()[ends[1]], surface.radius()}, {});
  }
}

/// Each stride is as long as the separation. The shortest one ends a glancing pass, and is too short to miss anything.
void Sweep::meet(const Collider& piece, const Pose& pose) {
  constexpr double most_strides = 10'000;
  const double shortest = std::max(radius_ / 8, length_ / most_strides);
  for (double gone = 0; gone <= length_;) {
    const Vec3 place = from_ + direction_ * gone;
    const SignedDistance nearest = signed_distance(piece, pose.to_local(place));
    if (nearest.distance <= radius_) {
      hit_ = place - pose.vector_to_world(nearest.normal) * std::max(nearest.distance, 0.0);
      length_ = gone;
      return;
    }
    gone += std::max(nearest.distance - radius_, shortest);
  }
}

}  // namespace wobble::physics
