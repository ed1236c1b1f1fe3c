#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "base/time.hpp"
#include "sim/diverged.hpp"
#include "sim/event.hpp"
#include "sim/fields/blast.hpp"
#include "sim/fields/zone.hpp"
#include "sim/goal.hpp"
#include "sim/joint.hpp"
#include "sim/liquid/liquid.hpp"
#include "sim/soft/gel.hpp"

namespace wobble {

class ArchiveReader;
class ArchiveWriter;

/// What can be seen of the world at one time: plain data, for drawing and tracing while the world moves on.
struct WorldState {
  std::vector<BodyState> bodies;
  /// By body: the last hit that mattered.
  std::vector<Hit> hits;
  std::vector<GelState> gels;
  std::vector<JointState> joints;
  std::vector<LiquidState> liquids;
  Vec3 gravity;

  const BodyState& operator[](BodyId id) const { return bodies[index_of(id)]; }
  BodyState& operator[](BodyId id) { return bodies[index_of(id)]; }
  const GelState& operator[](GelId id) const { return gels[index_of(id)]; }
  const JointState& operator[](JointId id) const { return joints[index_of(id)]; }
  const LiquidState& operator[](LiquidId id) const { return liquids[index_of(id)]; }

  /// Adds the state and the last hit of each of these bodies.
  void hash_bodies(BodyId first, std::size_t count, Hash& hash) const;
};

/// The bodies, the gels and everything that pushes them. A copy goes on exactly as the original does.
class World {
 public:
  /// `bounds` may be endless on any side.
  World(int dimensions, const Aabb& bounds);
  ~World();
  World(const World& other);
  World& operator=(World&& other) noexcept;

  const Aabb& bounds() const;
  Tick tick() const;
  /// Whether there is a body or gel that others could push.
  bool has_dynamic_bodies() const;
  Vec3 gravity() const;
  void set_gravity(Vec3 gravity);
  /// Sleep changes nothing that can be seen, so only benchmarks and tests switch it off.
  void allow_sleep(bool allowed);

  /// Zones and filters that name `model` also hold for what is added for `copy` from now on.
  void declare_copy(ObjectId copy, ObjectId model);

  /// It starts disabled, at the origin. Throws InputError if its shape cannot be used.
  BodyId add(BodyDefinition body);
  /// Place it first: whether it is inside the bounds is decided when it becomes dynamic.
  void set_type(BodyId id, BodyType type);
  /// `next` is its shape a tick later, towards which its surface moves and pushes. After a jump there is none.
  void reshape(BodyId id, const Shape& shape, const std::optional<Shape>& next);
  void place(BodyId id, const BodyState& state);
  BodyState state(BodyId id) const;
  Vec3 centre_of_mass(BodyId id) const;
  double mass(BodyId id) const;
  /// Moves a dynamic body by `by`, and adds to the velocity of its centre of mass and to its spin, in degrees a second.
  void nudge(BodyId id, Vec3 by, Vec3 velocity, Vec3 spin = {});
  void set_surface_motion(BodyId id, const SurfaceMotion& motion);
  /// It holds until it is set again, and acts while the body is dynamic.
  void set_goal(BodyId id, const Goal& goal);
  void set_piece_filter(BodyId id, const PieceFilter& piece);
  /// From a point to the surface of a body or a gel, roughly. Inside a body it is negative.
  double distance_to(const JointEnd& thing, Vec3 point) const;

  /// It starts disabled, in its rest pose around the origin.
  GelId add(GelDefinition gel);
  /// Place it first. All points of a kinematic gel follow `steer`, and it cannot become dynamic again.
  void set_type(GelId id, BodyType type);
  /// Puts it there in its rest pose, with that velocity and spin.
  void place(GelId id, const BodyState& state);
  /// The placement that its pins are to have at the end of the next tick.
  void steer(GelId id, const BodyState& next);
  /// From now on its rest shape is this many times as large as its topology. A free gel grows about `pivot`, or else
  /// about its own centre.
  void rescale(GelId id, double scale, std::optional<Vec3> pivot = {});
  /// As for a body. A gel with pins has no goal.
  void set_goal(GelId id, const Goal& goal);
  void set_piece_filter(GelId id, const PieceFilter& piece);
  /// The position and velocity of its centre of mass.
  BodyState centre(GelId id) const;
  double mass(GelId id) const;
  /// Moves all of it by `by`, as it is deformed, and adds `velocity` to each point that is not pinned.
  void nudge(GelId id, Vec3 by, Vec3 velocity);

  /// It starts empty. Only in 2D.
  LiquidId add(LiquidDefinition liquid);
  /// All liquids share the finest spacing that any has asked for. A drop stands for a square of that side.
  double liquid_spacing() const;
  void set_material(LiquidId id, const LiquidMaterial& material);
  /// Throws Diverged past `most_drops`.
  void pour(LiquidId id, std::span<const Drop> drops);
  /// The same at the next `detonate`, when all else is in place, but for the drops that are inside bodies and gels.
  void fill(LiquidId id, std::vector<Drop> drops);
  void drain(LiquidId id);
  /// The mean of its drops, if it has any.
  std::optional<Drop> centre(LiquidId id) const;

  /// It starts unconnected.
  JointId add_joint(ObjectId owner);
  /// Does nothing, and returns false, while an end is disabled. It lasts until it breaks or an end is disabled again.
  bool connect(JointId id, const JointDefinition& joint);
  void adjust(JointId id, const JointSettings& settings);
  void disconnect(JointId id);
  JointState state(JointId id) const;

  /// It starts switched off.
  ZoneId add_zone();
  /// From the next tick on, until it is set again.
  void set_zone(ZoneId id, const std::optional<Zone>& zone);

  /// It goes off at the next `detonate`, so that it meets whatever else appears at the same time. Returns its number.
  std::size_t add_blast(const Blast& blast);
  void detonate();
  /// What a blast of the last tick with a `detonate` removed.
  std::span<const Rubble> rubble_of(std::size_t blast) const;

  /// Whether a ball would be clear of all bodies, not counting the bounds.
  bool is_vacant(Vec3 centre, double radius);
  /// In 2D: the point of a gel, a body or the floor that a disc touches first on its way. It passes through `ignored`.
  std::optional<Vec3> cast(Vec3 from, Vec3 to, double radius, ObjectId ignored);

  /// The acceleration that gravity and the last tick's zones give one point of an object that is no body, such as a
  /// chain. The object counts as having a mass and a density of 1.
  Vec3 acceleration_at(Vec3 point, Vec3 velocity, ObjectId object) const;
  /// Whether such a point is in the water of one of those zones.
  bool is_under_water(Vec3 point, ObjectId object) const;

  /// Throws Diverged.
  void step();
  WorldState capture() const;
  /// Moves what was captured a tick ago `share` of the way to now, which is to `time`.
  void interpolate(WorldState& earlier, double share, double time) const;

  EventStream& stream();

  /// All its state, which a world of the same scene with the same gels can `load`, to go on exactly as this one does.
  void save(ArchiveWriter& archive) const;
  /// Throws InputError.
  void load(ArchiveReader& archive);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace wobble
