#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scene/snapshot.hpp"

namespace wobble {

/// A path to numbers in the trace: `sack.position.y`, `jelly.bounds.max.x`, `snake.points.3.y`, `snake.points.last.y`,
/// or `snake.points.y` for every item. A counter is `score` or `counters.score`.
class Probe {
 public:
  /// Any snapshot of the scene tells which fields there are. Throws InputError, with a suggestion.
  Probe(std::string_view path, const Snapshot& sample);

  /// None if the object does not exist then, or its list is too short.
  std::vector<double> read(const Snapshot& snapshot) const;

  /// Whether its object exists then. A counter always does.
  bool has_subject(const Snapshot& snapshot) const { return counter_ || snapshot.exists(object_); }

 private:
  std::optional<std::size_t> counter_;
  ObjectId object_ = ObjectId::none;
  std::string_view key_;
  /// Of a list, or a corner of an area; -1 is the last. None is every item.
  std::optional<std::int64_t> item_;
  int axis_ = 0;
};

}  // namespace wobble
