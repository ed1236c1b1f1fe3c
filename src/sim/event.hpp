#pragma once

#include <array>

#include "sim/body.hpp"

namespace wobble {

/// Something that would make a sound.
struct Event {
  enum class Type { hit, splash };

  Type type = Type::hit;
  /// Simulated time.
  double time = 0;
  /// The second is `none` for the bounds, a juggler's foot, or another part of the first.
  std::array<ObjectId, 2> objects{ObjectId::none, ObjectId::none};
  Vec3 position;
  double speed = 0;
};

/// A body entering water.
struct Splash {
  Event event;
  /// The body's half width.
  double radius = 0;
};

}  // namespace wobble
