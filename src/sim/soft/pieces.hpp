#pragma once

#include <span>

#include "sim/soft/grid.hpp"

namespace wobble {

/// The parts of a gel that share no point, by run-based connected-component labelling.
class Pieces {
 public:
  /// `fill` is above 0 for the cells that carry load.
  Pieces(const Grid& grid, std::span<const float> fill);

  int count() const;
  /// For each point, the lowest point of its piece. A point that does not exist has its own number.
  std::vector<PointIndex> by_point() const;
  /// For each point, whether its piece has one of these.
  std::vector<std::uint8_t> joined_to(std::span<const PointIndex> points) const;

 private:
  /// Cells in a row along x.
  struct Run {
    CellIndex first = 0;
    CellIndex end = 0;
    /// The first run of its piece.
    std::uint32_t piece = 0;
  };

  /// Calls `visit(run, first, count)` for each row of points along each run.
  template <class Visit>
  void for_each_row(const Visit& visit) const;

  const Grid& grid_;
  std::vector<Run> runs_;
};

}  // namespace wobble
