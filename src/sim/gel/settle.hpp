#pragma once

#include "sim/gel/springs.hpp"

namespace wobble::physics {

/// Preloads the springs so that, as placed, they bear the weight of the points that are `held`. Pins hold in all
/// directions. The `supported` points hold only against gravity, so that no friction is needed.
void preload_against(Vec3 gravity, const LatticePoints& points, std::span<const std::uint8_t> held,
                     std::span<const PointIndex> supported, Springs& springs);

}  // namespace wobble::physics
