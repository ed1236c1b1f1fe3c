#include "sim/body_goals.hpp"

#include "base/time.hpp"

namespace wobble::physics {

void BodyGoals::set(BodyId id, const Goal& goal, RigidWorld& rigid) {
  const auto known = goals_.find(id);
  if (known == goals_.end() ? goal.strength == 0 : known->second == goal) return;
  if (goal.strength > 0) {
    goals_[id] = goal;
  } else {
    goals_.erase(known);
  }
  if (rigid.bodies()[id].is_dynamic()) rigid.wake(id);
}

void BodyGoals::apply(RigidWorld& rigid) {
  const Bodies& bodies = rigid.bodies();
  for (const auto& [id, goal] : goals_) {
    const Body& body = bodies[id];
    if (!body.is_dynamic() || body.set == SetId::asleep) continue;
    const MotionState& motion = bodies.motion(id);
    const Vec3 arm = Pose::of(goal.state, bodies.flat).vector_to_world(body.shape.centre);
    const Twist wanted{goal.state.velocity, goal.state.spin * (pi / 180)};
    const Vec3 pull =
        goal.acceleration(motion.position - (goal.state.position + arm), motion.twist.velocity - wanted.at(arm));
    const Vec3 turn = bodies.flat
                          ? Vec3{0, 0, Angle{std::remainder((motion.angle - goal.state.angle).degrees, 360)}.radians()}
                          : (bodies.orientation(body) * goal.state.orientation.inverse()).radians();
    const Vec3 twirl = body.fixed_spin ? Vec3{} : goal.acceleration(turn, motion.twist.spin - wanted.spin);

    replaced_.emplace_back(id, motion.acceleration);
    if (!rigid.set_acceleration(body.slot, motion.acceleration * (1 - goal.strength) + pull, twirl * tick_seconds))
      rigid.disturb(id);
  }
}

void BodyGoals::withdraw(RigidWorld& rigid) {
  // The next `apply` disturbs it if need be.
  for (const auto& [id, acceleration] : std::exchange(replaced_, {}))
    std::ignore = rigid.set_acceleration(rigid.bodies()[id].slot, acceleration);
}

}  // namespace wobble::physics
