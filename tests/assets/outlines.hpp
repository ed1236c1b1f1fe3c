#pragma once

#include <span>

#include "base/vec.hpp"

namespace wobble::testing {

/// Positive for an outline that runs clockwise on screen.
inline double signed_area(std::span<const Vec2> outline) {
  double twice = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) twice += cross(outline[i], outline[(i + 1) % outline.size()]);
  return twice / 2;
}

}  // namespace wobble::testing
