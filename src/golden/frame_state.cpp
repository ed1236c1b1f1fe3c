#include "golden/frame_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "golden/escape.hpp"

namespace wobble {
namespace {

constexpr std::size_t most_changes_named = 8;

std::vector<double> rounded_position(const Snapshot& snapshot, ObjectId id) {
  std::vector<double> position;
  for (const Reading& reading : snapshot.read(id)) {
    const Vec3* point = std::get_if<Vec3>(&reading.value);
    if (reading.key != "position" || point == nullptr || !std::isfinite(length(*point))) continue;
    for (int axis = 0; axis < snapshot.scene->context.dimensions; ++axis) {
      position.push_back(std::round((*point)[axis] * 100) / 100 + 0.0);
    }
  }
  return position;
}

std::size_t cell_of(const std::string& name, std::size_t row) {
  return row * Sketch::columns + (Hash().add_text(name).value() >> (8 * row)) % Sketch::columns;
}

struct Change {
  std::string text;
  /// The largest come first.
  double size = Aabb::endless;
};

Change change_of(const ObjectState& stored, const ObjectState& now) {
  if (stored.position == now.position || stored.position.size() != now.position.size()) {
    return {fmt::format("{} differs{}", quote(now.name), now.position.empty() ? "" : ", in the same place"), 0};
  }
  double squares = 0;
  for (std::size_t i = 0; i < now.position.size(); ++i) squares += square(now.position[i] - stored.position[i]);
  return {fmt::format("{} is {:.2f} px away: at ({}), and was at ({})", quote(now.name), std::sqrt(squares),
                      fmt::join(now.position, ", "), fmt::join(stored.position, ", ")),
          std::sqrt(squares)};
}

std::vector<std::string> listed_changes(const FrameState& stored, const FrameState& now) {
  std::map<std::string_view, const ObjectState*> unmatched;
  for (const ObjectState& object : stored.objects) unmatched.emplace(object.name, &object);
  std::vector<Change> changes;
  for (const ObjectState& object : now.objects) {
    const auto before = unmatched.extract(object.name);
    if (before.empty()) {
      changes.push_back({quote(object.name) + " is new"});
    } else if (before.mapped()->hash != object.hash) {
      changes.push_back(change_of(*before.mapped(), object));
    }
  }
  for (const auto& [name, object] : unmatched) changes.push_back({quote(name) + " is gone"});
  if (changes.empty()) return {"the objects are the same, so their order, a counter or the progress of a rule differs"};

  std::ranges::sort(
      changes, [](const Change& a, const Change& b) { return std::tie(b.size, a.text) < std::tie(a.size, b.text); });
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < std::min(changes.size(), most_changes_named); ++i) lines.push_back(changes[i].text);
  if (changes.size() > most_changes_named)
    lines.push_back(fmt::format("and {} more", changes.size() - most_changes_named));
  return lines;
}

std::vector<std::string> sketched_changes(const FrameState& stored, const FrameState& now) {
  std::vector<std::string> lines;
  if (stored.object_count != now.object_count) {
    lines.push_back(fmt::format("the number of objects is {}, and was {}", now.object_count, stored.object_count));
  }
  const Sketch sketch = Sketch::of(now.objects);
  std::vector<std::string> suspects;
  for (const ObjectState& object : now.objects) {
    if (sketch.suspects(stored.sketch, object.name)) suspects.push_back(quote(object.name));
  }
  if (suspects.empty()) return lines;
  lines.push_back(fmt::format("up to {} of {} objects {}: {}{}", suspects.size(), now.object_count,
                              suspects.size() == 1 ? "differs" : "differ",
                              fmt::join(std::span(suspects).first(std::min(suspects.size(), most_changes_named)), ", "),
                              suspects.size() > most_changes_named ? ", ..." : ""));
  return lines;
}

}  // namespace

Sketch Sketch::of(const std::vector<ObjectState>& objects) {
  Sketch sketch{std::vector<std::uint16_t>(rows * columns)};
  for (const ObjectState& object : objects) {
    // With the name, so that two objects that swap their states do not cancel.
    const std::uint64_t hash = Hash().add_text(object.name).add(object.hash).value();
    for (std::size_t row = 0; row < rows; ++row) {
      sketch.cells[cell_of(object.name, row)] += static_cast<std::uint16_t>(hash >> (16 * row));
    }
  }
  return sketch;
}

bool Sketch::suspects(const Sketch& other, const std::string& name) const {
  for (std::size_t row = 0; row < rows; ++row) {
    if (cells[cell_of(name, row)] == other.cells[cell_of(name, row)]) return false;
  }
  return true;
}

FrameState FrameState::of(const Snapshot& snapshot) {
  FrameState state{.hash = snapshot.hash().to_string()};
  for (std::size_t i = 0; i < snapshot.actors.size(); ++i) {
    const auto id = static_cast<ObjectId>(i);
    if (!snapshot.exists(id)) continue;
    state.objects.push_back({printable(snapshot.spec(id).name), static_cast<std::uint32_t>(snapshot.hash(id).value()),
                             rounded_position(snapshot, id)});
  }
  state.object_count = state.objects.size();
  return state;
}

FrameState FrameState::condensed() const {
  if (objects.size() <= most_listed) return *this;
  return {.hash = hash, .object_count = object_count, .sketch = Sketch::of(objects)};
}

std::vector<std::string> describe_change(const FrameState& stored, const FrameState& now) {
  return stored.sketch.cells.empty() ? listed_changes(stored, now) : sketched_changes(stored, now);
}

}  // namespace wobble
