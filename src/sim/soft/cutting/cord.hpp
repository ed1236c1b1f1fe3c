// A gel of rank 1. All that there is to know of it is where the runs of its render mesh start and end.
#pragma once

#include "sim/soft/topology.hpp"

namespace wobble::cutting {

TopologyPtr whole_cord(const Grid& grid, double radius);
TopologyPtr carved_cord(const Topology& cord, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius);
TopologyPtr torn_cord(const Topology& cord, std::span<const CellIndex> cells);

}  // namespace wobble::cutting
