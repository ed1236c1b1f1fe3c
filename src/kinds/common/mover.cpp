#include "kinds/common/mover.hpp"

#include "anim/rate.hpp"

namespace wobble {

Mover::Mover(const Route& route, const Spawn& spawn)
    : route_(&route), owner_(&spawn.spec), group_(spawn.group), flat_(spawn.context.flat()), now_{route.at(0), {}} {
  if (group_ || owner_->offset != Vec3{}) transform_ = Transform({.position = owner_->offset}, flat_);
  if (const auto* follow = route.as<FollowRoute>()) {
    leader_ = spawn.ids_by_name.at(follow->leader);
    if (follow->lag > 0) share_kept_ = exponential(-tick_seconds / follow->lag);
  }
}

void Mover::follow_group(const BodyState& group, double time) {
  const ObjectSpec& spec = *owner_->group;
  // A jump is told by its size in pixels, so this is the place of a point 100 px out.
  const auto reach = [&](double when) { return Vec2{100 * spec.scale_at(when)}; };
  const double growth = spec.scale_changes() ? rate_over_tick(reach, time).x / 100 : 0;
  *transform_ = Transform(group, flat_, spec.scale_at(time), growth).shifted(owner_->offset);
}

void Mover::bind(const Route& route, const ObjectSpec& owner) {
  route_ = &route;
  owner_ = &owner;
  knows_transform_ = false;
}

void Mover::advance(const StepContext& tick) {
  const Tick last = std::exchange(tick_, tick.world.tick());
  const bool knew_transform = std::exchange(knows_transform_, true);
  if (group_ && (owner_->group_moves || !knew_transform)) follow_group(tick.world.state(*group_), tick.time);
  if (!group_ && !knew_transform && (transform_ || owner_->offset != Vec3{}))
    transform_ = Transform({.position = owner_->offset}, flat_);
  if (share_kept_ > 0 && last == tick_) return;

  Whereabouts goal{route_->at(tick.time), route_->velocity_at(tick.time)};
  if (leader_ != ObjectId::none) {
    const Whereabouts leader = tick.whereabouts(leader_);
    if (transform_) {
      goal = {transform_->vector_to_world(goal.position + owner_->offset), transform_->vector_to_world(goal.velocity)};
    }
    goal = {goal.position + leader.position, goal.velocity + leader.velocity};
  }
  if (share_kept_ > 0) {
    goal.position = last < 0 ? goal.position : mix(goal.position, now_.position, share_kept_);
    goal.velocity = last < 0 ? Vec3{} : (goal.position - now_.position) * ticks_per_second;
  }
  now_ = goal;
}

void Mover::interpolate(const Mover& next, double share, double time, const WorldState& world) {
  if (group_ && owner_->group_moves) follow_group(world[*group_], time);
  if (leader_ == ObjectId::none) {
    now_ = {route_->at(time), route_->velocity_at(time)};
  } else {
    now_ = {mix(now_.position, next.now_.position, share), mix(now_.velocity, next.now_.velocity, share)};
  }
}

}  // namespace wobble
