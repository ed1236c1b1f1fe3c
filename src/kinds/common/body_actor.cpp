#include "kinds/common/body_actor.hpp"

#include <utility>

#include "sim/extent.hpp"

namespace wobble {

BodyActor::BodyActor(const BodySpec& spec, const Spawn& spawn, Shape shape, bool shape_changes)
    : spec_(&spec),
      dimensions_(spawn.context.dimensions),
      shape_changes_(shape_changes),
      mover_(spec.position, spawn),
      body_(spawn.world.add(spec.definition(spawn, std::move(shape), shape_changes))) {}

bool BodyActor::is_free(double time) const {
  return spec_->motion == Motion::dynamic && spec_->position.constant() && has_reached(time, spec_->start);
}

bool BodyActor::moves() const {
  return shape_changes_ || !spec_->position.constant() || !spec_->angle.constant() || spec_->velocity != Vec3{} ||
         spec_->angular_velocity != Angle{};
}

BodyState BodyActor::driven_state(double time) const {
  const bool falls = spec_->motion == Motion::dynamic && spec_->position.constant();
  const double age = falls ? 0 : std::max(time - spec_->start, 0.0);
  BodyState state{.position = mover_.whereabouts().position + spec_->velocity * age,
                  .velocity = mover_.whereabouts().velocity + spec_->velocity};
  spec_->turn_at(state, dimensions_, time, age);
  return state;
}

void BodyActor::advance(const StepContext& tick) {
  World& world = tick.world;
  const double time = tick.time;
  mover_.advance(tick);
  if (shape_changes_ && spec_->motion != Motion::none) {
    world.reshape(body_, shape_at(time), next_shape([&](double t) { return shape_at(t); }, time, dimensions_));
  }

  // On the tick that sets it free it is placed one last time.
  const bool free = is_free(time);
  if (free ? !was_free_ : time == 0 || moves()) {
    world.place(body_, driven_state(time));
  } else if (free && !spec_->angle.constant()) {
    BodyState state = world.state(body_);
    spec_->turn_at(state, dimensions_, time, time - spec_->start);
    world.place(body_, state);
  }
  was_free_ = free;

  const bool takes_part = spec_->exists_at(time) && spec_->motion != Motion::none;
  const BodyType type = !takes_part ? BodyType::disabled : free ? BodyType::dynamic : BodyType::kinematic;
  if (type != std::exchange(type_, type)) world.set_type(body_, type);
}

Whereabouts BodyActor::whereabouts(const World& world) const {
  const BodyState state = world.state(body_);
  return {state.position, state.velocity};
}

void BodyActor::interpolate(const Actor& next, double share, double time, WorldState& world) {
  mover_.interpolate(static_cast<const BodyActor&>(next).mover_, share, time);
  // Exact even where a kick or a key falls between the ticks.
  if (!was_free_) world[body_] = driven_state(time);
}

Readings BodyActor::read(const FrameContext& frame) const {
  const BodyState& state = frame.world[body_];
  Readings readings{{"position", state.position}, {"velocity", state.velocity}};
  if (dimensions_ == 2) readings.push_back({"angle", state.angle.degrees});
  return readings;
}

void BodyActor::hash(const FrameContext& frame, Hash& hash) const { hash.add(frame.world[body_]); }

void BodyActor::draw_debug(const FrameContext& frame, const Overlay& overlay) const {
  if (spec_->motion == Motion::none) return;
  const BodyState& state = frame.world[body_];
  overlay.body(extent_of(shape_at(frame.time), state, dimensions_), state.position, state.velocity);
}

Affine BodyActor::placement(const FrameContext& frame) const {
  const BodyState& state = frame.world[body_];
  return Affine::translation(state.position.xy()) * Affine::rotation(state.angle);
}

}  // namespace wobble
