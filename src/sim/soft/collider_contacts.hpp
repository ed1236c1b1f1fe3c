#pragma once

#include <optional>

#include "sim/collision/narrow_phase.hpp"
#include "sim/soft/vertex_contacts.hpp"

namespace wobble::physics {

/// A convex collider of a rigid body, where it is in the world.
struct MovingCollider : PlacedCollider {
  /// Of the body's centre.
  Vec3 velocity;
  /// How much faster than that its surface may go.
  double surface_speed = 0;
  /// If a point of its surface with this normal is on a seam: the neighbour's normal, as seen from `offset` farther
  /// out.
  FunctionRef<std::optional<Vec3>(Vec3 point, Vec3 normal, Vec3 offset)> across_seam;
  bool has_seams = false;
};

/// Finds where colliders touch collision meshes: the collision mesh's vertices against the collider, the collider's
/// corners against the collision mesh's facets and, in 3D, edges against edges. So a rod cannot slip between two
/// vertices, however thin it is.
class ColliderNarrowPhase {
 public:
  /// The result lasts until the next call.
  std::span<const MeshContact> collide(const MovingCollider& placed, const Surface& surface, const Lattice& lattice,
                                       bool flat);

 private:
  class Search;

  ProbeCollider probe_collider_;
  std::vector<FacetIndex> facets_;
  std::vector<VertexIndex> vertices_;
  /// By vertex, for those that are listed.
  std::vector<std::optional<SignedDistance>> ways_out_;
  std::vector<std::array<VertexIndex, 2>> edges_;
  std::vector<MeshContact> contacts_;
};

}  // namespace wobble::physics
