#include "scene/rules/changes.hpp"

#include <algorithm>

#include "kinds/common/body_spec.hpp"
#include "scene/scene_fields.hpp"

namespace wobble {
namespace {

/// Where a key stands when an action comes to change it.
struct Standing {
  Quantity value;
  /// The last change that a rule has made to it, if any.
  const Tween* last = nullptr;
  Range range;
  int components = 1;
};

/// What is added during another change goes on top of that one's goal, so that quick additions lose nothing.
Tween tween_for(const ChangeAction& action, const Value& value, const Standing& key, double now) {
  const bool is_under_way = key.last != nullptr && !key.last->is_over(now);
  const Quantity goal = action.adds ? sum_of(is_under_way ? key.last->to : key.value, value, key.components)
                                    : quantity_from(value, key.value, key.components);
  return {key.value, clamped(goal, key.range), now, action.over, action.ease};
}

/// For how long a body that the world does not move has had its `velocity` and `angular_velocity`.
double gliding_age(const BodySpec& body, double now) {
  return body.is_dormant || (body.is_pushed() && !body.is_pinned) ? 0 : std::max(now - body.start, 0.0);
}

void change_key(const ChangeAction& action, const Value& value, Subject subject, RuleContext& context) {
  Population& population = context.population;
  const std::string& key = action.target.key;
  const double now = context.tick.time;
  const Kind& kind = population.kind(subject.object);
  const std::shared_ptr<ObjectSpec> spec = population.copy_of_spec(subject);
  const std::optional<Keyed> keyed = kind.find_keyed(*spec, {key, now});
  if (!keyed) return;

  const Revision* const revision = population.revision(subject);
  Standing standing{quantity_at(*keyed, now), revision != nullptr ? revision->changes.find(key) : nullptr, keyed->range,
                    spec->components(context.scene.context)};
  // From here on the key alone says where it is and how it is turned, but for its rates.
  const auto* const body = kind.has_body ? static_cast<const BodySpec*>(spec.get()) : nullptr;
  const Vec3 glided = body != nullptr ? body->velocity * gliding_age(*body, now) : Vec3{};
  const Angle spun = body != nullptr ? body->angular_velocity * gliding_age(*body, now) : Angle{};
  if (key == "position") std::get<Vec3>(standing.value) += spec->offset + glided;
  if (key == "angle" && body != nullptr) std::get<Angle>(standing.value) += body->angle_offset + spun;

  Tween tween = tween_for(action, value, standing, now);
  // A body that waits to be set free must not be taken for one that is animated.
  const bool awaits_freedom =
      body != nullptr && body->is_pushed() && !body->is_pinned && (key == "position" || key == "angle");
  if (keyed->is_new || (awaits_freedom && !spec->exists_at(now))) tween.duration = 0;
  population.revise(subject, context.tick, [&](Revision& revised) {
    revised.changes.put(key, tween);
    if (key == "position") revised.drift = -glided;
    if (key == "angle") revised.turn = -spun;
    if (tween.duration == 0) ++revised.jumps;
  });
}

/// The motion of one subject, as vectors and angles that can be read and written.
class Motions {
 public:
  Motions(Subject subject, RuleContext& context)
      : subject_(subject),
        context_(context),
        world_(context.tick.world),
        spec_(static_cast<const BodySpec&>(context.population.spec(subject))),
        free_(free_parts_of(subject, context.population, context.tick.time)) {}

  Quantity get(Drive::Key key) const {
    using enum Drive::Key;
    if (free_.empty()) return key == velocity ? Quantity(spec_.velocity) : Quantity(spec_.angular_velocity);
    if (key == position) return context_.position_of(subject_);
    if (key == velocity) return context_.velocity_of(subject_);
    const auto* body = std::get_if<BodyId>(&free_.front());
    const BodyState state = body != nullptr ? world_.state(*body) : BodyState{};
    if (key == angle) return state.angle;
    return Angle{context_.scene.context.flat() ? state.spin.z : -dot(state.spin, spec_.axis)};
  }

  void set(Drive::Key key, const Quantity& value) const {
    using enum Drive::Key;
    if (free_.empty()) return set_rate(value);
    if (key == position || key == velocity) {
      const Vec3 change = std::get<Vec3>(value) - std::get<Vec3>(get(key));
      return nudge(free_, key == position ? change : Vec3{}, key == velocity ? change : Vec3{}, world_);
    }
    for (const JointEnd& part : free_) {
      const auto* body = std::get_if<BodyId>(&part);
      if (body == nullptr) continue;
      BodyState state = world_.state(*body);
      const Vec3 axis = context_.scene.context.flat() ? Vec3{0, 0, 1} : -spec_.axis;
      state.angle = std::get<Angle>(value);
      key == angle ? world_.place(*body, state)
                   : world_.nudge(*body, {}, {}, axis * std::get<Angle>(value).degrees - state.spin);
    }
  }

  /// Whether the key is the world's or a rate. Otherwise it is one that takes keys.
  bool holds(Drive::Key key) const {
    if (key == Drive::Key::velocity || key == Drive::Key::angular_velocity)
      return !free_.empty() || !subject_.is_member();
    return !free_.empty() && !spec_.is_pinned && (key == Drive::Key::position || spec_.angle.constant());
  }

 private:
  /// It goes on from where it is.
  void set_rate(const Quantity& rate) const {
    const double now = context_.tick.time;
    const double age = gliding_age(spec_, now);
    const auto* velocity = std::get_if<Vec3>(&rate);
    const Vec3 drift = velocity != nullptr ? (spec_.velocity - *velocity) * age : Vec3{};
    const Angle turn = velocity != nullptr ? Angle{} : (spec_.angular_velocity - std::get<Angle>(rate)) * age;
    context_.population.revise(subject_, context_.tick, [&](Revision& revised) {
      revised.changes.put(velocity != nullptr ? "velocity" : "angular_velocity", {rate, rate, now});
      revised.drift += drift;
      revised.turn += turn;
    });
  }

  Subject subject_;
  RuleContext& context_;
  World& world_;
  const BodySpec& spec_;
  std::vector<JointEnd> free_;
};

/// `base` + (`to` - `from`) x `times`, of vectors or of angles.
Quantity plus_difference(const Quantity& base, const Quantity& from, const Quantity& to, double times) {
  if (const auto* vector = std::get_if<Vec3>(&base))
    return *vector + (std::get<Vec3>(to) - std::get<Vec3>(from)) * times;
  return std::get<Angle>(base) + (std::get<Angle>(to) - std::get<Angle>(from)) * times;
}

Quantity zero_like(const Quantity& like) {
  return std::holds_alternative<Vec3>(like) ? Quantity(Vec3{}) : Quantity(Angle{});
}

void apply_drive(const Drive& drive, RuleContext& context) {
  const Motions motions(drive.subject, context);
  if (!motions.holds(drive.key)) return;
  const double now = context.tick.time;
  const Tween& tween = drive.tween;
  if (drive.adds) {
    const Quantity so_far = now > tween.start ? tween.at(seconds_at(context.tick.world.tick() - 1)) : tween.from;
    return motions.set(drive.key, clamped(plus_difference(motions.get(drive.key), so_far, tween.at(now), 1), {}));
  }
  motions.set(drive.key, tween.at(now));
  if (drive.key > Drive::Key::angle || tween.duration == 0) return;
  // A body that is led along has the speed of that, and is let go at rest.
  motions.set(drive.key == Drive::Key::position ? Drive::Key::velocity : Drive::Key::angular_velocity,
              plus_difference(zero_like(tween.to), tween.at(now), tween.at(now + tick_seconds), ticks_per_second));
}

/// Returns false if the key is one that takes keys.
bool change_motion(const ChangeAction& action, const Value& value, Subject subject, RuleContext& context) {
  constexpr std::array<std::string_view, 4> names{"position", "angle", "velocity", "angular_velocity"};
  const auto* const name = std::ranges::find(names, action.target.key);
  if (name == names.end() || !context.population.kind(subject.object).has_body) return false;
  const auto key = static_cast<Drive::Key>(name - names.begin());
  const Motions motions(subject, context);
  if (!motions.holds(key)) return subject.is_member();

  const Quantity current = motions.get(key);
  const Standing standing{action.adds ? zero_like(current) : current, nullptr, {}, context.scene.context.dimensions};
  const Drive drive{subject, key, tween_for(action, value, standing, context.tick.time), action.adds};
  std::vector<Drive>& drives = context.state.drives;
  if (!action.adds) std::erase_if(drives, [&](const Drive& old) { return old.subject == subject && old.key == key; });
  if (action.over > 0) drives.push_back(drive);
  apply_drive(drive, context);
  if (action.over == 0 && key <= Drive::Key::angle && !subject.is_member())
    context.population.revise(subject, context.tick, [](Revision& revised) { ++revised.jumps; });
  return true;
}

/// A ball that has been changed by itself keeps its own value, to which the same is done.
void change_crowd(const ChangeAction& action, const Value& value, ObjectId id, RuleContext& context) {
  Population& population = context.population;
  const std::string& key = action.target.key;
  const double now = context.tick.time;
  if (key.ends_with("velocity")) {
    population.for_each_present(id, now, [&](Subject member) { change_motion(action, value, member, context); });
    if (!population.spec(id).exists_at(now)) change_motion(action, value, {id}, context);
    return;
  }
  const std::optional<Keyed> keyed = population.kind(id).find_keyed(*population.copy_of_spec({id}), {key, now});
  if (keyed && keyed->is_new && action.adds) {
    // Each has a radius of its own.
    for (std::uint32_t member = 0; member < population.actor(id).member_count(); ++member)
      change_key(action, value, {id, member}, context);
    return;
  }
  for (const Subject member : population.revised_members(id)) {
    if (population.revision(member)->changes.find(key) != nullptr) change_key(action, value, member, context);
  }
  change_key(action, value, {id}, context);
}

/// The world's keys run on the simulation's clock, and all others on the clip's.
double time_for_surroundings(std::string_view key, const RuleContext& context) {
  return key.starts_with("world") ? context.tick.time : context.scene.clip_time(context.tick.time);
}

}  // namespace

std::vector<JointEnd> free_parts_of(Subject subject, const Population& population, double time) {
  Actor& actor = population.actor(subject.object);
  if (!subject.is_member()) return actor.free_parts();
  const auto& spec = static_cast<const BodySpec&>(population.spec(subject));
  if (spec.motion != Motion::dynamic || !spec.exists_at(time) || subject.member >= actor.crowd()->arrived()) return {};
  return {actor.crowd()->first_body() + subject.member};
}

void nudge(std::span<const JointEnd> parts, Vec3 by, Vec3 velocity, World& world) {
  for (const JointEnd& part : parts) std::visit([&](auto id) { world.nudge(id, by, velocity); }, part);
}

void change_counter(const ChangeAction& action, const Value& value, RuleContext& context) {
  Tween& counter = context.state.counters[*action.target.counter];
  counter = tween_for(action, value, {counter.at(context.tick.time), &counter, Counter::range}, context.tick.time);
}

std::shared_ptr<const Surroundings> changed_surroundings(const Scene& scene, const Changes& changes) {
  auto changed = std::make_shared<Surroundings>(scene);
  if (scene.context.flat() && !changed->camera.position) changed->camera.position = scene.context.centre();
  // No time has passed the end of a tween, so each keeps its keys, and holds for a frame of any time.
  changes.write_to(*changed, surroundings_type().find_keyed, -Aabb::endless);
  return changed;
}

void change_surroundings(const ChangeAction& action, const Value& value, RuleContext& context) {
  const std::string& key = action.target.key;
  const double now = time_for_surroundings(key, context);
  Changes& changes = context.state.surroundings;
  Surroundings copy = *changed_surroundings(context.scene, changes);
  const std::optional<Keyed> keyed = surroundings_type().find_keyed(copy, {key, now});
  if (!keyed) return;
  Tween tween =
      tween_for(action, value,
                {quantity_at(*keyed, now), changes.find(key), keyed->range, context.scene.context.dimensions}, now);
  if (keyed->is_new) tween.duration = 0;
  // The outputs have been told whether the clip has transparency.
  auto* const colour = std::get_if<Colour>(&tween.to);
  if (colour != nullptr && key.starts_with("background") && context.scene.background.opaque()) colour->a = 1;
  changes.put(key, tween);
}

void change_object(const ChangeAction& action, const Value& value, Subject subject, RuleContext& context) {
  if (!subject.is_member() && context.population.actor(subject.object).crowd() != nullptr)
    return change_crowd(action, value, subject.object, context);
  if (!change_motion(action, value, subject, context)) change_key(action, value, subject, context);
}

void continue_drives(RuleContext& context) {
  const double now = context.tick.time;
  std::vector<Drive>& drives = context.state.drives;
  for (const Drive& drive : drives) apply_drive(drive, context);
  std::erase_if(drives, [&](const Drive& drive) {
    return drive.tween.is_over(now) || has_reached(now, context.population.spec(drive.subject).end);
  });
}

}  // namespace wobble
