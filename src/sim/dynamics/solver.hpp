// The constraint solver: substeps of soft, warm-started sequential impulses with a relax pass, as in Box2D's "Soft
// Step".
#pragma once

#include "base/team.hpp"
#include "sim/dynamics/constraints/kernels.hpp"
#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// Points that are no rigid bodies, and their constraints. They take each stage of a substep with the bodies of a set.
class SoftBodies {
 public:
  virtual void integrate_velocities(double seconds) = 0;
  virtual void solve(Phase phase, double seconds) = 0;
  virtual void integrate_positions(double seconds) = 0;

 protected:
  ~SoftBodies() = default;
};

/// Takes an awake set through the tick. `soft` may be null. Throws Diverged.
void solve(SolverSet& set, RigidState& state, Team& team, SoftBodies* soft);

}  // namespace wobble::physics
