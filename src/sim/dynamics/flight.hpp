// The steps of a tick that take each free body by itself.
//
// A body whose row no contact has changed flies on in doubles, along the exact parabola. Any other takes its row's
// velocity.
#pragma once

#include "sim/dynamics/neighbours.hpp"

namespace wobble::physics {

/// What a region's bodies need on the next tick.
struct Outlook {
  /// Those that may leave their bubbles.
  std::vector<BodyId> leaving;
  /// Infinite if a speed is not a number.
  double top_speed_squared = 0;
};

/// Adds the tick's acceleration to the rows.
void accelerate(const Region& region, Bodies& bodies);

/// Moves the bodies through what is left of the tick.
void drift(const Region& region, Bodies& bodies, std::span<const Room> rooms);

/// Gives the courses the tick's travel and final velocities.
void land(const Region& region, Bodies& bodies, std::span<const Room> rooms, Outlook& outlook);

}  // namespace wobble::physics
