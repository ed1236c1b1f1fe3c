#pragma once

#include <optional>

#include "sim/dynamics/bodies.hpp"
#include "sim/soft/surface.hpp"

namespace wobble::physics {

/// Finds what a small disc meets first on a straight way through a 2D world.
class Sweep {
 public:
  Sweep(Vec3 from, Vec3 to, double radius);

  /// Of the bounds, only the floor stops it, and only from above.
  void meet(const Bodies& bodies, const Body& body);
  void meet(const Surface& surface);

  /// On the surface of the first thing met so far.
  const std::optional<Vec3>& hit() const { return hit_; }

 private:
  void meet(const Collider& piece, const Pose& pose);

  Vec3 from_;
  Vec3 direction_;
  /// How far it gets.
  double length_;
  double radius_;
  Aabb box_;
  std::optional<Vec3> hit_;
};

}  // namespace wobble::physics
