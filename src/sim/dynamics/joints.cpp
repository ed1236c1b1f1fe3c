#include "sim/dynamics/joints.hpp"

#include <algorithm>

#include "base/time.hpp"
#include "sim/dynamics/islands.hpp"

namespace wobble::physics {
namespace {

SetId set_of_joint(const RigidState& state, const Joint& joint) {
  return state.bodies[dynamic_last(state.bodies, joint)[1]].set;
}

void link_joint(RigidState& state, Joint& joint) {
  const std::array<BodyId, 2> ends = dynamic_last(state.bodies, joint);
  if (joint.linked || !state.bodies[ends[1]].is_dynamic()) return;
  link(state, ends);
  give_substeps_for_joints(state, ends[1]);
  joint.linked = true;
  drop_schedule(state, set_of_joint(state, joint));
}

void unlink_joint(RigidState& state, Joint& joint) {
  if (!joint.linked) return;
  unlink(state, dynamic_last(state.bodies, joint));
  drop_schedule(state, set_of_joint(state, joint));
  joint.linked = false;
  joint.solution = {};
}

}  // namespace

std::array<BodyId, 2> dynamic_last(const Bodies& bodies, const Joint& joint) {
  return bodies[joint.bodies[1]].is_dynamic() ? joint.bodies : std::array{joint.bodies[1], joint.bodies[0]};
}

void connect_joint(RigidState& state, JointId id, const JointDefinition& definition,
                   std::array<std::optional<double>, 2> sprung_masses) {
  Bodies& bodies = state.bodies;
  Joint& joint = state[id];
  WOBBLE_ASSERT(!joint.connected && definition.ends[0] != definition.ends[1]);
  joint = {.type = definition.type, .sprung_masses = sprung_masses, .settings = definition.settings, .connected = true};
  std::array<Rotation, 2> to_own;
  for (std::size_t end = 0; end < 2; ++end) {
    joint.bodies[end] = std::get<BodyId>(definition.ends[end]);
    Body& body = bodies[joint.bodies[end]];
    WOBBLE_ASSERT(body.type != BodyType::disabled);
    body.joints.insert(std::ranges::lower_bound(body.joints, id), id);
    to_own[end] = bodies.orientation(body).inverse();
    joint.anchors[end] =
        body.shape.centre + to_own[end] * (definition.anchors[end] - bodies.motions[body.slot].position);
  }
  joint.axis = to_own[1] * definition.axis;
  joint.across = to_own[1] * square_to(definition.axis);
  joint.reference = to_own[0] * to_own[1].inverse();
  if (bodies.flat) joint.angle = bodies.motion(joint.bodies[0]).angle - bodies.motion(joint.bodies[1]).angle;
  link_joint(state, joint);
}

void disconnect_joint(RigidState& state, JointId id, bool broke) {
  Joint& joint = state[id];
  if (!std::exchange(joint.connected, false)) return;
  unlink_joint(state, joint);
  for (const BodyId body : joint.bodies) std::erase(state.bodies[body].joints, id);
  state.ended_joints.push_back({id, broke});
}

void adjust_joint(RigidState& state, JointId id, const JointSettings& settings) {
  Joint& joint = state[id];
  if (settings == std::exchange(joint.settings, settings) || !joint.linked) return;
  wake(state, dynamic_last(state.bodies, joint)[1]);
  if (joint.lane.has_value() != Hinges2d::suits(state.bodies, joint)) drop_schedule(state, set_of_joint(state, joint));
}

void unlink_joints(RigidState& state, BodyId id) {
  for (const JointId joint : state.bodies[id].joints) unlink_joint(state, state[joint]);
}

void link_joints(RigidState& state, BodyId id) {
  for (const JointId joint : std::vector(state.bodies[id].joints)) {
    if (state.bodies[id].type == BodyType::disabled) {
      disconnect_joint(state, joint, false);
    } else {
      link_joint(state, state[joint]);
    }
  }
}

void stretch_anchors(RigidState& state, BodyId id, const Compound& next) {
  const Body& body = state.bodies[id];
  if (body.joints.empty()) return;
  if (body.is_dynamic()) drop_schedule(state, body.set);
  const auto extent_of = [](const Compound& shape) {
    Aabb extent;
    for (const Collider& collider : shape.colliders) extent.include(aabb_of(collider, {shape.centre}));
    return extent;
  };
  const Aabb before = extent_of(body.shape);
  const Aabb after = extent_of(next);
  Vec3 growth;
  for (int axis = 0; axis < state.bodies.dimensions(); ++axis)
    growth[axis] = before.size()[axis] > 0 ? after.size()[axis] / before.size()[axis] - 1 : 0;
  // A compound's extent also changes when one of its parts moves, which says nothing of the others.
  if (next.colliders.size() > 1 && std::abs(growth.x - growth.y) > 1e-9) return;
  for (const JointId joint : body.joints) {
    Vec3& anchor = state[joint].anchors[state[joint].bodies[0] == id ? 0 : 1];
    for (int axis = 0; axis < 3; ++axis)
      anchor[axis] += std::clamp(anchor[axis], before.min[axis], before.max[axis]) * growth[axis];
  }
}

Joint::Solution solution_of(const RigidState& state, const Joint& joint) {
  if (!joint.lane) return joint.solution;
  const JointSchedule& schedule = state.sets[index_of(set_of_joint(state, joint))].joints;
  const auto [colour, index] = *joint.lane;
  return schedule.colours[colour].hinges.batch_of(index).solution(index % batch_width,
                                                                  ticks_per_second * schedule.substeps);
}

JointState state_of(const RigidState& state, const Joint& joint) {
  if (joint.bodies[0] == joint.bodies[1]) return {};  // it has never been connected
  const JointJacobian jacobian(state.bodies, joint);
  return {joint.connected, jacobian.anchors(), jacobian.coordinate(), solution_of(state, joint).load};
}

void drop_schedule(RigidState& state, SetId set) {
  JointSchedule& schedule = state[set].joints;
  for (const JointColour& colour : schedule.colours) {
    for (std::size_t i = 0; i < colour.hinge_ids.size(); ++i) {
      Joint& joint = state[colour.hinge_ids[i]];
      joint.solution = colour.hinges.batch_of(i).solution(i % batch_width, ticks_per_second * schedule.substeps);
      joint.lane.reset();
    }
  }
  schedule = {.is_stale = true};
}

}  // namespace wobble::physics
