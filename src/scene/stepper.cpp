#include "scene/stepper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "kinds/common/body_actor.hpp"

namespace wobble {
namespace {

Actors cloned(const Actors& actors) {
  Actors copy;
  copy.reserve(actors.size());
  for (const auto& actor : actors) copy.push_back(actor->clone());
  return copy;
}

}  // namespace

Stepper::Stepper(const Scene& scene, Events events)
    : scene_(&scene), events_(events), world_(scene.context.dimensions, scene.world.bounds.room) {
  world_.stream().lists_hits = events == Events::keep;
  Diagnostics diagnostics;
  for (const auto& [kind, spec] : scene.objects) {
    Spawn spawn{scene.context, world_, static_cast<ObjectId>(actors_.size()), scene.ids_by_name, *spec};
    if (spec->group != nullptr) spawn.group = static_cast<const BodyActor&>(*actors_[index_of(spec->group_id)]).body();
    auto& actor = actors_.emplace_back();
    // A mistake is told once, however many copies have it.
    if (diagnostics.is_muted(spec->place)) continue;
    if (!diagnostics.attempt(spec->place, [&] { actor = kind->spawn(*spec, spawn); })) diagnostics.mute(spec->place);
  }
  diagnostics.throw_if_any();
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    const ObjectSpec& spec = *scene.objects[i].spec;
    if (spec.visible && spec.trail && spec.trail->length > 0)
      trails_.emplace_back(spec, static_cast<ObjectId>(i), *actors_[i]);
  }
  try {
    diagnostics.attempt({}, [&] { advance_actors(); });
  } catch (const Diverged& diverged) {
    throw located(diverged);
  }
  diagnostics.throw_if_any();
  camera_ = CameraRig(scene, world_, actors_);
}

void Stepper::advance_actors() {
  const StepContext tick{seconds_at(world_.tick()), world_, actors_};
  world_.set_gravity(scene_->world.gravity->at(tick.time));
  if (has_reached(tick.time, first_due_)) {
    advance_all_due(tick);
  } else {
    for (const ObjectId id : busy_) actors_[index_of(id)]->advance(tick);
  }
  world_.detonate();
  camera_.advance(tick);
  for (Trail& trail : trails_) trail.advance(tick);
  if (events_ == Events::discard) world_.stream().events.clear();
}

void Stepper::advance_all_due(const StepContext& tick) {
  due_.resize(actors_.size(), tick.time);
  first_due_ = Aabb::endless;
  busy_.clear();
  for (const ObjectId id : scene_->stepping_order) {
    double& due = due_[index_of(id)];
    if (has_reached(tick.time, due)) {
      actors_[index_of(id)]->advance(tick);
      due = actors_[index_of(id)]->idle_until(tick.time);
    }
    if (has_reached(tick.time, due)) {
      busy_.push_back(id);
    } else {
      first_due_ = std::min(first_due_, due);
    }
  }
}

void Stepper::run_until(Tick tick) {
  try {
    while (world_.tick() < tick) {
      previous_.reset();
      world_.step();
      advance_actors();
    }
  } catch (const Diverged& diverged) {
    throw located(diverged);
  }
}

Error Stepper::located(const Diverged& diverged) const {
  const ObjectSpec& spec = scene_->spec(diverged.object());
  return {ExitCode::diverged, fmt::format("{}: the simulation of {} diverged at {:.3f} s: {}", spec.place.to_string(),
                                          quote(spec.name), seconds_at(world_.tick()), diverged.what())};
}

Snapshot Stepper::capture() const {
  return {.scene = scene_, .world = world_.capture(), .actors = cloned(actors_), .camera = camera_, .trails = trails_};
}

Snapshot Stepper::at(Rational clip_time) {
  // Where a ramp brings time to a stop, rounding might otherwise take it back by a hair.
  time_ = std::max(time_, scene_->simulated_time(clip_time));
  const double time = time_.to_double();
  const Rational ticks = time_ * ticks_per_second;
  const double share = (ticks - ticks.floor()).to_double();
  run_until(ticks.floor());

  Snapshot snapshot;
  if (share == 0) {
    snapshot = capture();
  } else {
    if (world_.tick() == ticks.floor()) {
      Snapshot earlier = capture();
      run_until(ticks.ceil());
      previous_ = std::move(earlier);
    }
    snapshot = {.scene = scene_,
                .world = previous_->world,
                .actors = cloned(previous_->actors),
                .camera = previous_->camera,
                .trails = previous_->trails};
    snapshot.camera.interpolate(camera_, share);
    for (std::size_t i = 0; i < trails_.size(); ++i) snapshot.trails[i].interpolate(trails_[i], share, time);
    world_.interpolate(snapshot.world, share, time);
    for (std::size_t i = 0; i < actors_.size(); ++i)
      snapshot.actors[i]->interpolate(*actors_[i], share, time, snapshot.world);
  }
  snapshot.clip_time = clip_time.to_double();
  snapshot.time = time;
  return snapshot;
}

std::vector<Event> Stepper::take_events() {
  std::vector<Event>& pending = world_.stream().events;
  std::ranges::sort(pending, {}, [](const Event& e) {
    return std::tie(e.time, e.objects, e.type, e.speed, e.position.x, e.position.y, e.position.z);
  });
  const auto future =
      std::ranges::partition_point(pending, [&](const Event& e) { return has_reached(time_.to_double(), e.time); });
  std::vector<Event> past(pending.begin(), future);
  pending.erase(pending.begin(), future);
  return past;
}

}  // namespace wobble
