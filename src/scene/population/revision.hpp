// What rules have done to an object, as plain data. The spec that its actor goes by is worked out from this.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kinds/kind.hpp"
#include "scene/population/tween.hpp"

namespace wobble {

/// An object, or one ball of a crowd.
struct Subject {
  static constexpr std::uint32_t whole = 0xffffffff;

  ObjectId object = ObjectId::none;
  std::uint32_t member = whole;

  bool is_member() const { return member != whole; }

  friend auto operator<=>(const Subject&, const Subject&) = default;
};

/// The keys of a record that rules have taken over, in the order in which they last did.
struct Changes {
  struct Change {
    /// A path, in lower case.
    std::string key;
    Tween tween;
  };
  std::vector<Change> list;

  /// Null unless it has been changed.
  const Tween* find(std::string_view key) const;
  void put(const std::string& key, const Tween& tween);

  template <class Record>
  void write_to(Record& record, const KeyedFinder<Record>& find_keyed, double time) const {
    for (const auto& [key, tween] : list) {
      if (const std::optional<Keyed> keyed = find_keyed(record, {key, tween.start})) tween.write_to(*keyed, time);
    }
  }
};

struct Revision {
  std::optional<double> started;
  std::optional<double> ended;
  /// Of its keys, and of the `velocity` and `angular_velocity` of a body that the world does not move.
  Changes changes;
  /// Such a body's place and angle are its keys plus its rates times its age. These are added, so that it goes on from
  /// where it is when a rule changes either.
  Vec3 drift;
  Angle turn;
  /// How often it has been made to jump.
  std::uint32_t jumps = 0;

  /// `spec` is a copy of the object's, as it was started.
  void write_to(ObjectSpec& spec, const Kind& kind, double time) const;
  /// Whether it moves a group, which then carries its members.
  bool moves() const;
  /// For an object that starts at `time`. If it has had a life, that is forgotten up to its end, `last_end`.
  void restart(double time, std::optional<double> last_end);
};

}  // namespace wobble
