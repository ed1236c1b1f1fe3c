#pragma once

#include "kinds/gel/dye.hpp"

namespace wobble {

/// Lights a 2D gel as if it were a wet cushion. The light stays put while the gel turns.
void draw_sheen(const Drape& drape, const Flesh& as_written, const Dye& dye, double gloss, Canvas canvas);

}  // namespace wobble
