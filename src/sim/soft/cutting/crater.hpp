#pragma once

#include "sim/soft/cutting/overlay.hpp"

namespace wobble::cutting {

/// A disc of the world, as it falls on one deformed cell.
class Crater {
 public:
  /// The cell's corners are given from the disc's centre. Two cells agree exactly along a side that they share.
  Crater(const std::array<Vec2, 4>& corners, double radius) : corners_(corners), radius_(radius) {}

  bool misses() const { return misses(corners_); }
  bool covers() const { return covers(corners_); }

  /// Adds its outline, as a cutter.
  void trace(double spacing, std::vector<Line>& lines) const;

 private:
  bool misses(const std::array<Vec2, 4>& quad) const;
  bool covers(const std::array<Vec2, 4>& quad) const;
  Vec2 place(CellPoint vertex) const;
  bool holds(CellPoint vertex) const;
  CellPoint rim_between(CellPoint inside, CellPoint outside) const;
  void trace_square(CellPoint low, int size, int finest, std::vector<Line>& lines) const;

  std::array<Vec2, 4> corners_;
  double radius_;
};

}  // namespace wobble::cutting
