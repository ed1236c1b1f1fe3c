#pragma once

#include <map>

#include "sim/dynamics/rigid_world.hpp"
#include "sim/goal.hpp"

namespace wobble::physics {

/// The goals of rigid bodies. They act as accelerations, so a body that has arrived is at rest, and sleeps.
class BodyGoals {
 public:
  void set(BodyId id, const Goal& goal, RigidWorld& rigid);

  /// Call it once the bodies have their accelerations for the tick, and `withdraw` once they have been solved.
  void apply(RigidWorld& rigid);
  void withdraw(RigidWorld& rigid);

  static auto members(auto& self) { return std::tie(self.goals_, self.replaced_); }

 private:
  std::map<BodyId, Goal> goals_;
  std::vector<std::pair<BodyId, Vec3>> replaced_;
};

}  // namespace wobble::physics
