#include "sim/dynamics/constraints/hinge_batch.hpp"

namespace wobble::physics {

bool Hinges2d::suits(const Bodies& bodies, const Joint& joint) {
  const JointSettings& settings = joint.settings;
  if (!bodies.flat || joint.type != JointType::hinge || settings.is_limited() || settings.is_driven() ||
      settings.break_force < Aabb::endless)
    return false;
  for (std::size_t end = 0; end < 2; ++end) {
    const Body& body = bodies[joint.bodies[end]];
    const double arm = length(joint.anchors[end] - body.shape.centre);
    if (!body.is_dynamic() || body.shape.colliders.empty() || arm > 256 || arm * arm > 100 * body.shape.gyration)
      return false;
  }
  return true;
}

void Hinges2d::prepare(std::size_t lane, const Bodies& bodies, const Joint& joint, double rate) {
  for (std::size_t end = 0; end < 2; ++end) {
    const Body& body = bodies[joint.bodies[end]];
    const MotionState& motion = bodies.motions[body.slot];
    (end == 0 ? header.first : header.second)[lane] = RowOffset::of(body.slot);
    inverse_radius[end][lane] = static_cast<float>(motion.inverse_radius);
    inverse_inertia[end][lane] = static_cast<float>(body.inverse_inertia * motion.radius);
    for (int axis = 0; axis < 2; ++axis)
      own_arm[end][axis][lane] = static_cast<float>((joint.anchors[end] - body.shape.centre)[axis]);
  }
  for (std::size_t axis = 0; axis < 2; ++axis)
    impulses[axis][lane] = static_cast<float>(-joint.solution.forces.locked[axis] / rate);
}

Joint::Solution Hinges2d::solution(std::size_t lane, double rate) const {
  // Adding 0 turns -0 into 0.
  const Vec2 force = Vec2{impulses[0][lane], impulses[1][lane]} * -rate + Vec2{};
  return {{{force.x, force.y}}, length(force), length(Vec2{now.error[0][lane], now.error[1][lane]})};
}

}  // namespace wobble::physics
