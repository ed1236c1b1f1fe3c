// Runs scenes written in a test. For the tests of `scene` and the layers above it.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "scene/stepper.hpp"
#include "support/checks.hpp"

namespace wobble::testing {

inline Scene scene_from(const std::string& yaml, const std::vector<std::string>& assignments = {}) {
  std::vector<Override> overrides;
  overrides.reserve(assignments.size());
  for (const std::string& assignment : assignments) overrides.push_back({"--set " + assignment, assignment});
  return read_scene({.name = "s.yaml", .text = yaml}, overrides);
}

/// Every mistake in a scene, or "no error".
inline std::string mistakes_in(const std::string& yaml, const std::vector<std::string>& assignments = {}) {
  return error_of([&] {
    const Scene scene = scene_from(yaml, assignments);
    const Stepper spawned(scene);
  });
}

/// A scene being played, and looked at by object name.
class Playback {
 public:
  explicit Playback(const std::string& yaml, const std::vector<std::string>& assignments = {})
      : scene_(scene_from(yaml, assignments)), stepper_(scene_, Stepper::Events::keep), now_(stepper_.at(0)) {}

  /// Moves on to a clip time, taken to the microsecond.
  Playback& at(double seconds) { return at_exactly({std::llround(seconds * 1e6), 1'000'000}); }
  Playback& at_exactly(Rational time) {
    now_ = stepper_.at(time);
    return *this;
  }

  const Scene& scene() const { return scene_; }
  const Snapshot& now() const { return now_; }
  bool exists(const std::string& name) const { return id_of(name) != ObjectId::none && now_.exists(id_of(name)); }
  /// The first of the scene's counters.
  double counter() const { return now_.counter(0); }
  std::vector<Event> events() { return stepper_.take_events(); }

  template <class T>
  T read(const std::string& name, std::string_view key) const {
    for (const Reading& reading : now_.read(id_of(name))) {
      if (reading.key == key) return std::get<T>(reading.value);
    }
    throw std::out_of_range(name + " has no " + std::string(key));
  }
  Vec3 position(const std::string& name) const { return read<Vec3>(name, "position"); }
  Vec3 velocity(const std::string& name) const { return read<Vec3>(name, "velocity"); }
  double angle(const std::string& name) const { return read<double>(name, "angle"); }
  std::vector<Vec3> points(const std::string& name) const { return read<std::vector<Vec3>>(name, "points"); }

 private:
  /// Also of one that has been spawned.
  ObjectId id_of(const std::string& name) const {
    if (scene_.library == nullptr) return scene_.ids_by_name.at(name);
    for (std::size_t i = 0; i < now_.actors.size(); ++i) {
      if (now_.actors[i]->current_spec().name == name) return static_cast<ObjectId>(i);
    }
    return ObjectId::none;
  }

  Scene scene_;
  Stepper stepper_;
  Snapshot now_;
};

}  // namespace wobble::testing
