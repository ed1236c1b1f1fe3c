#pragma once

#include "draw/path.hpp"
#include "sim/liquid/liquid.hpp"

namespace wobble {

/// A liquid's drops as one smooth body.
struct LiquidSurface {
  /// Closed, with holes by the nonzero rule.
  Path body;
  /// The parts of its outline that lie against no solid.
  Path free_edge;
  /// The same with few corners and no droplets, for a wide stroke, whose cost is in its overlaps with itself.
  Path rough_free_edge;
  /// Where it is churned a little, and where much.
  std::array<Path, 2> foam;

  /// Only within `view`, and with no detail finer than `pixel`.
  LiquidSurface(const LiquidState& state, const Aabb& view, double pixel);
};

}  // namespace wobble
