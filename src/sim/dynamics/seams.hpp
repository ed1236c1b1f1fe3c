// Finds the colliders that lie flush against one another; see collision/internal_edges.hpp.
#pragma once

#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// One side of a contact.
struct ContactSide {
  ColliderId collider;
  PlacedCollider placed;
  /// Outwards.
  Vec3 normal;
  /// On its surface.
  std::span<const Vec3> points;
};

/// Only scenery and the parts of one body are taken to lie flush.
inline bool may_have_seams(const Body& body) {
  return !body.is_ball && (!body.is_dynamic() || body.shape.colliders.size() > 1);
}

/// If a neighbour hides this side from `touched`, at `time` into the tick, the normal that the neighbour has there.
std::optional<Vec3> normal_across_seam(const RigidState& state, const ContactSide& side, const PlacedCollider& touched,
                                       const CollisionFilter& filter, double time);

/// Whether a neighbour of either collider takes this contact.
bool is_internal(const RigidState& state, const ContactJacobian& jacobian);

}  // namespace wobble::physics
