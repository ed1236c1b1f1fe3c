#include "kinds/common/mover.hpp"

namespace wobble {

Mover::Mover(const Route& route, const Spawn& spawn) : route_(&route), now_{route.at(0), {}} {
  if (const auto* follow = route.as<FollowRoute>()) {
    leader_ = spawn.ids_by_name.at(follow->leader);
    if (follow->lag > 0) share_kept_ = exponential(-tick_seconds / follow->lag);
  }
}

void Mover::advance(const StepContext& tick) {
  Whereabouts goal{route_->at(tick.time), route_->velocity_at(tick.time)};
  if (leader_ != ObjectId::none) {
    const Whereabouts leader = tick.whereabouts(leader_);
    goal = {goal.position + leader.position, goal.velocity + leader.velocity};
  }
  if (share_kept_ > 0) {
    goal.position = tick.time == 0 ? goal.position : mix(goal.position, now_.position, share_kept_);
    goal.velocity = tick.time == 0 ? Vec3{} : (goal.position - now_.position) * ticks_per_second;
  }
  now_ = goal;
}

void Mover::interpolate(const Mover& next, double share, double time) {
  if (leader_ == ObjectId::none) {
    now_ = {route_->at(time), route_->velocity_at(time)};
  } else {
    now_ = {mix(now_.position, next.now_.position, share), mix(now_.velocity, next.now_.velocity, share)};
  }
}

}  // namespace wobble
