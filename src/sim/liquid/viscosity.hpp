#pragma once

#include "sim/liquid/coupling.hpp"
#include "sim/liquid/multigrid.hpp"

namespace wobble::physics::liquid {

/// Diffuses each component of the velocity implicitly, with no slip at solids, and gives those their drag.
void apply_viscosity(Flow& flow, const Solids& solids, Coupling& coupling, const Hierarchy& grids, Team& team);

}  // namespace wobble::physics::liquid
