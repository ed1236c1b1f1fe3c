#include "scene/rules/rule_checks.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "kinds/group/group_spec.hpp"

namespace wobble {
namespace {

ObjectSet set_of(std::vector<ObjectId> ids) { return std::make_shared<const std::vector<ObjectId>>(std::move(ids)); }

ObjectSet every_object(const Scene& scene) {
  std::vector<ObjectId> ids(scene.objects.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<ObjectId>(i);
  return set_of(std::move(ids));
}

ObjectSet those_that(const ObjectSet& objects, FunctionRef<bool(ObjectId)> holds) {
  std::vector<ObjectId> ids;
  std::ranges::copy_if(*objects, std::back_inserter(ids), holds);
  return set_of(std::move(ids));
}

class RuleLinker {
 public:
  RuleLinker(const Scene& scene, Reader& reader) : scene_(scene), reader_(reader) {}

  void link(Rule& rule) {
    rule_ = &rule;
    Diagnostics& diagnostics = reader_.diagnostics;
    if (!diagnostics.attempt(rule.place, [&] { std::visit([&](auto& trigger) { link(trigger); }, rule.when); })) return;
    if (rule.condition && rule.condition->is_constant())
      diagnostics.attempt(rule.condition->place(), [&] { rule.condition->constant().truth(); });
    for (const Action& action : rule.actions) {
      diagnostics.attempt(
          rule.place, [&] { rule.is_simulated |= std::visit([&](const auto& one) { return check(one); }, action); });
    }
  }

  void warn_of_unawaited() {
    for (const ListedObject& object : reader_.names.objects()) {
      const Node* const start = object.node->find("start");
      if (start == nullptr || !types::is_word(*start, "never") || !awaited_.insert(object.written).second) continue;
      reader_.diagnostics.warn(
          start->place,
          fmt::format(
              "{0} never appears, since no rule starts or spawns it; add one with {{start: {1}}}, or remove 'start'",
              quote(object.name), object.name.substr(0, object.stem_length)));
    }
  }

 private:
  const Kind& kind(ObjectId id) const { return *scene_.objects[index_of(id)].kind; }
  const BodySpec* body(ObjectId id) const {
    return kind(id).has_body ? &static_cast<const BodySpec&>(scene_.spec(id)) : nullptr;
  }
  bool has_key(ObjectId id, std::string_view key) const {
    return reader_.names.objects()[index_of(id)].node->find(key) != nullptr;
  }

  static void require_objects(const Selection& selection) {
    if (selection.kind == Selection::Kind::objects) return;
    throw Diagnostic(selection.place, fmt::format("{} has no meaning here; name an object", quote(selection.name)));
  }

  /// A name of which a repeat has made no copy is no mistake.
  void warn_unless_any(const Selection& selection, const ObjectSet& objects, FunctionRef<bool(ObjectId)> holds,
                       std::string_view why) const {
    if (objects->empty() || std::ranges::any_of(*objects, holds)) return;
    reader_.diagnostics.warn(selection.place,
                             fmt::format("this has no effect, since {} {}", quote(selection.name), why));
  }

  void link(EventTrigger& trigger) const {
    require_objects(trigger.parties.front());
    if (trigger.type == Event::Type::joint_break) return link_break(trigger);
    const bool is_lone = trigger.type == Event::Type::tear || trigger.type == Event::Type::explosion;
    if (is_lone && trigger.parties.size() == 2) {
      throw Diagnostic(trigger.parties[1].place,
                       "only one object takes part in this; write a rule for each, or name a group of both");
    }
    for (const Selection& party : trigger.parties) {
      if (party.kind == Selection::Kind::bounds && trigger.type == Event::Type::hit) continue;
      require_objects(party);
      check_party(party, trigger.type);
    }
  }

  void check_party(const Selection& party, Event::Type type) const {
    const auto warn_unless = [&](FunctionRef<bool(ObjectId)> holds, std::string_view why) {
      warn_unless_any(party, party.objects, holds, why);
    };
    if (type == Event::Type::tear)
      return warn_unless([&](ObjectId id) { return has_key(id, "strength"); },
                         "cannot tear; name a gel that has a 'strength'");
    if (type == Event::Type::explosion) {
      return warn_unless([&](ObjectId id) { return kind(id).name() == "explosion" || kind(id).name() == "tank"; },
                         "does not explode; name an explosion or a tank");
    }
    for (const ObjectId id : *party.objects) {
      const ObjectSpec& spec = scene_.spec(id);
      if (!spec.is_part || party.holds(spec.rigid_group_id)) continue;
      throw Diagnostic(party.place, fmt::format("{} is a part of the one body {}; name that", quote(party.name),
                                                quote(scene_.spec(spec.rigid_group_id).name)));
    }
    const auto touches = [&](ObjectId id) {
      if (body(id) != nullptr) return body(id)->motion != Motion::none || has_key(id, "juggle");
      return type == Event::Type::splash ? has_key(id, "water") || kind(id).name() == "liquid"
                                         : kind(id).name() == "hex_spiral" && !scene_.context.flat();
    };
    warn_unless(touches, type == Event::Type::hit ? "touches nothing; name a body or a gel, or use 'enter' for a zone"
                                                  : "is neither a body nor water; name one of them");
  }

  /// The event names only the joint, so a body stands for the joints that hold it.
  void link_break(EventTrigger& trigger) const {
    ObjectSet joints = those_that(every_object(scene_), [&](ObjectId id) { return !scene_.spec(id).joined.empty(); });
    for (const Selection& party : trigger.parties) {
      require_objects(party);
      const auto is_named = [&](const std::string& name) { return party.holds(scene_.ids_by_name.at(name)); };
      joints = those_that(joints, [&](ObjectId id) {
        return party.holds(id) || std::ranges::any_of(scene_.spec(id).joined, is_named);
      });
    }
    Selection& first = trigger.parties.front();
    if (joints->empty() && !first.objects->empty())
      throw Diagnostic(first.place, "there is no such joint; name a joint, or what it holds");
    first.objects = joints;
    trigger.parties.resize(1);
  }

  void link(CrossingTrigger& trigger) const {
    require_objects(trigger.bodies);
    require_objects(trigger.zones);
    const auto is_zone = [&](ObjectId id) { return kind(id).name() == "disturbance" && has_key(id, "area"); };
    const ObjectSet zones = those_that(trigger.zones.objects, is_zone);
    if (zones->empty() && !trigger.zones.objects->empty()) {
      throw Diagnostic(trigger.zones.place,
                       fmt::format("{} is no disturbance with an 'area'; name the body first, and then such a zone",
                                   quote(trigger.zones.name)));
    }
    trigger.zones.objects = zones;
    // A group is either one body or its members.
    trigger.bodies.objects = those_that(trigger.bodies.objects, [&](ObjectId id) {
      const ObjectSpec& spec = scene_.spec(id);
      if (spec.is_part) return !trigger.bodies.holds(spec.rigid_group_id);
      return spec.joined.empty() && (!kind(id).is_group() || static_cast<const GroupSpec&>(spec).is_body());
    });
  }

  static void link(const ThresholdTrigger& trigger) {
    if (trigger.subjects) require_objects(*trigger.subjects);
  }
  static void link(const TimeTrigger& /*trigger*/) {}
  static void link(const PeriodTrigger& /*trigger*/) {}

  ObjectSet candidates(const Selection& selection) const { return candidates_for(selection, *rule_, scene_); }
  static void check_vector(const LiveValue& value, std::string_view key, int components) {
    check_constant(value, key, Vec3{}, components, {});
  }

  void await(const ObjectSet& objects) {
    for (const ObjectId id : *objects) awaited_.insert(reader_.names.objects()[index_of(id)].written);
  }

  // Each returns whether the action is simulated.

  bool check(const ChangeAction& action) { return check_change(action, *rule_, scene_, reader_); }

  bool check(const StartAction& action) {
    await(candidates(action.objects));
    return true;
  }

  bool check(const EndAction& action) {
    candidates(action.objects);
    return true;
  }

  bool check(const SpawnAction& action) {
    const ObjectSet models = candidates(action.objects);
    await(models);
    if (models->empty()) return true;
    const auto is_part = [&](ObjectId id) { return scene_.spec(id).is_part; };
    if (std::ranges::all_of(*models, is_part)) {
      throw Diagnostic(
          action.objects.place,
          fmt::format("{} is a part of a dynamic group; spawn the group, or take it out", quote(action.objects.name)));
    }
    if (action.position)
      check_vector(*action.position, "position", scene_.spec(models->front()).components(scene_.context));
    if (!action.velocity) return true;
    check_vector(*action.velocity, "velocity", scene_.context.dimensions);
    if (std::ranges::none_of(*models, [&](ObjectId id) { return kind(id).has_body; })) {
      throw Diagnostic(action.velocity->place(), fmt::format("{} has no 'velocity'; give its 'position' keys instead",
                                                             quote(action.objects.name)));
    }
    return true;
  }

  bool check(const PushAction& action) {
    const auto is_pushed = [&](ObjectId id) { return body(id) != nullptr && body(id)->is_pushed(); };
    warn_unless_any(action.objects, candidates(action.objects), is_pushed,
                    "is not pushed about; give it 'motion: dynamic' and a plain 'position'");
    check_vector(action.impulse, "impulse", scene_.context.dimensions);
    return true;
  }

  static bool check(const ShakeAction& action) {
    check_constant(action.amount, "shake", 0.0, 1, Range::at_least(0));
    return false;
  }

  static bool check(const SoundAction& action) {
    if (action.volume) check_constant(*action.volume, "volume", 0.0, 1, SoundAction::volumes);
    return false;
  }

  const Scene& scene_;
  Reader& reader_;
  const Rule* rule_ = nullptr;
  /// The objects that a rule starts or spawns, as they are written.
  std::set<const Node*> awaited_;
};

/// What the trigger of a rule calls `this` or `other`, if anything.
ObjectSet parties_of(const Trigger& when, bool is_first, const Scene& scene) {
  return std::visit(
      Overloaded{[&](const EventTrigger& event) {
                   if (is_first || event.parties.size() == 2) return event.parties[is_first ? 0 : 1].objects;
                   return event.type <= Event::Type::splash ? every_object(scene) : nullptr;
                 },
                 [&](const CrossingTrigger& crossing) { return (is_first ? crossing.bodies : crossing.zones).objects; },
                 [&](const ThresholdTrigger& threshold) {
                   return is_first && threshold.subjects ? threshold.subjects->objects : nullptr;
                 },
                 [](const auto&) { return ObjectSet(); }},
      when);
}

}  // namespace

ObjectSet candidates_for(const Selection& selection, const Rule& rule, const Scene& scene) {
  using enum Selection::Kind;
  if (selection.kind == objects) return selection.objects;
  if (selection.kind == spawned) {
    std::set<ObjectId> models;
    for (const SpawnAction* spawn : actions_in<SpawnAction>({&rule, 1})) {
      if (spawn->objects.kind == spawned) continue;
      const ObjectSet some = candidates_for(spawn->objects, rule, scene);
      models.insert(some->begin(), some->end());
    }
    if (!models.empty()) return set_of({models.begin(), models.end()});
    throw Diagnostic(selection.place,
                     "'new' is what a rule has just spawned, and this one spawns nothing; name an object");
  }
  if (ObjectSet parties = selection.kind == bounds ? nullptr : parties_of(rule.when, selection.kind == self, scene))
    return parties;
  throw Diagnostic(selection.place,
                   fmt::format("this rule's 'when' gives no meaning to {}; name an object", quote(selection.name)));
}

std::optional<Selection> selection_of(const LiveName& name, Place place) {
  using enum LiveName::Kind;
  if (name.kind == self) return Selection{Selection::Kind::self, nullptr, "this", place};
  if (name.kind == other) return Selection{Selection::Kind::other, nullptr, "other", place};
  if (name.kind == spawned) return Selection{Selection::Kind::spawned, nullptr, "new", place};
  if (name.kind == object) return Selection{.objects = with_object({}, name.object)};
  return std::nullopt;
}

void for_each_value(const Rule& rule, FunctionRef<void(const LiveValue&)> visit) {
  const auto if_any = [&](const std::optional<LiveValue>& value) {
    if (value) visit(*value);
  };
  if (const auto* threshold = std::get_if<ThresholdTrigger>(&rule.when)) visit(threshold->value);
  if_any(rule.condition);
  for (const Action& action : rule.actions) {
    std::visit(Overloaded{[&](const ChangeAction& change) { std::ranges::for_each(change.values, visit); },
                          [&](const SpawnAction& spawn) {
                            if_any(spawn.position);
                            if_any(spawn.velocity);
                          },
                          [&](const PushAction& push) { visit(push.impulse); },
                          [&](const ShakeAction& shake) { visit(shake.amount); },
                          [&](const SoundAction& sound) { if_any(sound.volume); }, [](const auto&) {}},
               action);
  }
}

void link_rules(Scene& scene, Reader& reader) {
  RuleLinker linker(scene, reader);
  std::uint32_t sounds = 0;
  for (Rule& rule : scene.rules) {
    linker.link(rule);
    for (Action& action : rule.actions) {
      if (auto* sound = std::get_if<SoundAction>(&action)) sound->number = sounds++;
    }
  }
  if (reader.diagnostics.count() == 0) linker.warn_of_unawaited();
}

}  // namespace wobble
