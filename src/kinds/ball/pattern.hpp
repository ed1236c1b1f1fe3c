#pragma once

#include <span>

#include "draw/canvas.hpp"

namespace wobble {

enum class Pattern { none, panels, beach, stripe, quarters, dot, star };

/// Draws markings over the unit disc, and a little beyond it for the caller to clip. `base` is the colour under them,
/// from which those that are missing from `inks` are derived.
void draw_pattern(Canvas canvas, Pattern pattern, Colour base, std::span<const Colour> inks);

}  // namespace wobble
