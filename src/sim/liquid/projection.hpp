// The pressure that keeps the liquid from flowing together, and the displacement that restores its volume.
#pragma once

#include "sim/liquid/coupling.hpp"
#include "sim/liquid/multigrid.hpp"

namespace wobble::physics::liquid {

/// Waves lose energy at the surface, which stands for all that a 2D grid cannot hold. The pressure there is that of the
/// height which it would reach in so many `steps`, at no more than this `speed`.
struct WaveDamping {
  float steps = 0;
  float speed = 0;
};

/// Sets the faces' pressure changes and displacements, and the solids' pressure impulses. `pressure` is the last
/// step's, and becomes this one's.
void project(Flow& flow, const Solids& solids, Coupling& coupling, const WaveDamping& damping, const Hierarchy& grids,
             Field& pressure, Team& team);

}  // namespace wobble::physics::liquid
