// All that rules remember from tick to tick, as plain data that can be copied and saved. What they have done to objects
// is the Population's.
#pragma once

#include "scene/population/revision.hpp"

namespace wobble {

/// One time that a rule's `when` has come true.
struct Occurrence {
  /// Simulated time, within the tick.
  double time = 0;
  /// Either may be no object.
  Subject self;
  Subject other;
  std::optional<Vec3> position;
  std::optional<double> speed;
};

struct Firing {
  /// Its time includes the rule's delay.
  Occurrence occurrence;
  /// From 0. It picks the value of each cycle, and the random numbers.
  std::uint64_t number = 0;
};

/// How things stood at the last tick. Each list is in rising order.
struct TriggerMemory {
  std::vector<std::pair<Subject, Vec3>> centres;
  std::vector<std::pair<ObjectId, Aabb>> areas;
  /// Those whose value was within its limits.
  std::vector<ObjectId> within;
};

struct RuleProgress {
  std::uint64_t fired = 0;
  std::optional<double> last_time;
  /// In order of time.
  std::vector<Firing> delayed;
  TriggerMemory memory;
};

/// A change of motion that is under way. It has no keys to hold it, so it is made a little in each tick.
struct Drive {
  enum class Key : std::uint8_t { position, angle, velocity, angular_velocity };

  Subject subject;
  Key key = Key::position;
  /// If it adds, it runs from zero, and each tick adds its share to whatever else happens.
  Tween tween;
  bool adds = false;
};

struct RuleState {
  std::vector<Tween> counters;
  /// By rule.
  std::vector<RuleProgress> progress;
  std::vector<Drive> drives;
  Changes surroundings;
  /// Of every firing of a simulated rule so far. All the rest follows from those and from the motion.
  Hash firings;
};

}  // namespace wobble
