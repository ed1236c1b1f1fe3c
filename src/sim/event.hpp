#pragma once

#include <algorithm>
#include <array>

#include "sim/body.hpp"

namespace wobble {

/// Something that would make a sound.
struct Event {
  enum class Type { hit, splash, tear, explosion };

  Type type = Type::hit;
  /// Simulated time.
  double time = 0;
  /// The second is `none` for the bounds, a juggler's foot, or another part of the first.
  std::array<ObjectId, 2> objects{ObjectId::none, ObjectId::none};
  Vec3 position;
  double speed = 0;
};

/// Anything slower does not bounce, and is no event.
inline double slowest_hit(Vec3 gravity) { return std::max(0.025 * length(gravity), 1.0); }
inline constexpr double slowest_splash = 30;

/// A body entering water.
struct Splash {
  Event event;
  /// The body's half width.
  double radius = 0;
};

}  // namespace wobble
