// The constraint solver: substeps of soft, warm-started sequential impulses with a relax pass, as in Box2D's "Soft
// Step".
#pragma once

#include "base/team.hpp"
#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// Takes the bodies of an awake set through the tick. Returns false if any may have become too fast.
bool solve(SolverSet& set, int substeps, Bodies& bodies, Team& team);

}  // namespace wobble::physics
