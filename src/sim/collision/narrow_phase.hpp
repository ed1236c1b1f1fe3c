#pragma once

#include <array>

#include "sim/collision/collider.hpp"

namespace wobble::physics {

/// Where two pieces are nearest, or overlap most.
struct Manifold {
  struct Point {
    /// On a ball's surface, and otherwise half way between the two.
    Vec3 position;
    /// Negative where they overlap.
    double separation = 0;
    /// How fast the separation closes because the pieces are changing shape. `collide` leaves it at 0.
    double swell = 0;
  };

  /// From the first piece to the second.
  Vec3 normal;
  /// Two are in a steady order along the surface. There is none where a neighbouring piece takes the contact.
  std::array<Point, 2> points;
  int count = 0;
};

/// `second` must be a ball, or an outline if `first` is an outline or a wall.
Manifold collide(const Collider& first, const Pose& first_pose, const Collider& second, const Pose& second_pose);

/// The way out of a piece for a point.
struct SignedDistance {
  Vec3 normal;
  double distance = 0;
  /// The way leads into a neighbouring piece.
  bool inner = false;
};
/// In the piece's own coordinates.
SignedDistance signed_distance(const Collider& piece, Vec3 point);

/// How far a point is outside a piece, in the piece's own coordinates; negative inside.
double distance_to(const Collider& piece, Vec3 point);

}  // namespace wobble::physics
