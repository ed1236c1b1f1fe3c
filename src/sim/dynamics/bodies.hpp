// How the solver stores bodies.
//
// What it needs on every tick is kept by *slot*, and slots are sorted by place, so that neighbours in the world are
// neighbours in memory. Positions and free flight are in doubles. Contacts work on rows of floats, which hold
// velocities and the movement since the last sorting, and so are as exact far from the origin as near it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/collision/collider.hpp"

namespace wobble::physics {

using Slot = std::uint32_t;

/// `v`, shortened to a length of `most` if it is longer.
inline Vec3 limited(Vec3 v, double most) {
  const double squared = dot(v, v);
  return squared > most * most ? v * (most / std::sqrt(squared)) : v;
}

/// Four floats, which the kernels load at once.
struct alignas(16) Row {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  Vec3 xyz() const { return {x, y, z}; }
  void set(Vec3 v) { *this = {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), w}; }
};

/// What rarely changes, or is rarely needed.
struct Body {
  ObjectId owner = ObjectId::none;
  ObjectId leader = ObjectId::none;
  Slot slot = 0;
  BodyType type = BodyType::disabled;
  /// A ball of constant size that spins freely. Contacts between free ones take the fast path.
  bool plain_ball = false;
  bool spin_driven = false;
  /// A bit for each wall of the bounds that it has not come inside of yet.
  std::uint8_t outside = 0;
  /// It was in water on the last tick, or has only just appeared, so water would not splash.
  bool wet = true;

  float bounce = 0;
  float friction = 0;
  float rolling_friction = 0;
  /// One of these is 0.
  double density = 0;
  double fixed_mass = 0;

  double mass = 0;
  Compound solid;
  /// Its pieces a tick from now, while it is changing shape smoothly.
  std::vector<Collider> next_pieces;
  /// From the centre of mass to its farthest point.
  double reach = 0;
  Rotation orientation;
  Hit hit;
  /// The speed at which its surface runs round it like a tank's tracks: clockwise, and only where it faces down, or it
  /// would climb any wall and fall on its back.
  double tread = 0;

  /// How fast a piece's surface moves outwards near a point, given in its own coordinates, while it changes shape.
  double swell(std::size_t piece, Vec3 point) const;
  /// The tread's velocity where the surface faces along `outwards`.
  Vec3 tread_velocity(const Pose& pose, Vec3 outwards) const {
    return tread != 0 && dot(outwards, pose.y) > 0.3 ? to_vec3(perpendicular(outwards.xy())) * tread : Vec3{};
  }
  /// Keeps a hit, unless it is a tap that would cut short the squash of a harder one just before.
  void take(const Hit& next);
  /// It is driven after that object, which it must therefore not push.
  bool chases(ObjectId object) const { return type == BodyType::kinematic && object != ObjectId::none && object == leader; }
};

/// A body's centre of mass in flight.
struct Course {
  Vec3 position;
  Vec3 velocity;
  /// In degrees per second, and the 2D angle.
  Vec3 spin;
  Angle angle;
  /// The part of the current tick that impacts have already carried it through.
  double elapsed = 0;
  BodyId id{};
  /// The length at which its row gives the spin as a speed: a ball's radius, which spares the kernels that factor.
  float arm = 1;

  Vec3 radians_per_second() const { return spin * (pi / 180); }
};

class Bodies {
 public:
  explicit Bodies(int dimensions) : flat(dimensions == 2) {}

  const bool flat;

  // By id.
  std::vector<Body> list;

  // By slot. Free bodies come first.
  std::vector<Course> courses;
  /// Velocity, with the inverse mass in w. In 2D, z holds the spin.
  std::vector<Row> linear;
  /// What `linear` would be without this tick's contacts.
  std::vector<Row> launch;
  /// How far a body that is in contact goes in this tick, in the manner of `linear`, until its course takes that on.
  std::vector<Row> travel;
  /// The spin in 3D.
  std::vector<Row> angular;
  /// Movement since the last sorting. w is 0 unless it has been hit in this tick, and then marks the round of impacts.
  std::vector<Row> shift;
  /// Each free body's acceleration; empty while that is `gravity` for all.
  std::vector<Vec3> pulls;
  Vec3 gravity;
  Slot free_count = 0;

  Body& operator[](BodyId id) { return list[index_of(id)]; }
  const Body& operator[](BodyId id) const { return list[index_of(id)]; }
  const Body& at(Slot slot) const { return (*this)[courses[slot].id]; }

  BodyId add(const BodyDefinition& definition);
  void reshape(BodyId id, const Shape& shape);
  void place(BodyId id, const BodyState& state);
  BodyState state(BodyId id) const;

  /// Gives the bodies the slots that `order` lists their present ones in, and starts their shifts again.
  void sort(std::span<const Slot> order, Slot free_bodies);

  /// A density is the mass of a square or cube of 100 px.
  double mass_of(double volume, double density) const { return density * volume / (flat ? 1e4 : 1e6); }

  bool is_free(Slot slot) const { return slot < free_count; }
  Vec3 pull(Slot slot) const { return !is_free(slot) ? Vec3{} : pulls.empty() ? gravity : pulls[slot]; }
  double inverse_mass(Slot slot) const { return is_free(slot) ? 1 / at(slot).mass : 0; }
  double inverse_inertia(Slot slot) const;

  /// Where it will be after flying freely for this long.
  Pose pose(Slot slot, double later = 0) const;

  /// The velocity and the spin in radians per second that the rows hold.
  struct Speeds {
    Vec3 velocity;
    Vec3 spin;
  };
  Speeds row_speeds(Slot slot) const {
    const Row& row = linear[slot];
    if (flat) return {{row.x, row.y}, {0, 0, row.z / courses[slot].arm}};
    return {row.xyz(), angular[slot].xyz() / courses[slot].arm};
  }
  void set_row_speeds(Slot slot, const Speeds& speeds) {
    const Vec3 rim = speeds.spin * courses[slot].arm;
    linear[slot].set(flat ? Vec3{speeds.velocity.x, speeds.velocity.y, rim.z} : speeds.velocity);
    if (!flat) angular[slot].set(rim);
  }
  /// Copies the course's velocity and spin into the rows.
  void refresh_rows(Slot slot) {
    set_row_speeds(slot, {courses[slot].velocity, courses[slot].radians_per_second()});
    launch[slot] = linear[slot];
  }

  void move(Slot slot, Vec3 by) {
    courses[slot].position += by;
    shift[slot].set(shift[slot].xyz() + by);
  }
  /// By this many degrees about each axis.
  void turn(Slot slot, Vec3 by) {
    if (flat) {
      courses[slot].angle += Angle{by.z};
    } else if (by != Vec3{}) {
      turn_in_space(slot, by);
    }
  }

 private:
  void turn_in_space(Slot slot, Vec3 by);
};

}  // namespace wobble::physics
