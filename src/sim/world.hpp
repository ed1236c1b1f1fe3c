#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/time.hpp"
#include "sim/fields/blast.hpp"
#include "sim/diverged.hpp"
#include "sim/event.hpp"
#include "sim/soft/gel.hpp"
#include "sim/fields/zone.hpp"

namespace wobble {

/// What can be seen of the world at one time: plain data, for drawing and tracing while the world moves on.
struct WorldState {
  std::vector<BodyState> bodies;
  std::vector<GelState> gels;

  const BodyState& operator[](BodyId id) const { return bodies[index_of(id)]; }
  BodyState& operator[](BodyId id) { return bodies[index_of(id)]; }
  const GelState& operator[](GelId id) const { return gels[index_of(id)]; }
};

/// The bodies, and everything that pushes them.
class World {
 public:
  /// `bounds` may be endless on any side.
  World(int dimensions, const Aabb& bounds);
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  const Aabb& bounds() const { return bounds_; }
  Tick tick() const { return tick_; }
  /// Whether there is a body or gel that others could push.
  bool has_free_bodies() const;
  Vec3 gravity() const;
  void set_gravity(Vec3 gravity);

  /// It starts absent, at the origin. Throws InputError if its shape cannot be used.
  BodyId add(const BodyDefinition& body);
  /// Place it first: whether it is inside the bounds is decided when it is set free.
  void set_type(BodyId id, BodyType type);
  /// `next` is its shape a tick later, towards which its surface moves and pushes. After a jump there is none.
  void reshape(BodyId id, const Shape& shape, const std::optional<Shape>& next);
  void place(BodyId id, const BodyState& state);
  BodyState state(BodyId id) const;
  /// Makes a 2D body's surface run round it like a tank's tracks, so that it drives to its right at this speed.
  void set_tread(BodyId id, double speed);
  /// Moves a 2D box's, rod's or polygon's centre of mass within it. Call it before the body is first placed.
  void shift_centre_of_mass(BodyId id, Vec2 by);

  /// It starts absent, as written around the origin.
  GelId add(const GelDefinition& gel);
  /// Place it first. All points of a driven gel follow `steer`, and it cannot be set free again.
  void set_type(GelId id, BodyType type);
  /// Puts it there as written, with that velocity and spin.
  void place(GelId id, const BodyState& state);
  /// The placement that its pins are to have at the end of the next tick.
  void steer(GelId id, const BodyState& next);
  /// The position and velocity of its centre of mass.
  BodyState centre(GelId id) const;

  /// Says whether a ball would be clear of the bodies that are present now. It stays valid until the world changes.
  std::function<bool(Vec3 centre, double radius)> vacancy(const Aabb& within) const;

  /// In 2D: the point of a gel, a body or the floor that a disc touches first on its way. It passes through `missed`.
  std::optional<Vec3> sweep(Vec3 from, Vec3 to, double radius, ObjectId missed) const;

  /// It goes off at the next `detonate`, so that it meets whatever else appears at the same time. Returns its number.
  std::size_t add_blast(const Blast& blast);
  void detonate();
  /// What a blast of the last `detonate` removed.
  std::span<const Rubble> rubble_of(std::size_t blast) const;

  /// Adds a zone for the next tick only.
  void add_zone(const Zone& zone) { next_zones_.push_back(zone); }

  /// The acceleration that gravity and the last tick's zones give one point of an object that is no body, such as a
  /// chain. The object counts as having a mass of 1.
  Vec3 acceleration_at(Vec3 point, Vec3 velocity, ObjectId object, double density = 1) const;
  /// The water, among those zones, that such a point is in.
  std::optional<ObjectId> water_at(Vec3 point, ObjectId object) const;

  /// Throws Diverged.
  void step();
  WorldState capture() const;
  /// Moves what was captured a tick ago `share` of the way to now, which is to `time`.
  void interpolate(WorldState& earlier, double share, double time) const;

  /// Of the last tick.
  const std::vector<Splash>& splashes() const { return splashes_; }
  /// One that something other than a body or gel will make in the next tick.
  void add_splash(const Splash& splash);

  /// Those that nobody has taken yet, which others may add to. Hits are listed only if they are wanted.
  std::vector<Event>& events() { return events_; }
  void want_hits(bool wanted) { hits_wanted_ = wanted; }

 private:
  struct Mechanics;

  void let_in();

  int dimensions_;
  Aabb bounds_;
  Tick tick_ = 0;
  std::unique_ptr<Mechanics> mechanics_;
  std::vector<Zone> zones_;
  std::vector<Zone> next_zones_;
  std::vector<Splash> splashes_;
  std::vector<Event> events_;
  bool hits_wanted_ = true;
};

}  // namespace wobble
