// When two colliders will touch, if both bodies fly on freely.
#pragma once

#include <optional>

#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// A first estimate, from the manifold's points on a straight course.
struct Approach {
  Approach(const ContactJacobian& jacobian, double slowest);

  /// From the Jacobian's time until the first point arrives faster than `slowest`, and its speed then.
  double delay = Aabb::endless;
  double speed = 0;
  int point = 0;
  /// There may be an impact in this tick, or a speculative constraint would take it for one.
  bool threatens = false;
};

/// The time within the tick, no earlier than the Jacobian's, at which the two meet faster than `slowest`. If the search
/// has to give up, it gives the time up to which they are known to stay apart.
std::optional<double> time_of_impact(const RigidState& state, ContactJacobian jacobian, double slowest);

/// After a tick in which constraints have pushed a body far, on a way that no impact could foresee: takes it back to
/// the first kinematic collider that its core met. It changes no other body.
void stop_at_scenery(RigidState& state, Slot slot);

}  // namespace wobble::physics
