#pragma once

#include "sim/soft/gel.hpp"
#include "sim/soft/lattice_points.hpp"

namespace wobble::physics {

/// The pressure in the cells of a 2D sheet or a solid. It keeps the volume of `cells`, and in any material it pushes
/// back a corner that is about to fold over.
///
/// Pressure is a plain force, so it conserves momentum and does not depend on the step. A high bulk modulus needs short
/// steps, though, so it is only as high as the load demands: stiff land that hardly strains does without.
class CellPressure {
 public:
  /// Moduli are over the density and the square of the spacing, as `rate` is for Young's.
  CellPressure(const LatticePoints& points, const GelMaterial& material, double rate);

  /// What `add_forces` saw in a run.
  struct Findings {
    /// The sum of what the cells bear, times how far they are from their volume.
    double error = 0;
    /// The largest sum of the squares of a cell's face areas along its axes. At rest it is the rank.
    float spread = 0;
    /// The smallest volume at a corner.
    float tightest = 1;
  };
  /// Adapts to what the last tick found, in cells that bear `bearing` in all.
  void begin_tick(const Findings& found, double bearing);

  /// Bounds over all modes in the present shape: the square of the angular frequency, and the rate of damping.
  double highest_stiffness() const { return 4 * spread_ * (bulk_ + (crushed_ ? unfolding_ : 0)); }
  double highest_damping() const { return 4 * spread_ * bulk_ * viscosity(); }

  /// Adds to the points' `force`. A cell that would be more than `headroom` times as fast as those bounds yields.
  Findings add_forces(LatticePoints& points, PointRun run, double seconds, double headroom, bool first_of_tick) const;

  /// The state that is not in the points.
  std::array<double, 4> state() const { return {bulk_, spread_, crushed_ ? 1.0 : 0.0, 1.0 * ticks_}; }

  static auto members(auto& self) {
    return std::tie(self.rank_, self.damping_, self.least_bulk_, self.most_bulk_, self.bulk_, self.unfolding_,
                    self.spread_, self.crushed_, self.ticks_);
  }

 private:
  /// In seconds, over the bulk modulus.
  double viscosity() const { return bulk_ > 0 ? damping_ / std::sqrt(4 * rank_ * bulk_) : 0; }
  /// While no corner is near folding, they are only looked at now and then.
  bool watches_corners() const { return unfolding_ > 0 && (crushed_ || ticks_ % 4 == 0); }

  int rank_;
  double damping_;
  double least_bulk_ = 0;
  double most_bulk_ = 0;
  double bulk_ = 0;
  double unfolding_ = 0;
  double spread_;
  bool crushed_ = false;
  unsigned ticks_ = 0;
};

/// A cell's volume over that at rest. For a string it is its length, and for cloth its area.
double relative_volume(const LatticePoints& points, CellIndex cell);
/// The mean over all cells.
double relative_volume(const LatticePoints& points);

}  // namespace wobble::physics
