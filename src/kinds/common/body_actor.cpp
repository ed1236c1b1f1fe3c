#include "kinds/common/body_actor.hpp"

#include <utility>

#include "sim/extent.hpp"

namespace wobble {

BodyActor::BodyActor(const BodySpec& spec, const Spawn& spawn, Shape shape, bool shape_changes,
                     const Weighting& weighting)
    : spec_(&spec),
      dimensions_(spawn.context.dimensions),
      shape_changes_(shape_changes || spec.scale_changes()),
      mover_(spec.position, spawn) {
  BodyDefinition definition = spec.definition(spawn, scaled_shape(std::move(shape), spec.scale_at(0)));
  definition.ballast = weighting.ballast * spec.scale_at(spec.start);
  if (definition.mass) *definition.mass *= weighting.mass_share;
  body_ = spawn.world.add(definition);
}

bool BodyActor::is_dynamic(double time) const {
  return spec_->motion == Motion::dynamic && spec_->position.constant() && has_reached(time, spec_->start);
}

bool BodyActor::moves() const {
  return shape_changes_ || !spec_->position.constant() || !spec_->angle.constant() || spec_->velocity != Vec3{} ||
         spec_->angular_velocity != Angle{};
}

BodyState BodyActor::kinematic_state(double time) const {
  const bool falls = spec_->motion == Motion::dynamic && spec_->position.constant();
  const double age = falls ? 0 : std::max(time - spec_->start, 0.0);
  BodyState state{.position = mover_.local().position + spec_->velocity * age,
                  .velocity = mover_.local().velocity + spec_->velocity};
  spec_->turn_at(state, dimensions_, time, age);
  return state;
}

BodyState BodyActor::written_state(double time) const {
  BodyState state = kinematic_state(time);
  if (!spec_->position.constant()) state.position += spec_->position.at(time) - mover_.local().position;
  return state;
}

BodyState BodyActor::guided_state(double time) const {
  // What is dynamic only starts in its group, and takes none of the group's speed.
  return (is_dynamic(time) ? transform().at_rest() : transform()).to_world(kinematic_state(time));
}

bool BodyActor::takes_part(double time) const {
  return spec_->exists_at(time) && spec_->motion != Motion::none && !spec_->is_part;
}

void BodyActor::update_shape(const StepContext& tick) {
  if (!shape_changes_ || spec_->motion == Motion::none || spec_->is_part) return;
  const auto shape_then = [&](double time) { return scaled_shape_at(time); };
  tick.world.reshape(body_, shape_then(tick.time), next_shape(shape_then, tick.time, dimensions_));
}

void BodyActor::advance(const StepContext& tick) {
  World& world = tick.world;
  const double time = tick.time;
  if (!was_dynamic_ || spec_->goal) mover_.advance(tick);
  update_shape(tick);

  // On the tick that makes it dynamic it is placed one last time.
  const bool dynamic = is_dynamic(time);
  if (dynamic ? !was_dynamic_ : !is_placed_ || moves() || spec_->group_moves) {
    world.place(body_, guided_state(time));
  } else if (dynamic && !spec_->angle.constant()) {
    BodyState state = world.state(body_);
    spec_->turn_at(state, dimensions_, time, time - spec_->start);
    transform().at_rest().turn_to_world(state);
    world.place(body_, state);
  }
  was_dynamic_ = dynamic;
  is_placed_ = true;

  const BodyType type = !takes_part(time) ? BodyType::disabled : dynamic ? BodyType::dynamic : BodyType::kinematic;
  if (type != std::exchange(type_, type)) world.set_type(body_, type);
  if (spec_->goal && dynamic) world.set_goal(body_, spec_->goal_at(time, dimensions_, transform()));
}

void BodyActor::bind(const ObjectSpec& spec) {
  spec_ = &static_cast<const BodySpec&>(spec);
  mover_.bind(spec.position, spec);
}

void BodyActor::revise(const StepContext& tick) {
  is_placed_ = false;
  shape_changes_ = true;
  BodyActor::advance(tick);
  shape_changes_ = shape_changes() || spec_->scale_changes();
}

std::vector<JointEnd> BodyActor::free_parts() const {
  return type_ == BodyType::dynamic ? std::vector<JointEnd>{body_} : std::vector<JointEnd>();
}

double BodyActor::idle_until(double time) const {
  const bool is_keyed = shape_changes_ || !spec_->position.constant() || !spec_->angle.constant();
  const bool goal_moves = spec_->goal && (!spec_->goal->constant() || spec_->group_moves);
  return is_keyed || goal_moves || (spec_->motion != Motion::dynamic && (moves() || spec_->group_moves))
             ? time
             : spec_->next_change_of_existence(time);
}

Whereabouts BodyActor::whereabouts(const World& world) const {
  const BodyState state = world.state(body_);
  return {state.position, state.velocity};
}

Vec3 BodyActor::centre(const World& world) const {
  return spec_->has_position ? whereabouts(world).position : world.centre_of_mass(body_);
}

JointEnd BodyActor::joint_end(const StepContext& tick, Vec3 anchor) const {
  return spec_->is_part ? tick.actors[index_of(spec_->rigid_group_id)]->joint_end(tick, anchor) : body_;
}

void BodyActor::interpolate(const Actor& next, double share, double time, WorldState& world) {
  mover_.interpolate(static_cast<const BodyActor&>(next).mover_, share, time, world);
  // Exact even where a kick or a key falls between the ticks.
  if (!was_dynamic_) world[body_] = guided_state(time);
}

Readings BodyActor::read(const FrameContext& frame) const {
  const BodyState& state = frame.world[body_];
  Readings readings{{"position", state.position}, {"velocity", state.velocity}};
  if (dimensions_ == 2) {
    readings.push_back({"angle", state.angle.degrees});
  } else {
    readings.insert(readings.end(), {{"orientation", state.orientation}, {"angular_velocity", state.spin}});
  }
  return readings;
}

void BodyActor::hash(const FrameContext& frame, Hash& hash) const { frame.world.hash_bodies(body_, 1, hash); }

void BodyActor::draw_debug(const FrameContext& frame, const Overlay& overlay) const {
  if (spec_->motion == Motion::none) return;
  const BodyState& state = frame.world[body_];
  overlay.body(extent_of(scaled_shape_at(frame.time), state, dimensions_), state.position, state.velocity);
}

Affine BodyActor::placement(const FrameContext& frame) const {
  const BodyState& state = frame.world[body_];
  return Affine::translation(state.position.xy()) * Affine::rotation(state.angle) *
         Affine::scaling(spec_->scale_at(frame.time));
}

}  // namespace wobble
