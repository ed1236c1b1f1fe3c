#pragma once

#include "sim/dynamics/solver.hpp"
#include "sim/soft/gel_island.hpp"

namespace wobble::physics {

/// The gels' part in the solver's substeps.
class GelSolver final : public SoftBodies {
 public:
  GelSolver(const GelIsland& island, std::span<GelBody> gels, Bodies& bodies, int substeps);

  void integrate_velocities(double seconds) override;
  void solve(Phase phase, double seconds) override;
  void integrate_positions(double seconds) override;

 private:
  void for_each_attachment(const auto& visit) const;

  const GelIsland& island_;
  std::span<GelBody> gels_;
  Bodies& bodies_;
  /// Whether the pairs are iterated until all have converged.
  bool together_;
  std::vector<const GelIsland::Link*> to_relax_;
};

}  // namespace wobble::physics
