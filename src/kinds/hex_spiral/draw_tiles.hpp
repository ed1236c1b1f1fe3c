#pragma once

#include "kinds/hex_spiral/tiles.hpp"

namespace wobble {

/// From above, as one mesh, so that there are no seams.
void draw_tiles(Canvas canvas, const HexSpiralSpec& spec, const Tiles& tiles, double time);

void draw_tiles(Space& space, const HexSpiralSpec& spec, const Tiles& tiles, double time);

}  // namespace wobble
