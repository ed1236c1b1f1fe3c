#pragma once

#include "sim/soft/springs.hpp"

namespace wobble::physics {

/// How a gel that has settled bears its weight.
struct Settlement {
  Vec3 gravity;
  /// The share of the weight that the springs bear. It is under 1 only if the gel is far too soft for its shape, and
  /// the rest is then simply lifted.
  double sprung = 1;
  /// For each point, whether its piece has a pin or a support.
  std::vector<std::uint8_t> held;
  /// For each point, whether its weight bends the gel, as on a ledge. Losing such a point leaves the rest overbraced.
  std::vector<std::uint8_t> bends;
  /// The points of a string or cloth that lie between pins. No tension could hold them straight, so they are lifted
  /// too, until it is cut.
  std::vector<PointIndex> spanned;
};

/// Preloads the springs so that, as placed, they bear the weight of the points that are `held`. Pins hold in all
/// directions. The `supported` points hold only against gravity, so that no friction is needed.
Settlement preload_against(Vec3 gravity, const LatticePoints& points, std::vector<std::uint8_t> held,
                           std::span<const PointIndex> pins, std::span<const PointIndex> supported, Springs& springs);

/// After the gel has been cut, so that only `held` is: takes off the preload that is no longer needed. None is added,
/// so what has lost a support sags.
void ease_preload(Settlement& settlement, const LatticePoints& points, std::vector<std::uint8_t> held,
                  std::span<const PointIndex> supported, Springs& springs);

}  // namespace wobble::physics
