// Recovers the outline that a picture's pixels sampled.
#pragma once

#include <vector>

#include "base/vec.hpp"

namespace wobble {

/// A loop with a point on each crack between two pixels.
struct PixelLoop {
  std::vector<Vec2> points;
  /// The picture has no anti-aliasing there, so each point may be half a pixel off.
  bool stepped = false;
};

/// The smooth outline, with sharp corners where it had them and no more points than it needs.
std::vector<Vec2> faired(const PixelLoop& loop);

}  // namespace wobble
