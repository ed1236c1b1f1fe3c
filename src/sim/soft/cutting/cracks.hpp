#pragma once

#include <map>

#include "sim/soft/grid.hpp"

namespace wobble::cutting {

/// Where cracks cross the edges of the grid. The cells round an edge share its crossing, so a crack has no gaps.
class Cracks {
 public:
  /// Runs a crack through a cell, square to `across`, from where the cracks beside it have arrived.
  void add(const Grid& grid, CellIndex cell, Vec3 across);

  /// On the edge that leaves a point along an axis, as a share of its length. It is random where no crack was added.
  double share(PointIndex point, int axis) const;
  bool crosses(PointIndex point, int axis) const { return shares_.contains({point, axis}); }

  static auto members(auto& self) { return std::tie(self.shares_); }

 private:
  std::map<std::pair<PointIndex, int>, float> shares_;
};

}  // namespace wobble::cutting
