#include "scene/rules/actions.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "scene/rules/changes.hpp"

namespace wobble {
namespace {

/// It rises in proportion at first, as the sound of a real blow does, and levels off at 1.
double loudness_at(double speed) {
  constexpr double brisk = 500;
  return speed / std::sqrt(square(speed) + square(brisk));
}

class Performance {
 public:
  Performance(const Rule& rule, const Firing& firing, RuleContext& context, CameraRig& camera, std::vector<Cue>& cues)
      : rule_(rule),
        firing_(firing),
        context_(context),
        population_(context.population),
        tick_(context.tick),
        camera_(camera),
        cues_(cues),
        scope_{firing.occurrence} {}

  void perform(const Action& action, Random random) {
    scope_.random = random;
    try {
      std::visit([&](const auto& one) { act(one); }, action);
    } catch (const Absent&) {  // NOLINT(bugprone-empty-catch): the action is left out
    }
    context_.note_change();
  }

 private:
  template <class Item>
  const Item& in_turn(const std::vector<Item>& items) const {
    return items[firing_.number % items.size()];
  }

  /// Gives `use` the value, and a mistake of that the value's place.
  void with_value(const LiveValue& value, FunctionRef<void(const Value&)> use) {
    const Value worked_out = context_.evaluate(value, scope_);
    try {
      use(worked_out);
    } catch (const InputError& error) {
      throw Diagnostic(value.place(), error.what());
    }
  }

  template <class T>
  T evaluate(const LiveValue& value, Range range, int components = 1) {
    T result{};
    with_value(value,
               [&](const Value& any) { result = std::get<T>(clamped(quantity_from(any, result, components), range)); });
    return result;
  }

  std::vector<Subject> subjects(const Selection& selection) const {
    using enum Selection::Kind;
    std::vector<Subject> found;
    if (selection.kind == objects) {
      for (const ObjectId id : population_.with_copies(*selection.objects)) found.push_back({id});
      return found;
    }
    const Subject one = selection.kind == self    ? firing_.occurrence.self
                        : selection.kind == other ? firing_.occurrence.other
                                                  : Subject{scope_.spawned};
    if (one.object != ObjectId::none) found.push_back(one);
    return found;
  }

  void act(const ChangeAction& action) {
    const LiveValue& written = in_turn(action.values);
    if (!action.target.objects) {
      return with_value(written, [&](const Value& value) {
        (action.target.counter ? change_counter : change_surroundings)(action, value, context_);
      });
    }
    // Each gets random numbers of its own.
    for (const Subject subject : subjects(*action.target.objects))
      with_value(written, [&](const Value& value) { change_object(action, value, subject, context_); });
  }

  void act(const StartAction& action) {
    std::vector<ObjectId> ids;
    if (action.objects.kind == Selection::Kind::objects) {
      ids = *action.objects.objects;
    } else {
      for (const Subject subject : subjects(action.objects)) ids.push_back(subject.object);
    }
    const auto written_start = [&](ObjectId id) { return context_.scene.spec(population_.spec(id).model).start; };
    for (const ObjectId id : ids) {
      // Copies keep their stagger.
      const double start = tick_.time + std::max(written_start(id) - written_start(ids.front()), 0.0);
      if (!is_under_way(id)) within_limits(action.objects, "starts", [&] { population_.start(id, start, tick_); });
    }
  }

  /// A joint that has broken is not, and a copy that a rule has started is, while it waits for its stagger.
  bool is_under_way(ObjectId id) {
    const ObjectSpec& spec = population_.spec(id);
    const Revision* const revision = population_.revision({id});
    if (spec.exists_at(tick_.time)) return spec.joined.empty() || population_.actor(id).is_present(context_.frame());
    return revision != nullptr && revision->started && !spec.is_dormant && !has_reached(tick_.time, spec.end);
  }

  void act(const EndAction& action) {
    for (const Subject subject : subjects(action.objects)) {
      const ObjectSpec& spec = population_.spec(subject);
      if (spec.is_dormant || has_reached(tick_.time, spec.end)) continue;
      population_.revise(subject, tick_, [&](Revision& revised) { revised.ended = tick_.time; });
    }
  }

  void act(const SpawnAction& action) {
    scope_.spawned = ObjectId::none;
    const bool is_named = action.objects.kind == Selection::Kind::objects;
    if (is_named ? action.objects.objects->empty() : subjects(action.objects).empty()) return;
    const ObjectSpec& model =
        population_.spec(is_named ? in_turn(*action.objects.objects) : subjects(action.objects).front().object);
    if (model.is_part) return;
    Population::Launch launch;
    if (action.position)
      launch.position = evaluate<Vec3>(*action.position, {}, model.components(context_.scene.context));
    if (action.velocity) launch.velocity = evaluate<Vec3>(*action.velocity, {}, context_.scene.context.dimensions);
    within_limits(action.objects, "spawns", [&] {
      scope_.spawned = population_.spawn(model.model, launch, tick_);
      if (!rule_.times) population_.require_room(scope_.spawned, tick_);
    });
  }

  void within_limits(const Selection& selection, std::string_view verb, FunctionRef<void()> work) const {
    try {
      work();
    } catch (const Overcrowded& error) {
      throw Error(error.code(),
                  fmt::format("{}: this rule {} {} too often: at {:.3f} s {}; give it 'times' or a 'cooldown'",
                              selection.place.to_string(), verb, quote(selection.name), tick_.time, error.what()));
    }
  }

  void act(const PushAction& action) {
    const auto push = [&](Subject subject) {
      const std::vector<JointEnd> parts = free_parts_of(subject, population_, tick_.time);
      double mass = 0;
      for (const JointEnd& part : parts) mass += std::visit([&](auto id) { return tick_.world.mass(id); }, part);
      if (mass > 0)
        nudge(parts, {}, evaluate<Vec3>(action.impulse, {}, context_.scene.context.dimensions) / mass, tick_.world);
    };
    for (const Subject subject : subjects(action.objects))
      subject.is_member() ? push(subject) : population_.for_each_present(subject.object, tick_.time, push);
  }

  void act(const ShakeAction& action) {
    camera_.jolt(
        {context_.scene.clip_time(tick_.time), action.over, evaluate<double>(action.amount, Range::at_least(0))});
  }

  void act(const SoundAction& action) {
    const Occurrence& occurrence = firing_.occurrence;
    const double earliest = seconds_at(tick_.world.tick() - 1);
    const double clip_time = context_.scene.clip_time(std::max(occurrence.time, earliest));
    double volume = action.volume ? evaluate<double>(*action.volume, SoundAction::volumes) : 1;
    if (action.by_speed && occurrence.speed) volume *= loudness_at(*occurrence.speed);
    const double pan = action.pan ? *action.pan : pan_of(occurrence, clip_time);
    for (const Note note : in_turn(action.chords))
      cues_.push_back({action.number, note, clip_time, volume, pan, tick_.world.tick()});
  }

  double pan_of(const Occurrence& occurrence, double clip_time) const {
    // What is at the edge is still heard a little in the other ear.
    constexpr double width = 0.8;
    if (!occurrence.position) return 0;
    const bool on_screen = context_.scene.context.flat() && population_.spec(occurrence.self).on_screen;
    const double x = on_screen ? occurrence.position->x : camera_.on_canvas(*occurrence.position, clip_time).x;
    return width * std::clamp(2 * x / context_.scene.context.size.width - 1, -1.0, 1.0);
  }

  const Rule& rule_;
  const Firing& firing_;
  RuleContext& context_;
  Population& population_;
  const StepContext& tick_;
  CameraRig& camera_;
  std::vector<Cue>& cues_;
  RuleContext::Scope scope_;
};

}  // namespace

void perform(const Rule& rule, const Firing& firing, Random random, RuleContext& context, CameraRig& camera,
             std::vector<Cue>& cues) {
  Performance performance(rule, firing, context, camera, cues);
  // Sounds and shakes draw from a stream of their own, so that adding one moves nothing.
  std::array<std::uint64_t, 2> drawn{};
  for (const Action& action : rule.actions) {
    const bool is_effect = std::holds_alternative<SoundAction>(action) || std::holds_alternative<ShakeAction>(action);
    performance.perform(action, random.fork(is_effect ? 1 : 0).fork(drawn[is_effect ? 1 : 0]++));
  }
}

}  // namespace wobble
