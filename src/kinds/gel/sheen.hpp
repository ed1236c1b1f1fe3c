#pragma once

#include "kinds/gel/drape.hpp"

namespace wobble {

/// Lights a 2D gel of about this colour as if it were a wet cushion. The light stays put while the gel turns.
void draw_sheen(const Drape& drape, const Flesh& as_written, const Colour& colour, double gloss, Canvas canvas);

/// The colour that light takes on after a long way through a gel of this one.
Colour deepened(const Colour& colour);

}  // namespace wobble
