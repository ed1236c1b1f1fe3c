#pragma once

#include "sim/goal.hpp"
#include "sim/soft/lattice.hpp"

namespace wobble::physics {

/// Gives a free lattice one tick's pull towards its goal. `pieces` is `Pieces::by_point`.
void pull_towards(const Goal& goal, const Grid& grid, std::span<const PointIndex> pieces, bool flat, Lattice& lattice);

}  // namespace wobble::physics
