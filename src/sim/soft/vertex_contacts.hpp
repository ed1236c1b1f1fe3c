#pragma once

#include <optional>

#include "sim/soft/surface.hpp"

namespace wobble::physics {

/// A point still counts as extreme with this steep a rise beside it, as a sine. A stricter test would drop corners that
/// are pressed flat, and none would give a sliding box ghost collisions with the vertices of a level surface.
inline constexpr double extreme_slack = 0.7;

/// A point that is tested against facets: a ball, a corner of a rigid body, or a vertex of a gel.
struct Probe {
  Vec3 position;
  double radius = 0;
  /// Wider gaps are of no interest.
  double reach = 0;
  /// How far it may have got behind a facet, and still be pushed back out.
  double depth = 0;
  /// Whether it is the foremost part of its own body in this direction.
  FunctionRef<bool(Vec3)> is_extreme;
  /// It is so wide that a string or a cloth may wrap round it, and touch it in many places at once.
  bool can_be_wrapped = false;
};

/// Where something touches a collision mesh, or soon may.
struct MeshContact {
  BarycentricPoint location;
  /// The way that the collision mesh is pushed.
  Vec3 normal;
  double separation = 0;
};

/// The contact that would bring a point out of a solid collision mesh, if it is inside.
std::optional<MeshContact> way_out_of(const Surface& surface, Vec3 point);

/// The narrow phase of probes against collision meshes. It keeps its scratch space from call to call.
class ProbeCollider {
 public:
  /// The result lasts until the next call.
  std::span<const MeshContact> collide(const Probe& probe, const Surface& surface, std::span<const FacetIndex> facets);

  /// How far the last probe was inside a solid mesh, by the facets given.
  double depth() const { return depth_; }

 private:
  /// The place on a facet that is nearest to the probe.
  struct ClosestPoint {
    FacetIndex facet = 0;
    /// Without the corners that have no weight, so it tells a face from an edge and a vertex.
    BarycentricPoint location;
    /// From there to the probe.
    Vec3 offset;
    double distance = 0;
  };

  void add(const Probe& probe, const MeshContact& contact);
  void keep_facets_beyond_tangents(const Probe& probe, const Surface& surface);
  void collide_solid(const Probe& probe, const Surface& surface);
  /// Takes a closest point from which the collision mesh falls away on all sides.
  void collide_convex_feature(const Probe& probe, const Surface& surface, const ClosestPoint& closest);

  std::vector<ClosestPoint> closest_points_;
  std::vector<MeshContact> contacts_;
  double depth_ = 0;
};

}  // namespace wobble::physics
