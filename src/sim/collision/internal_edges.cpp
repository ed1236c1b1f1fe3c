#include "sim/collision/internal_edges.hpp"

#include <algorithm>

namespace wobble::physics {

Vec3 nearest_on_surface(const PlacedCollider& placed, Vec3 point) {
  const SignedDistance way = signed_distance(placed.collider, placed.pose.to_local(point));
  return point - placed.pose.vector_to_world(way.normal) * way.distance;
}

std::optional<Vec3> hiding_normal(const PlacedCollider& neighbour, const PlacedCollider& own,
                                  const PlacedCollider& touched, Vec3 normal, std::span<const Vec3> points) {
  const auto on_neighbour = [&](Vec3 point) {
    return distance_to(neighbour.collider, neighbour.pose.to_local(point)) <= flush_tolerance;
  };
  const auto juts = [](const PlacedCollider& one, const PlacedCollider& other, Vec3 along) {
    return support(one, along) - support(other, along);
  };
  constexpr double least_jut = flush_tolerance / 10;
  const double neighbour_juts = juts(neighbour, own, normal);
  if (!(neighbour_juts > least_jut) || !std::ranges::all_of(points, on_neighbour)) return {};
  const Vec3 other_normal = collide(neighbour, touched).normal;
  const double own_juts = juts(own, neighbour, other_normal);
  if (own_juts <= flush_tolerance && neighbour_juts > own_juts + least_jut) return other_normal;
  return {};
}

}  // namespace wobble::physics
