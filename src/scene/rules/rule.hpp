// A scene's counters and rules, as they are written.
#pragma once

#include <filesystem>
#include <variant>

#include "kinds/common/live_value.hpp"
#include "sound/instruments.hpp"

namespace wobble {

struct Counter {
  /// It stays where doubles still count in ones.
  static constexpr Range range{-1e15, 1e15};

  std::string name;
  double first = 0;
};

/// What a name in a rule stands for.
struct Selection {
  enum class Kind { objects, self, other, spawned, bounds };

  Kind kind = Kind::objects;
  /// Written objects. Each stands for the copies that are spawned from it too.
  ObjectSet objects;
  std::string name;
  Place place;

  bool holds(ObjectId model) const { return objects != nullptr && std::ranges::binary_search(*objects, model); }
};

struct EventTrigger {
  Event::Type type = Event::Type::hit;
  /// One or two. The first is `this`.
  std::vector<Selection> parties;
};

/// The centre of a body crosses the edge of a zone.
struct CrossingTrigger {
  bool inwards = true;
  Selection bodies;
  Selection zones;
};

struct TimeTrigger {
  /// Rising.
  std::vector<double> times;
};

struct PeriodTrigger {
  double period = 1;
};

/// A number comes within its limits.
struct ThresholdTrigger {
  /// If it is a field, the objects that are each watched as `this`.
  std::optional<Selection> subjects;
  LiveValue value;
  double least = -Aabb::endless;
  double most = Aabb::endless;
};

using Trigger = std::variant<EventTrigger, CrossingTrigger, TimeTrigger, PeriodTrigger, ThresholdTrigger>;

/// `set` or `add`.
struct ChangeAction {
  /// A counter, objects, or else one of the scene's own keys.
  struct Target {
    std::optional<std::size_t> counter;
    std::optional<Selection> objects;
    /// A path, in lower case.
    std::string key;
    Place place;
  };

  Target target;
  bool adds = false;
  /// Taken in turn.
  std::vector<LiveValue> values;
  double over = 0;
  Easing ease;
};

struct StartAction {
  Selection objects;
};

struct EndAction {
  Selection objects;
};

struct SpawnAction {
  /// Taken in turn.
  Selection objects;
  std::optional<LiveValue> position;
  std::optional<LiveValue> velocity;
};

struct PushAction {
  Selection objects;
  LiveValue impulse;
};

struct ShakeAction {
  LiveValue amount;
  double over = 0.4;
};

using SoundSource = std::variant<Instrument, std::filesystem::path>;

struct SoundAction {
  static constexpr Range volumes{0, 100};

  SoundSource source;
  Place place;
  /// Taken in turn. One without notes is a rest.
  std::vector<std::vector<Note>> chords{{Note{}}};
  std::optional<LiveValue> volume;
  bool by_speed = true;
  /// From -1, left, to 1. Without one it follows the event.
  std::optional<double> pan;
  /// Its place among the sound actions of all rules.
  std::uint32_t number = 0;
};

using Action = std::variant<ChangeAction, StartAction, EndAction, SpawnAction, PushAction, ShakeAction, SoundAction>;

struct Rule {
  Place place;
  Trigger when;
  double min_speed = 0;
  std::optional<LiveValue> condition;
  std::vector<Action> actions;
  std::optional<int> times;
  double cooldown = 0;
  double delay = 0;
  /// It does more than sounds, shakes and looks, and so counts in the state hash.
  bool is_simulated = false;
};

/// Of all rules, those of one type.
template <class Wanted>
std::vector<const Wanted*> actions_in(std::span<const Rule> rules) {
  std::vector<const Wanted*> found;
  for (const Rule& rule : rules) {
    for (const Action& action : rule.actions) {
      if (const auto* wanted = std::get_if<Wanted>(&action)) found.push_back(wanted);
    }
  }
  return found;
}

}  // namespace wobble
