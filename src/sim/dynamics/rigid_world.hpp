#pragma once

#include "base/function_ref.hpp"
#include "sim/dynamics/impacts.hpp"

namespace wobble::physics {

/// The rigid bodies, their contacts and the broad phase. Whatever is changed through it wakes what that concerns, and a
/// call that changes nothing costs next to nothing and wakes nobody.
///
/// A tick is `begin_tick`, then `set_acceleration` for the awake bodies that feel more than gravity, and then `step`.
class RigidWorld {
 public:
  explicit RigidWorld(int dimensions) : state_{.bodies = {.flat = dimensions == 2}} {}

  const Bodies& bodies() const { return state_.bodies; }
  const RigidState& state() const { return state_; }
  bool has_dynamic_bodies() const { return state_.islands.size() > 0; }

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
  /// Changes a dynamic body's position and twist by these.
  void nudge(BodyId id, Vec3 offset, const Twist& change);
  void wake(BodyId id);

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
  /// returns false if the change is so great that the body must then be passed to `nudge`.
  [[nodiscard]] bool set_acceleration(Slot slot, Vec3 acceleration, Vec3 spin_change = {});
  /// Returns the tick's impacts, in no fixed order. Throws Diverged.
  std::vector<Impact> step();

  /// Checks every invariant, and aborts if one fails.
  void validate() const;

  static auto members(auto& self) { return std::tie(self.state_); }

 private:
  void stir(BodyId id);
  void disturb(BodyId id);
  std::size_t useful_threads() const;

  RigidState state_;
};

}  // namespace wobble::physics
