#pragma once

#include <compare>

#include "sim/collision/narrow_phase.hpp"
#include "sim/dynamics/bodies.hpp"

namespace wobble::physics {

struct ColliderId {
  BodyId body{};
  std::uint32_t index = 0;

  std::uint64_t key() const { return std::uint64_t{index_of(body)} << 32 | index; }
  friend bool operator==(ColliderId a, ColliderId b) { return a.key() == b.key(); }
  friend auto operator<=>(ColliderId a, ColliderId b) { return a.key() <=> b.key(); }
};

/// The second is of a dynamic body. If both are, the first has the lower id.
using ColliderPair = std::array<ColliderId, 2>;

/// A pair of colliders at one time within the tick, in doubles: its manifold, and how its bodies answer an impulse.
/// Impacts are solved with it, and constraints are prepared from it.
struct ContactJacobian {
  using Twists = std::array<Twist, 2>;

  /// After both bodies have flown freely for `later`.
  ContactJacobian(const Bodies& from, const ColliderPair& pair, double later);

  ColliderPair colliders;
  double time;
  bool flat;
  std::array<const Body*, 2> bodies;
  std::array<Pose, 2> poses;
  Twists twists;
  Manifold manifold;
  /// The velocity of the second's surface over the first's that comes from their surface motions.
  Vec3 surface_velocity;
  /// How fast the separation at each point shrinks because the colliders are changing shape.
  std::array<double, Manifold::most_points> growth{};
  /// How fast it shrinks in all, by the twists before any impulse.
  std::array<double, Manifold::most_points> closing_speeds{};
  /// How fast the closing speed rises because the two have different accelerations.
  double closing_acceleration;

  PlacedCollider placed(std::size_t end) const {
    return {bodies[end]->shape.colliders[colliders[end].index], poses[end]};
  }
  /// From a body's centre of mass.
  Vec3 arm(std::size_t end, Vec3 position) const { return position - poses[end].origin; }
  /// Where friction acts: among the points that are deepest. It resists a twist as if it acted at `radius`.
  struct Patch {
    Vec3 centre;
    double radius = 0;
  };
  Patch patch() const;

  /// Of the second's surface, seen from the first's.
  Vec3 velocity(Vec3 position) const {
    return twists[1].at(arm(1, position)) - twists[0].at(arm(0, position)) + surface_velocity;
  }
  /// No parts of the two close faster along the normal in this tick, however they turn.
  double closing_bound() const;
  /// The radians per second at which the two turn, added up. The turn of a ball does not count.
  double turn_rate() const;

  /// The change of normal speed at one point from a unit impulse at another, or at the same one.
  double inverse_normal_mass(std::size_t point, std::size_t other) const;
  /// The greatest in any direction along the surface.
  double inverse_tangent_mass(Vec3 position) const;
  /// Changes `twists` by an impulse on the second, and its opposite on the first.
  void apply_impulse(Vec3 position, Vec3 impulse);

  bool grounded() const { return !bodies[0]->is_dynamic(); }
  double friction() const { return std::min(bodies[0]->material.friction, bodies[1]->material.friction); }
  double bounce() const { return std::max(bodies[0]->material.bounce, bodies[1]->material.bounce); }
  /// The separation at which they get a constraint.
  double margin() const { return std::min(bodies[grounded() ? 1 : 0]->contact_margin, bodies[1]->contact_margin); }
};

}  // namespace wobble::physics
