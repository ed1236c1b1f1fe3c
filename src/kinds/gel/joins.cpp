#include "kinds/gel/joins.hpp"

#include <algorithm>

namespace wobble {
namespace {

/// Whether a point of a solid is well outside its surface, going by how full the cells around it are.
bool is_outside(const Topology& topology, PointIndex point) {
  const auto [i, j, k] = topology.grid.coordinates(point);
  float sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const std::array cell{i - (corner & 1), j - (corner >> 1 & 1), k - (corner >> 2)};
    const float fill =
        std::ranges::min(cell) < 0 ? 0 : topology.filling.fill[topology.grid.index(cell[0], cell[1], cell[2])];
    if (fill > 0.99F) return false;
    sum += fill;
  }
  return sum < 8 * 0.35F;
}

}  // namespace

bool are_joined(const Topology& topology, PointIndex point, GridStep step) {
  const Grid& grid = topology.grid;
  const std::array<int, 3> at = grid.coordinates(point);
  std::array<int, 3> first{};
  std::array<int, 3> last{};
  for (int axis = 0; axis < 3; ++axis) {
    first[axis] = std::max(at[axis] + std::max(step[axis], 0) - 1, 0);
    last[axis] = std::min(at[axis] + std::min(step[axis], 0), std::max(grid.counts[axis] - 2, 0));
    if (grid.counts[axis] == 1 && step[axis] != 0) return false;
  }
  for (int k = first[2]; k <= last[2]; ++k) {
    for (int j = first[1]; j <= last[1]; ++j) {
      for (int i = first[0]; i <= last[0]; ++i) {
        if (topology.filling.fill[grid.index(i, j, k)] > 0) return true;
      }
    }
  }
  return false;
}

bool is_on_show(const GelState& state, PointIndex point) {
  const Topology& topology = *state.topology;
  if (state.exists[point] == 0) return false;
  // A solid of a few cells would have nothing left to show.
  if (topology.grid.rank() == 3 && topology.grid.size() > 100 && is_outside(topology, point)) return false;
  if (topology.grid.rank() < 3 || topology.grid.size() <= 2000) return true;
  for (int corner = 0; corner < 8; ++corner) {
    if (!are_joined(topology, point, {(corner & 1) * 2 - 1, (corner & 2) - 1, (corner & 4) / 2 - 1})) return true;
  }
  return false;
}

void for_each_spring(const GelState& state, FunctionRef<void(Vec3, Vec3)> visit) {
  const Grid& grid = state.topology->grid;
  for (PointIndex point = 0; point < grid.size(); ++point) {
    if (!is_on_show(state, point)) continue;
    // The later half of the 27 points around it, so that each spring comes once.
    for (int around = 14; around < 27; ++around) {
      const GridStep step{around % 3 - 1, around / 3 % 3 - 1, around / 9 - 1};
      if (!are_joined(*state.topology, point, step)) continue;
      const PointIndex other = point + grid.index(step[0], step[1], step[2]);
      if (is_on_show(state, other)) visit(state.points[point], state.points[other]);
    }
  }
}

}  // namespace wobble
