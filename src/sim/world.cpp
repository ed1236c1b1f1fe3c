#include "sim/world.hpp"

#include <utility>

namespace wobble {

BodyId World::add(BodyDefinition body) {
  bodies_.push_back(std::move(body));
  roles_.push_back(Role::absent);
  return static_cast<BodyId>(bodies_.size() - 1);
}

void World::step() {
  ++tick_;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    if (roles_[i] != Role::free) continue;
    BodyState& state = bodies_[i].state;
    const Vec3 before = state.position;
    state.position += (state.velocity + gravity_ * (tick_seconds / 2)) * tick_seconds;
    state.velocity += gravity_ * tick_seconds;
    state.angle += Angle{state.spin.z * tick_seconds};
    keep_in_bounds(bodies_[i], before);
  }
}

void World::keep_in_bounds(BodyDefinition& body, Vec3 before) {
  constexpr double slowest_bounce = 20;
  const auto* ball = std::get_if<BallShape>(&body.shape);
  const Area room = bounds_.grown(ball != nullptr ? -ball->radius : 0);
  BodyState& state = body.state;
  for (int axis = 0; axis < dimensions_; ++axis) {
    for (const double inwards : {1.0, -1.0}) {
      const double wall = inwards > 0 ? room.min[axis] : room.max[axis];
      if ((before[axis] - wall) * inwards < 0 || (state.position[axis] - wall) * inwards >= 0) continue;
      const double speed = std::abs(state.velocity[axis]);
      state.position[axis] = wall;
      state.velocity[axis] = speed > slowest_bounce ? inwards * speed * body.bounce : 0;
      if (speed <= slowest_bounce) continue;
      state.hit = {.time = seconds_at(tick_), .normal = {}, .speed = speed};
      state.hit.normal[axis] = inwards;
      events_.push_back({.time = state.hit.time,
                         .objects = {body.owner, ObjectId::none},
                         .position = state.position,
                         .speed = speed});
    }
  }
}

WorldState World::capture() const {
  WorldState state;
  state.bodies.reserve(bodies_.size());
  for (const BodyDefinition& body : bodies_) state.bodies.push_back(body.state);
  return state;
}

}  // namespace wobble
