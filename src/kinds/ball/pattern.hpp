#pragma once

#include <span>

#include "draw/canvas.hpp"
#include "draw/space/space.hpp"

namespace wobble {

using Pattern = Markings::Pattern;

/// The colours of markings on `base`: those that are given, repeated, or else some that go with it.
std::array<Colour, 3> three_inks(Colour base, std::span<const Colour> given);

/// Draws markings over the unit disc, and a little beyond it for the caller to clip. `base` is the colour under them,
/// from which those that are missing from `inks` are derived.
void draw_pattern(Canvas canvas, Pattern pattern, Colour base, std::span<const Colour> inks);

}  // namespace wobble
