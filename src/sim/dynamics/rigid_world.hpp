#pragma once

#include <algorithm>

#include "base/function_ref.hpp"
#include "sim/dynamics/impacts.hpp"
#include "sim/dynamics/solver.hpp"

namespace wobble::physics {

/// The rigid bodies, their contacts and joints, and the broad phase. Whatever is changed through it wakes what that
/// concerns, and a call that changes nothing costs next to nothing and wakes nobody.
///
/// A tick is `begin_tick`, `set_acceleration` for the awake bodies that feel more than gravity, `collide`, `solve` and
/// `end_tick`. Gels add `set_hosts` and `solve_hosted` before `solve`.
class RigidWorld {
 public:
  explicit RigidWorld(int dimensions);

  const Bodies& bodies() const { return state_.bodies; }
  const RigidState& state() const { return state_; }
  bool has_dynamic_bodies() const { return state_.islands.size() > 0; }

  bool has_active_bodies() const {
    return std::ranges::any_of(state_.sets,
                               [](const SolverSet& set) { return set.id != SetId::asleep && !set.slots.empty(); });
  }

  Vec3 gravity() const { return state_.gravity; }
  /// It replaces every dynamic body's acceleration.
  void set_gravity(Vec3 gravity);
  void allow_sleep(bool allowed) { state_.may_sleep = allowed; }

  /// It starts disabled, at the origin. Throws InputError if its shape cannot be used.
  BodyId add(const BodyDefinition& definition) { return state_.bodies.add(definition); }
  void set_type(BodyId id, BodyType type);
  /// `next` is its shape a tick later, towards which its surface moves and pushes.
  void reshape(BodyId id, const Shape& shape, const std::optional<Shape>& next);
  void place(BodyId id, const BodyState& state);
  void set_filter(BodyId id, const CollisionFilter& filter);
  void set_surface_motion(BodyId id, const SurfaceMotion& motion);
  /// Adds to a dynamic body's twist.
  void nudge(BodyId id, const Twist& change);
  void wake(BodyId id);
  /// Has its fat AABBs and contacts looked at again, after a change that its motion does not show.
  void disturb(BodyId id);

  /// For a body without a shape that stands for something else. It wakes nothing if the body is dynamic.
  void refit_shapeless(BodyId id, double mass, Compound shape, const BodyState& state);

  JointId add_joint();
  /// Both ends are bodies that are not disabled. Whether they collide is left to their filters.
  void connect(JointId id, const JointDefinition& definition, std::array<std::optional<double>, 2> sprung_masses = {});
  void adjust(JointId id, const JointSettings& settings);
  void disconnect(JointId id, bool broke);
  /// Those that have broken, lost a body or been disconnected since the last call.
  std::vector<RigidState::EndedJoint> take_ended_joints() { return std::exchange(state_.ended_joints, {}); }

  /// It is brought up to date first. Throws Diverged.
  BroadPhase& broad_phase();
  /// Dynamic bodies know which sensors they are near. One without an area is gone.
  void set_sensor(SensorId id, const std::optional<Aabb>& area);
  /// Wakes the sleeping bodies near an area that `concerns` says yes to.
  void wake_near(const Aabb& area, FunctionRef<bool(const Body&)> concerns);

  /// Runs the broad phase. Throws Diverged.
  void begin_tick();
  std::vector<Slot> awake_slots();
  /// Gives a body its acceleration, and changes its spin at once. It may be called for several bodies at a time, and
  /// returns false if the change is so great that the body must then be passed to `disturb`.
  [[nodiscard]] bool set_acceleration(Slot slot, Vec3 acceleration, Vec3 spin_change = {});
  void set_added_mass(BodyId id, double mass);
  /// Runs the narrow phase and plays the tick's impacts, which it returns in no fixed order. Throws Diverged.
  std::vector<Impact> collide();
  /// Throws Diverged.
  void solve();
  /// Returns whether the islands were reviewed.
  bool end_tick();

  /// An island that touches gels, and the number of their island.
  struct Guest {
    IslandId island = IslandId::none;
    std::size_t host = 0;
  };
  /// These islands, which are sorted, wake and go with their hosts in this tick. All others go by themselves.
  void set_hosts(std::size_t hosts, std::span<const Guest> guests);
  /// Takes a host's guests through the tick together with `soft`. It may be called for several hosts at a time.
  void solve_hosted(std::size_t host, int substeps, SoftBodies& soft);
  void put_to_sleep(IslandId id);
  /// For the constraints of `solve_hosted`, which work on the same rows as the bodies' own.
  Bodies& bodies_for_solver() { return state_.bodies; }

  /// Checks every invariant, and aborts if one fails.
  void validate() const;

  static auto members(auto& self) { return std::tie(self.state_); }

 private:
  void activate(BodyId id);
  void break_joints();
  std::size_t useful_threads();

  RigidState state_;
};

}  // namespace wobble::physics
