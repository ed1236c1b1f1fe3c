#pragma once

#include "sim/body.hpp"

namespace wobble {

/// An explosion in a 2D world.
struct Blast {
  /// How many radii away it still throws things.
  static constexpr double reach = 3;

  ObjectId owner = ObjectId::none;
  Vec2 centre;
  /// Of the crater.
  double radius = 0;
  /// Up to the rim, from where it fades linearly.
  double speed = 0;

  /// What it adds to the velocity of something there. What is at its very centre goes up.
  Vec2 push_at(Vec2 place) const {
    const double distance = length(place - centre);
    if (distance >= reach * radius) return {};
    const double share = std::min((reach * radius - distance) / ((reach - 1) * radius), 1.0);
    return normalized(place - centre, Vec2{0, -1}) * (speed * share);
  }
};

/// A bit of gel that a blast removed.
struct Rubble {
  ObjectId owner = ObjectId::none;
  Vec2 position;
  double area = 0;
};

}  // namespace wobble
