// How joints come and go, and their part in the islands.
#pragma once

#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// Both ends of the definition are bodies that are not disabled.
void connect_joint(RigidState& state, JointId id, const JointDefinition& definition,
                   std::array<std::optional<double>, 2> sprung_masses);
/// Lists it in `ended_joints`, unless it was not connected.
void disconnect_joint(RigidState& state, JointId id, bool broke);
void adjust_joint(RigidState& state, JointId id, const JointSettings& settings);

/// Call these before and after a body changes its type.
void unlink_joints(RigidState& state, BodyId id);
void link_joints(RigidState& state, BodyId id);

/// Call it before a body takes this shape. Its anchors keep their places on it as it grows.
void stretch_anchors(RigidState& state, BodyId id, const Compound& next);

Joint::Solution solution_of(const RigidState& state, const Joint& joint);
JointState state_of(const RigidState& state, const Joint& joint);

/// Has a set's joints put in order again before its next tick, because they or their bodies have changed.
void drop_schedule(RigidState& state, SetId set);

/// Its two bodies, of which the second is dynamic if either is.
std::array<BodyId, 2> dynamic_last(const Bodies& bodies, const Joint& joint);

}  // namespace wobble::physics
