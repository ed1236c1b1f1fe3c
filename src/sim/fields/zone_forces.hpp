#pragma once

#include "sim/dynamics/bodies.hpp"
#include "sim/event.hpp"
#include "sim/fields/zone.hpp"

namespace wobble::physics {

/// Sets each free body's pull for the tick that starts at `time`, and turns those in water.
void apply_zones(std::span<const Zone> zones, double time, Bodies& bodies, std::vector<Splash>& splashes);

}  // namespace wobble::physics
