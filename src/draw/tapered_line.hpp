#pragma once

#include <span>

#include "draw/path.hpp"

namespace wobble {

struct Disc {
  Vec2 centre;
  double radius = 0;
};

/// All that a disc covers as it slides and swells from each of these to the next. The outline winds as a circle does,
/// so several fill as their union, and it crosses itself only inside bends and waists.
Path tapered_line(std::span<const Disc> discs);

}  // namespace wobble
