#pragma once

#include <array>
#include <span>

#include "sim/collision/collider.hpp"

namespace wobble::physics {

/// Where two colliders are nearest, or overlap most.
struct Manifold {
  static constexpr std::size_t most_points = 4;

  struct Point {
    /// On a ball's surface, and otherwise half way between the two.
    Vec3 position;
    /// Negative where they overlap.
    double separation = 0;
  };

  /// From the first collider to the second.
  Vec3 normal;
  /// The width of the gap along the normal. It is never more than their distance.
  double separation = 0;
  /// In 2D there are up to two, in a steady order along the surface. In 3D the first two are opposite each other, and
  /// so are the last two. There is none where a neighbouring collider takes the contact.
  std::array<Point, most_points> points;
  int count = 0;

  std::span<const Point> active_points() const { return std::span(points).first(count); }
};

/// Colliders that are farther apart than `reach` may get no points.
Manifold collide(const PlacedCollider& first, const PlacedCollider& second, double reach = Aabb::endless);

/// The shortest way out of a collider for a point, or away from it.
struct SignedDistance {
  Vec3 normal;
  /// Negative inside.
  double distance = 0;
  /// The way leads into a neighbouring collider.
  bool inner = false;
};
/// These two are in the collider's own coordinates.
SignedDistance signed_distance(const Collider& collider, Vec3 point);
double distance_to(const Collider& collider, Vec3 point);

}  // namespace wobble::physics
