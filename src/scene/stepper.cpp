#include "scene/stepper.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/checkpoints/motion_key.hpp"

namespace wobble {
namespace {

bool waits_for_hits(const Rule& rule) {
  const auto* trigger = std::get_if<EventTrigger>(&rule.when);
  return trigger != nullptr && trigger->type == Event::Type::hit;
}

bool leaves_trail(const ObjectSpec& spec) {
  return spec.visible && spec.trail && spec.trail->length > 0 && !spec.is_dormant;
}

}  // namespace

Stepper::Stepper(const Scene& scene, Events events, Cues cues, CheckpointStore* checkpoints)
    : scene_(&scene),
      wants_events_(events),
      wants_cues_(cues),
      world_(scene.context.dimensions, scene.world.bounds.room),
      population_(scene, world_),
      rules_(scene) {
  if (checkpoints != nullptr) log_ = Log{std::vector<Event>()};
  choose_whether_hits_are_listed();
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const auto id = static_cast<ObjectId>(i);
    if (leaves_trail(scene.spec(id))) trails_.emplace_back(id, population_.actor(id));
  }
  Diagnostics diagnostics;
  simulate([&] { diagnostics.attempt({}, [&] { advance_actors(); }); });
  diagnostics.throw_if_any();
  camera_ = CameraRig(scene, world_, population_.actors());
  if (scene.has_live_values) check_live_values();
  if (const auto key = checkpoints != nullptr ? motion_key(scene, camera_) : std::nullopt)
    checkpointer_.emplace(*checkpoints, *key);
  run_until(0);
}

void Stepper::choose_whether_hits_are_listed() {
  world_.stream().lists_hits =
      wants_events_ == Events::keep || (log_ && log_->events) || std::ranges::any_of(scene_->rules, waits_for_hits);
}

void Stepper::check_live_values() {
  rules_.check(population_, step_context());
  const Snapshot first = capture();
  Diagnostics diagnostics;
  for (const auto& actor : first.actors) diagnostics.attempt({}, [&] { actor->check(first.frame_context()); });
  diagnostics.throw_if_any();
}

void Stepper::run_until(Tick tick) {
  const bool needs_events = wants_events_ == Events::keep;
  if (checkpointer_ && (log_->events || !needs_events))
    checkpointer_->set_out(world_.tick(), tick, needs_events, [&](std::string_view bytes) { return load(bytes); });
  while (world_.tick() <= tick) {
    simulate([&] { run_rules(); });
    if (checkpointer_) checkpointer_->pass(world_.tick(), log_->events.has_value(), [&] { return save(); });
    if (world_.tick() == tick) return;
    simulate([&] { step(); });
  }
}

void Stepper::step() {
  world_.step();
  advance_actors();
  is_finished_ = false;
}

void Stepper::advance_actors() {
  const StepContext tick = step_context();
  world_.set_gravity(rules_.surroundings()->world.gravity->at(tick.time));
  population_.advance(tick);
  world_.detonate();
  camera_.advance(tick);
  for (Trail& trail : trails_) trail.advance(tick);
  list_new_events();
}

void Stepper::run_rules() {
  if (std::exchange(is_finished_, true)) return;
  previous_.reset();
  listed_ = 0;
  if (scene_->rules.empty()) return world_.stream().events.clear();

  const StepContext tick = step_context();
  if (rules_.run(std::exchange(world_.stream().events, {}), population_, camera_, tick)) {
    world_.set_gravity(rules_.surroundings()->world.gravity->at(tick.time));
    world_.detonate();
    camera_.go_by(rules_.surroundings());
    camera_.advance(tick);
    list_new_events();
    const std::vector<Cue> played = rules_.take_cues();
    if (wants_cues_ == Cues::keep) cues_.insert(cues_.end(), played.begin(), played.end());
    if (log_) log_->cues.insert(log_->cues.end(), played.begin(), played.end());
  }
  update_trails(tick);
}

void Stepper::update_trails(const StepContext& tick) {
  std::erase_if(trails_, [&](const Trail& trail) {
    const ObjectSpec& spec = population_.spec(trail.object());
    return tick.time > spec.end + spec.trail->length;
  });
  for (const ObjectId id : population_.take_newcomers()) {
    if (!leaves_trail(population_.spec(id))) continue;
    auto place = std::ranges::lower_bound(trails_, id, {}, &Trail::object);
    if (place != trails_.end() && place->object() == id) place = trails_.erase(place);
    trails_.emplace(place, id, population_.actor(id))->advance(tick);
  }
}

void Stepper::list_new_events() {
  const std::span<const Event> fresh = std::span(world_.stream().events).subspan(listed_);
  if (wants_events_ == Events::keep) events_.insert(events_.end(), fresh.begin(), fresh.end());
  listed_ += fresh.size();
  if (!log_ || !log_->events) return;
  log_->events->insert(log_->events->end(), fresh.begin(), fresh.end());
  // A run that does not need them keeps them only while they cost next to nothing.
  if (log_->events->size() <= (wants_events_ == Events::keep ? 4'000'000 : 100'000)) return;
  log_->events.reset();
  choose_whether_hits_are_listed();
}

std::string Stepper::save() const {
  WOBBLE_ASSERT(is_finished_);
  ArchiveWriter archive;
  archive.write(world_.tick());
  population_.save(archive);
  world_.save(archive);
  rules_.save(archive);
  camera_.save(archive);
  archive.write(std::tie(trails_, listed_, log_));
  return std::move(archive.bytes);
}

bool Stepper::load(std::string_view bytes) {
  Stepper later = *this;
  try {
    ArchiveReader archive(bytes);
    later.read(archive);
  } catch (const Error&) {
    return false;
  }
  *this = std::move(later);
  return true;
}

void Stepper::read(ArchiveReader& archive) {
  Tick tick = 0;
  archive.read(tick);
  population_.load(archive, world_, seconds_at(tick));
  world_.load(archive);
  rules_.load(archive);
  camera_.go_by(rules_.surroundings());
  camera_.load(archive, step_context());
  std::optional<Log> log;
  auto rest = std::tie(trails_, listed_, log);
  archive.read(rest);
  archive.expect_end();
  is_finished_ = true;
  previous_.reset();

  if (log_ && log) {
    const auto append_missed = [](auto& untaken, const auto& earlier, const auto& all) {
      untaken.insert(untaken.end(), all.begin() + std::ssize(earlier), all.end());
    };
    if (wants_events_ == Events::keep) append_missed(events_, *log_->events, *log->events);
    if (wants_cues_ == Cues::keep) append_missed(cues_, log_->cues, log->cues);
    log_ = std::move(log);
  }
  choose_whether_hits_are_listed();
}

void Stepper::simulate(FunctionRef<void()> work) {
  try {
    checkpointer_ ? checkpointer_->count_work(work) : work();
  } catch (const Diverged& diverged) {
    const ObjectSpec& spec = population_.spec(diverged.object());
    throw Error(ExitCode::diverged,
                fmt::format("{}: the simulation of {} diverged at {:.3f} s: {}", spec.place.to_string(),
                            quote(spec.name), seconds_at(world_.tick()), diverged.what()));
  }
}

Snapshot Stepper::capture() const {
  Snapshot snapshot;
  snapshot.scene = scene_;
  snapshot.surroundings = rules_.surroundings();
  snapshot.world = world_.capture();
  snapshot.actors = population_.actors();
  snapshot.camera = camera_;
  snapshot.trails = trails_;
  snapshot.counters = rules_.state().counters;
  snapshot.firings = rules_.state().firings;
  return snapshot;
}

void Stepper::run_to(Rational clip_time) {
  // Where a ramp brings time to a stop, rounding might otherwise take it back by a hair.
  time_ = std::max(time_, scene_->simulated_time(clip_time));
  run_until((time_ * ticks_per_second).floor());
}

Snapshot Stepper::at(Rational clip_time) {
  run_to(clip_time);
  const double time = time_.to_double();
  const Rational ticks = time_ * ticks_per_second;
  const double share = (ticks - ticks.floor()).to_double();

  if (share > 0 && world_.tick() == ticks.floor()) {
    Snapshot earlier = capture();
    simulate([&] { step(); });
    previous_ = std::move(earlier);
  }
  Snapshot snapshot = share == 0 ? capture() : *previous_;
  if (share > 0) {
    snapshot.camera.interpolate(camera_, share);
    for (std::size_t i = 0; i < trails_.size(); ++i) snapshot.trails[i].interpolate(trails_[i], share, time);
    world_.interpolate(snapshot.world, share, time);
    for (std::size_t i = 0; i < snapshot.actors.size(); ++i)
      snapshot.actors[i]->interpolate(*population_.actors()[i], share, time, snapshot.world);
  }
  snapshot.clip_time = clip_time.to_double();
  snapshot.time = time;
  return snapshot;
}

std::vector<Event> Stepper::take_events() {
  sort_by_time(events_);
  const auto future =
      std::ranges::partition_point(events_, [&](const Event& e) { return has_reached(time_.to_double(), e.time); });
  std::vector<Event> past(events_.begin(), future);
  events_.erase(events_.begin(), future);
  return past;
}

}  // namespace wobble
