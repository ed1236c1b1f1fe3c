// How rigid bodies are stored: by id what rarely changes, and by slot what each tick reads and writes.
#pragma once

#include <span>
#include <vector>

#include "sim/collision/broad_phase.hpp"
#include "sim/collision/collider.hpp"
#include "sim/dynamics/rows.hpp"
#include "sim/joint.hpp"

namespace wobble::physics {

enum class ContactId : std::uint32_t { none };
enum class IslandId : std::uint32_t { none };
enum class SensorId : std::uint32_t {};

/// A solver set: the bodies and constraints that are stepped together. The n-th of those up to `finest` takes 2^n
/// substeps a tick. Those from `first_hosted` on each belong to an island of gels, and take its substeps.
enum class SetId : std::uint32_t { coarsest, finest = 5, asleep, moving_kinematic, none, first_hosted };

constexpr bool is_awake(SetId set) { return set <= SetId::finest || set >= SetId::first_hosted; }

/// `v`, shortened to a length of `most` if it is longer.
inline Vec3 limited(Vec3 v, double most) {
  const double squared = dot(v, v);
  return squared > most * most ? v * (most / std::sqrt(squared)) : v;
}

/// A linear velocity, and an angular one in radians per second.
struct Twist {
  Vec3 velocity;
  Vec3 spin;

  Vec3 at(Vec3 arm) const { return velocity + cross(spin, arm); }

  friend bool operator==(const Twist&, const Twist&) = default;
};

struct ContactEdge {
  ContactId contact = ContactId::none;
  BodyId other{};
};

struct Body {
  Slot slot = 0;
  SetId set = SetId::none;
  BodyType type = BodyType::disabled;
  bool is_ball = false;
  bool fixed_spin = false;
  /// Its contacts begin at this separation.
  float contact_margin = 0;
  IslandId island = IslandId::none;
  double inverse_mass = 0;
  /// In 3D, `shape.anisotropy` has the rest of the tensor.
  double inverse_inertia = 0;
  /// The impacts that it has had in this tick, and the time of the last, from the tick's start.
  std::uint32_t impacts = 0;
  double impact_time = 0;
  Compound shape;
  /// Its colliders a tick from now, while it is changing shape smoothly.
  std::vector<Collider> next_colliders;
  ContactMaterial material;
  SurfaceMotion surface;
  CollisionFilter filter;

  std::vector<ContactEdge> edges;
  /// Sorted: those that are connected.
  std::vector<JointId> joints;
  /// One for each collider, unless it is disabled.
  std::vector<ProxyId> proxies;
  /// Sorted: at least those that its fat AABBs meet.
  std::vector<SensorId> sensors;
  std::uint32_t index_in_set = 0;
  std::uint32_t index_in_island = 0;
  /// Until this tick a penetration is put down to a jump, and not to motion.
  std::uint64_t displaced_until = 0;
  /// A kinematic body has been moved since the islands were last reviewed.
  bool has_moved = false;

  /// As in its definition.
  struct GivenMass {
    std::optional<double> density;
    std::optional<double> mass;
    Vec2 ballast;
  } given;
  double mass = 0;
  double density = 0;
  /// Of the water that has to move with it. It adds to its inertia, and not to its weight.
  double added_mass = 0;

  bool is_dynamic() const { return type == BodyType::dynamic; }
  /// Whether it may move in this tick.
  bool is_active() const { return is_awake(set) || set == SetId::moving_kinematic; }

  /// The change of spin from an angular impulse.
  Vec3 spin_from(const Pose& pose, Vec3 moment) const {
    return (shape.anisotropy ? pose.vector_to_world(shape.anisotropy->inverse * pose.vector_to_local(moment))
                             : moment) *
           inverse_inertia;
  }
  /// The same as a matrix.
  Mat3 inverse_inertia_at(const Pose& pose) const {
    return shape.anisotropy ? pose.tensor_to_world(shape.anisotropy->inverse) * inverse_inertia
                            : Mat3::scaling(inverse_inertia);
  }
  /// No axis has more.
  double greatest_inverse_inertia() const {
    return inverse_inertia * (shape.anisotropy ? shape.anisotropy->inverse.trace() : 1);
  }
  /// In 3D: the most that turning adds to the inverse mass at `arm`, in any direction that is square to `normal`.
  double inverse_tangent_inertia(const Pose& pose, Vec3 arm, Vec3 normal) const;

  /// How fast a collider's surface moves outwards near a point, given in its own coordinates, while it changes shape.
  double growth_speed(std::size_t collider, Vec3 point) const;
  /// The velocity that `surface` gives the part that faces along `outwards`.
  Vec3 surface_velocity(const Pose& pose, Vec3 outwards) const;
};

/// A body's centre of mass at the start of the tick, in doubles.
struct MotionState {
  Vec3 position;
  Twist twist;
  /// In 2D.
  Angle angle;
  /// What gravity and other fields give it.
  Vec3 acceleration;
  BodyId id{};
  /// The radius at which its rows give the turn as a length.
  float radius = 1;
  double inverse_radius = 1;
  /// At a lower speed, in px/s, it cannot pass through anything within a tick.
  double safe_speed = 0;
  /// From `angle` to the third number of its pose. It is 0 for a ball, whose turn changes no separation.
  double arc_per_degree = 0;

  void copy_pose(PoseRow& row, bool flat) const {
    row.x = PoseRow::fixed(position.x);
    row.y = PoseRow::fixed(position.y);
    row.z = PoseRow::fixed(flat ? angle.degrees * arc_per_degree : position.z);
  }
};

/// The rest of a 3D body's motion state.
struct TurnState {
  Rotation orientation;
  /// The sum of its turns so far, as rotation vectors times its radius. Over a short time, its change is the turn.
  Vec3 arc;
};

struct Bodies {
  bool flat = true;
  std::vector<Body> list;

  // By slot.
  std::vector<MotionState> motions = std::vector<MotionState>(1);
  /// With the inverse mass in w.
  std::vector<Row> velocities = std::vector<Row>(1);
  /// What `velocities` would be without this tick's constraints.
  std::vector<Row> free_velocities = std::vector<Row>(1);
  /// w is 0 for a 2D ball, whose turn is left out of its pose, and otherwise 1.
  std::vector<Row> accelerations = std::vector<Row>(1);
  /// How far it goes in this tick: first as predicted, and then as solved. w is above 0 if a constraint has pushed it.
  std::vector<Row> travels = std::vector<Row>(1);
  std::vector<PoseRow> poses = std::vector<PoseRow>(1);
  std::vector<PoseRange> pose_ranges = std::vector<PoseRange>(1);
  /// In a 2D world with joints: the cosine and sine of the angle, for the bodies that have one, within the solver.
  std::vector<Row> headings;
  /// For the turn in 3D, and empty in 2D. The w of a spin is 0 for a ball, whose turn is left out of its pose
  /// and its predicted travel, and otherwise 1.
  std::vector<TurnState> turns = std::vector<TurnState>(flat ? 0 : 1);
  std::vector<Row> spins = std::vector<Row>(flat ? 0 : 1);
  std::vector<Row> free_spins = std::vector<Row>(flat ? 0 : 1);
  std::vector<Row> turn_travels = std::vector<Row>(flat ? 0 : 1);
  std::vector<PoseRow> turn_poses = std::vector<PoseRow>(flat ? 0 : 1);
  std::vector<PoseRange> turn_ranges = std::vector<PoseRange>(flat ? 0 : 1);

  Body& operator[](BodyId id) { return list[index_of(id)]; }
  const Body& operator[](BodyId id) const { return list[index_of(id)]; }
  MotionState& motion(BodyId id) { return motions[(*this)[id].slot]; }
  const MotionState& motion(BodyId id) const { return motions[(*this)[id].slot]; }

  int dimensions() const { return flat ? 2 : 3; }
  double mass_of(double volume, double density) const { return mass_per_volume(density * volume, flat); }

  BodyId add(const BodyDefinition& definition);
  void set_shape(BodyId id, Compound shape);
  void set_type(BodyId id, BodyType type);
  void set_state(BodyId id, const BodyState& state);
  BodyState state(BodyId id) const;
  void set_acceleration(Slot slot, Vec3 acceleration) {
    motions[slot].acceleration = acceleration;
    accelerations[slot].set(acceleration);
  }

  Rotation orientation(const Body& body) const;
  Mat3 inverse_inertia(const Body& body) const {
    return body.inverse_inertia_at(body.shape.anisotropy ? pose(body) : Pose{});
  }
  /// Where it is after flying freely for this long, and how it moves then.
  Pose pose(const Body& body, double time = 0) const;
  Twist twist(const Body& body, double time) const {
    const MotionState& motion = motions[body.slot];
    return {motion.twist.velocity + motion.acceleration * time, motion.twist.spin};
  }

  /// Changes its twist at `time` into the tick. The state at the tick's start becomes the one from which it would have
  /// flown there, so all bodies keep one clock.
  void change_twist(const Body& body, const Twist& to, double time = 0);

  /// A twist, and the travel so far in this tick, as the rows hold them while the solver runs.
  Twist solver_twist(Slot slot) const { return from_rows(slot, velocities, spins); }
  Twist solver_travel(Slot slot) const { return from_rows(slot, travels, turn_travels); }
  Twist from_rows(Slot slot, const std::vector<Row>& linear, const std::vector<Row>& angular) const {
    const Row& row = linear[slot];
    const Vec3 rim = flat ? Vec3{0, 0, row.z} : angular[slot].xyz();
    return {{row.x, row.y, flat ? 0 : row.z}, rim * motions[slot].inverse_radius};
  }
  void set_solver_twist(Slot slot, const Twist& twist) {
    const Vec3 rim = twist.spin * motions[slot].radius;
    velocities[slot].set(flat ? Vec3{twist.velocity.x, twist.velocity.y, rim.z} : twist.velocity);
    if (!flat) spins[slot].set(rim);
  }

  /// Copies the motion state into the rows.
  void refresh_velocity(Slot slot) {
    set_solver_twist(slot, motions[slot].twist);
    free_velocities[slot] = velocities[slot];
    if (!flat) free_spins[slot] = spins[slot];
  }
  void refresh_pose(Slot slot) {
    motions[slot].copy_pose(poses[slot], flat);
    if (!flat) turn_poses[slot] = PoseRow{}.moved(turns[slot].arc);
  }
  void refresh_heading(Slot slot);
  /// Whether it is still inside its fat AABBs.
  bool is_in_range(Slot slot) const {
    return pose_ranges[slot].holds(poses[slot]) && (flat || turn_ranges[slot].holds(turn_poses[slot]));
  }

  /// By this many radians about each axis.
  void turn(Slot slot, Vec3 by) {
    if (flat) {
      motions[slot].angle += Angle::from_radians(by.z);
    } else if (by != Vec3{}) {
      turn_in_space(slot, by);
    }
  }
  void turn_in_space(Slot slot, Vec3 by);
  /// Ends a 3D body's tick, in which it has turned by this much, and lets its spin precess.
  void turn_and_precess(Slot slot, Vec3 by);

  /// Gives the bodies the slots that `order` lists their present ones in.
  void reorder(std::span<const Slot> order);
};

}  // namespace wobble::physics
