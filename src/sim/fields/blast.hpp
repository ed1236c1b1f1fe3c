#pragma once

#include "sim/body.hpp"

namespace wobble {

/// An explosion. In 3D it digs nothing.
struct Blast {
  /// How many radii away it still throws things.
  static constexpr double reach = 3;

  ObjectId owner = ObjectId::none;
  Vec3 centre;
  /// Of the crater.
  double radius = 0;
  /// Up to the rim, from where it fades linearly.
  double speed = 0;
  bool flat = true;

  bool digs() const { return flat; }

  /// What it adds to the velocity of something there. What is at its very centre goes up.
  Vec3 push_at(Vec3 place) const {
    const double distance = length(place - centre);
    if (distance >= reach * radius) return {};
    const double share = std::min((reach * radius - distance) / ((reach - 1) * radius), 1.0);
    return normalized(place - centre, Vec3{0, flat ? -1.0 : 1.0, 0}) * (speed * share);
  }
};

/// A bit of gel that a blast removed.
struct Rubble {
  ObjectId owner = ObjectId::none;
  Vec2 position;
  double area = 0;
};

}  // namespace wobble
