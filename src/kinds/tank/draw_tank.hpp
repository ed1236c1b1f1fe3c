#pragma once

#include "kinds/tank/gun.hpp"

namespace wobble {

/// What the barrel turns about, in the tank's own coordinates.
Vec2 barrel_pivot(Vec2 size);
double barrel_length(Vec2 size);

/// In the tank's own coordinates, which `gun` is in too. The tracks have run `travelled` pixels.
void draw_tank(const TankSpec& spec, double time, const Gun& gun, double travelled, Canvas canvas);

/// Of radius 1, flying along +x.
void draw_shell(Canvas canvas);

}  // namespace wobble
