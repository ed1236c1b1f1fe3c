#include "sim/collision/ball_cast.hpp"

#include <algorithm>

#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {

/// Sphere tracing: each step is as long as the gap. The shortest one ends a glancing pass, and can miss nothing.
void BallCast::against(const PlacedCollider& placed) {
  constexpr double most_steps = 10'000;
  const double shortest = std::max(radius_ / 8, length_ / most_steps);
  for (double gone = 0; gone <= length_;) {
    const Vec3 place = from_ + direction_ * gone;
    const SignedDistance nearest = signed_distance(placed.collider, placed.pose.to_local(place));
    if (nearest.distance <= radius_) {
      hit_ = place - placed.pose.vector_to_world(nearest.normal) * std::max(nearest.distance, 0.0);
      length_ = gone;
      return;
    }
    gone += std::max(nearest.distance - radius_, shortest);
  }
}

}  // namespace wobble::physics
