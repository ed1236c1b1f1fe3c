#pragma once

#include "kinds/gel/dye.hpp"

namespace wobble {

/// Lights a 2D gel as if it were a wet cushion. The light stays put while the gel turns.
void draw_sheen(const Drape& drape, const Flesh& as_written, const Dye& dye, double gloss, Canvas canvas);

/// The colour that light takes on after a long way through a gel of this one.
Colour deepened(const Colour& colour);
/// That of the light that gathers where it leaves.
Colour glowing(const Colour& colour);

}  // namespace wobble
