#pragma once

#include "sim/body.hpp"

namespace wobble {

/// Draws a body, or each piece of a gel, to a place, with a damped spring on its position and another on its turn.
struct Goal {
  /// Where the origin of its shape is wanted, and how that place moves.
  BodyState state;
  /// From 0 to 1. It also bears this share of the weight.
  double strength = 0;

  /// In radians per second. At full strength, half a second leaves a few millionths of the way.
  double frequency() const { return 36 * strength * std::sqrt(strength); }
  /// A weak goal overshoots, and the strongest is critically damped.
  double damping_ratio() const { return mix(0.4, 1.0, strength); }
  /// For something that is this far from it, and this much faster.
  Vec3 acceleration(Vec3 offset, Vec3 velocity) const {
    return (offset * frequency() + velocity * (2 * damping_ratio())) * -frequency();
  }
  /// From here on the pieces of one shape pass through each other, or they could block each other's way.
  bool is_firm() const { return strength >= 0.5; }

  friend bool operator==(const Goal&, const Goal&) = default;
};

}  // namespace wobble
