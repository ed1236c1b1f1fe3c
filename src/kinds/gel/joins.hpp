// Which of a gel's points hang together, for drawing them.
#pragma once

#include "sim/soft/gel.hpp"

namespace wobble {

/// From a point to a neighbour: -1, 0 or 1 along each axis.
using GridStep = std::array<int, 3>;

/// Whether a point and its neighbour are corners of a cell that carries load. With no step: whether the point exists.
bool are_joined(const Topology& topology, PointIndex point, GridStep step);

/// Whether the point is worth drawing: all are, except inside a large solid, where they would only hide each other.
bool is_on_show(const GelState& state, PointIndex point);

/// Calls `visit` with the ends of each spring between nearest neighbours that are on show.
void for_each_spring(const GelState& state, FunctionRef<void(Vec3, Vec3)> visit);

}  // namespace wobble
