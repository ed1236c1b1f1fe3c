#pragma once

#include <optional>

#include "anim/spline.hpp"
#include "base/aabb.hpp"
#include "base/random.hpp"

namespace wobble {

/// Roams an area at an even speed and in wide turns, along a random closed tour.
class WanderRoute {
 public:
  struct Plan {
    Aabb area;
    double speed = 150;
    /// After which it is back where it began. Without one that takes some fifty crossings of the area.
    std::optional<double> period;
  };

  /// About the most points that a tour is made of.
  static constexpr int tour_points = 512;

  /// It sets off roughly towards +x, the way that things face by default.
  WanderRoute(const Plan& plan, Random random);

  const Plan& plan() const { return plan_; }
  /// The length of one round.
  double lap() const { return tour_.length(); }

  Vec3 at_distance(double distance) const;
  Vec3 at(double time) const { return at_distance(time * plan_.speed); }

 private:
  Plan plan_;
  Spline tour_;
};

}  // namespace wobble
