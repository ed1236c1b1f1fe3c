#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/error.hpp"
#include "base/time.hpp"
#include "sim/event.hpp"
#include "sim/zone.hpp"

namespace wobble {

/// What can be seen of the world at one time: plain data, for drawing and tracing while the world moves on.
struct WorldState {
  std::vector<BodyState> bodies;

  const BodyState& operator[](BodyId id) const { return bodies[index_of(id)]; }
  BodyState& operator[](BodyId id) { return bodies[index_of(id)]; }
};

/// The simulation cannot go on. The message says why and what to change; the catcher adds who and when.
class Diverged : public Error {
 public:
  Diverged(ObjectId object, const std::string& message) : Error(ExitCode::diverged, message), object_(object) {}

  ObjectId object() const { return object_; }

 private:
  ObjectId object_;
};

/// The bodies, and everything that pushes them.
class World {
 public:
  /// `bounds` may be endless on any side.
  World(int dimensions, const Area& bounds);
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  int dimensions() const { return dimensions_; }
  const Area& bounds() const { return bounds_; }
  Tick tick() const { return tick_; }
  bool has_free_bodies() const;
  Vec3 gravity() const;
  void set_gravity(Vec3 gravity);

  /// It starts absent, at the origin. Throws InputError if its shape cannot be used.
  BodyId add(const BodyDefinition& body);
  /// Place it first: whether it is inside the bounds is decided when it is set free.
  void set_role(BodyId id, Role role);
  /// `next` is its shape a tick later, towards which its surface moves and pushes. After a jump there is none.
  void reshape(BodyId id, const Shape& shape, const std::optional<Shape>& next);
  void place(BodyId id, const BodyState& state);
  BodyState state(BodyId id) const;

  /// Says whether a ball would be clear of the bodies that are present now. It stays valid until the world changes.
  std::function<bool(Vec3 centre, double radius)> vacancy(const Area& within) const;

  /// Adds a zone for the next tick only.
  void add_zone(const Zone& zone) { next_zones_.push_back(zone); }

  /// The acceleration that gravity and the last tick's zones give one point of an object that is no body, such as a
  /// chain. The object counts as having a mass and a density of 1.
  Vec3 acceleration_at(Vec3 point, Vec3 velocity, ObjectId object) const;

  /// Throws Diverged.
  void step();
  WorldState capture() const;

  /// Of the last tick.
  const std::vector<Splash>& splashes() const { return splashes_; }

  /// Those that nobody has taken yet, which others may add to. Hits are listed only if they are wanted.
  std::vector<Event>& events() { return events_; }
  void want_hits(bool wanted) { hits_wanted_ = wanted; }

 private:
  struct Mechanics;

  void let_in();

  int dimensions_;
  Area bounds_;
  Tick tick_ = 0;
  std::unique_ptr<Mechanics> mechanics_;
  std::vector<Zone> zones_;
  std::vector<Zone> next_zones_;
  std::vector<Splash> splashes_;
  std::vector<Event> events_;
  bool hits_wanted_ = true;
};

}  // namespace wobble
