#pragma once

#include "draw/canvas.hpp"

namespace wobble {

/// The colours of `show: stress` with their strains, from 0 to `range`, sized for a canvas of this height.
void draw_stress_legend(double range, Vec2 centre, double canvas_height, Canvas canvas);

}  // namespace wobble
