#pragma once

#include <span>
#include <vector>

#include "raster/cells.hpp"
#include "raster/monotone_chains.hpp"

namespace wobble {

/// Finds the true boundary of a shape under the nonzero rule, or the even-odd one.
///
/// Summing signed areas is exact only while the winding number is 0 or 1: opposite windings in one pixel cancel, and
/// overlapping edges count twice. So a line sweeps down the chains, stopping only where one starts, ends or crosses
/// another. In between their order is fixed, and those with the outside on just one side are the boundary.
class NonzeroSweep {
 public:
  /// The boundary between two heights. It lasts until the next call.
  std::span<const BoundaryRun> boundary(const ChainShape& shape, int top, int bottom);

 private:
  /// A chain that the sweep line meets.
  struct Active {
    const ChainPoint* edge;  // the upper end of the edge at the sweep line
    float bottom;
    int winding;
    float x = 0;
    /// As in BoundaryRun, or 0 while the chain is inside the shape. It has held since `start`.
    int side = 0;
    ChainPoint start{};
    const ChainPoint* start_edge = nullptr;
  };

  bool bound_by_two_chains(float top, float bottom);
  const ChainPoint* first_edge(const MonotoneChain& chain, float y) const;
  void admit(float y);
  void sort_at(float y);
  float sweep_from(float y, float bottom);
  void sample_rows(float top, float bottom);
  void set_side(Active& chain, int side, float y);

  std::span<const MonotoneChain> waiting_;
  std::span<const ChainPoint> points_;
  FillRule rule_ = FillRule::nonzero;
  std::vector<Active> active_;
  std::vector<BoundaryRun> boundary_;
};

}  // namespace wobble
