#pragma once

#include <vector>

#include "base/area.hpp"
#include "base/hash.hpp"
#include "base/time.hpp"
#include "sim/body.hpp"
#include "sim/event.hpp"

namespace wobble {

/// What can be seen of the world at one time: plain data, for drawing and tracing while the world moves on.
struct WorldState {
  std::vector<BodyState> bodies;

  const BodyState& operator[](BodyId id) const { return bodies[index_of(id)]; }
  BodyState& operator[](BodyId id) { return bodies[index_of(id)]; }
};

/// The bodies, and everything that pushes them.
class World {
 public:
  /// `bounds` may be endless on any side.
  World(int dimensions, const Area& bounds) : dimensions_(dimensions), bounds_(bounds) {}

  int dimensions() const { return dimensions_; }
  const Area& bounds() const { return bounds_; }
  Tick tick() const { return tick_; }
  Vec3 gravity() const { return gravity_; }
  void set_gravity(Vec3 gravity) { gravity_ = gravity; }

  /// It starts absent.
  BodyId add(BodyDefinition body);
  void set_role(BodyId id, Role role) { roles_[index_of(id)] = role; }
  void reshape(BodyId id, Shape shape) { bodies_[index_of(id)].shape = std::move(shape); }
  void place(BodyId id, const BodyState& state) { bodies_[index_of(id)].state = state; }
  BodyState state(BodyId id) const { return bodies_[index_of(id)].state; }

  void step();
  WorldState capture() const;

  /// Those that nobody has taken yet, which others may add to.
  std::vector<Event>& events() { return events_; }

 private:
  void keep_in_bounds(BodyDefinition& body, Vec3 before);

  int dimensions_;
  Area bounds_;
  Vec3 gravity_;
  Tick tick_ = 0;
  std::vector<BodyDefinition> bodies_;
  std::vector<Role> roles_;
  std::vector<Event> events_;
};

}  // namespace wobble
