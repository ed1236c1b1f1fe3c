#pragma once

#include <optional>

#include "sim/collision/collider.hpp"

namespace wobble::physics {

/// A shape cast: finds what a small ball meets first on a straight way.
class BallCast {
 public:
  BallCast(Vec3 from, Vec3 to, double radius)
      : from_(from), direction_(normalized(to - from)), length_(length(to - from)), radius_(radius) {}

  void against(const PlacedCollider& placed);

  /// On the surface of the first thing met so far.
  const std::optional<Vec3>& hit() const { return hit_; }
  /// Of its centre, at that time.
  Vec3 last_clear_place() const { return from_ + direction_ * length_; }

 private:
  Vec3 from_;
  Vec3 direction_;
  /// How far it gets.
  double length_;
  double radius_;
  std::optional<Vec3> hit_;
};

}  // namespace wobble::physics
