#pragma once

#include "base/team.hpp"
#include "sim/dynamics/constraints/kernels.hpp"
#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// The joints' part in one tick of a solver set. It changes nothing outside that set.
class JointSolver {
 public:
  JointSolver(SolverSet& set, RigidState& state, Team& team);

  void solve(const Pass& pass);
  /// Keeps the solutions, and lists the joints that have broken in the set.
  void finish();

 private:
  /// A joint that is in no batch.
  struct Single {
    JointId id;
    JointJacobian jacobian;
    double linear_impulses = 0;
  };

  void solve_single(Single& single, const Pass& pass) const;

  SolverSet& set_;
  JointSchedule& schedule_;
  RigidState& state_;
  Team& team_;
  double seconds_;
  /// By colour.
  std::vector<Single> singles_;
};

}  // namespace wobble::physics
