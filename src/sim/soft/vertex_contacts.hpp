#pragma once

#include <optional>

#include "sim/soft/surface.hpp"

namespace wobble::physics {

/// A part of a hull that leads is let off this steep a rise beside it, as a sine. A stricter test would drop corners
/// that are pressed flat, and none would let a sliding box trip over the vertices of a level surface.
inline constexpr double lead_slack = 0.7;

/// What can poke a facet: a ball, a corner of a rigid body, or a vertex of a gel.
struct Vertex {
  Vec3 position;
  double radius = 0;
  /// Wider gaps are of no interest.
  double reach = 0;
  /// How far it may have got behind a facet, and still be pushed back out.
  double depth = 0;
  /// Whether it is the foremost part of its own body in this direction.
  FunctionRef<bool(Vec3)> leads;
};

/// Where something touches a hull, or soon may.
struct MeshContact {
  BarycentricPoint location;
  /// The way that the hull is pushed.
  Vec3 normal;
  double separation = 0;
};

/// The poke that would bring a point out of a solid hull, if it is inside. It looks at every facet.
std::optional<MeshContact> way_out_of(const Surface& surface, Vec3 point);

/// Finds where tips touch hulls. It keeps its scratch space from call to call.
class VertexCollider {
 public:
  /// The result lasts until the next call.
  std::span<const MeshContact> collide(const Vertex& tip, const Surface& surface, std::span<const FacetIndex> facets);

 private:
  /// The place on a facet that is nearest to the tip.
  struct Foot {
    FacetIndex facet = 0;
    /// Without the corners that have no weight, so it tells a face from an edge and a vertex.
    BarycentricPoint location;
    /// From there to the tip.
    Vec3 offset;
    double distance = 0;
  };

  void add(const Vertex& tip, const MeshContact& contact);
  void collide_solid(const Vertex& tip, const Surface& surface);
  /// Takes a foot from which the hull falls away on all sides.
  void collide_convex_feature(const Vertex& tip, const Surface& surface, const Foot& foot);

  std::vector<Foot> feet_;
  std::vector<MeshContact> contacts_;
};

}  // namespace wobble::physics
