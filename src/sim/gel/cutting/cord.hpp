// A gel of rank 1. All that there is to know of it is where the runs of its skin start and end.
#pragma once

#include "sim/gel/flesh.hpp"

namespace wobble::cutting {

FleshPtr whole_cord(const Grid& grid, double radius);
FleshPtr carved_cord(const Flesh& cord, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius);
FleshPtr torn_cord(const Flesh& cord, std::span<const CellIndex> cells);

}  // namespace wobble::cutting
