// What is kept of the simulation beside a golden frame, to say later which objects have changed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scene/snapshot.hpp"

namespace wobble {

struct ObjectState {
  /// Printable.
  std::string name;
  std::uint32_t hash = 0;
  /// To a hundredth of a pixel. Empty if the object has none.
  std::vector<double> position;

  friend bool operator==(const ObjectState&, const ObjectState&) = default;
};

/// Stands for any number of objects in a fixed space. Each object's hash is added to one cell of each row, chosen by
/// its name, so one that has changed shows in all its cells, and another only if others have changed all of them.
struct Sketch {
  static constexpr std::size_t rows = 4;
  static constexpr std::size_t columns = 64;

  static Sketch of(const std::vector<ObjectState>& objects);
  bool suspects(const Sketch& other, const std::string& name) const;

  /// Row after row; empty for no sketch.
  std::vector<std::uint16_t> cells;

  friend bool operator==(const Sketch&, const Sketch&) = default;
};

struct FrameState {
  /// More objects than this are stored as a sketch.
  static constexpr std::size_t most_listed = 40;

  /// With every object listed.
  static FrameState of(const Snapshot& snapshot);
  /// As it is stored.
  FrameState condensed() const;

  /// As the trace prints it.
  std::string hash;
  std::size_t object_count = 0;
  std::vector<ObjectState> objects;
  Sketch sketch;

  friend bool operator==(const FrameState&, const FrameState&) = default;
};

/// A few lines that name the objects that differ. `now` must list its objects.
std::vector<std::string> describe_change(const FrameState& stored, const FrameState& now);

}  // namespace wobble
