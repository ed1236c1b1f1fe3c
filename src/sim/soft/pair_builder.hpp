#pragma once

#include "sim/dynamics/bodies.hpp"
#include "sim/soft/gel_body.hpp"
#include "sim/soft/vertex_contacts.hpp"

namespace wobble::physics {

/// Prepares the constraints of one pair from what the narrow phase finds, and warm starts them from those that it had.
/// Only one may exist on a thread at a time.
class PairBuilder {
 public:
  /// `other` is the gel at the other end, or `gel` again.
  PairBuilder(const GelBody& gel, const GelBody& other, double friction);

  /// `contact` is on the gel of this `side`, and `location` on the other one.
  void add(std::uint32_t side, const MeshContact& contact, const BarycentricPoint& location, bool has_friction = true);
  /// `surface_velocity` is what the body's surface has besides its twist.
  void add(const MeshContact& contact, std::uint32_t collider, const Body& body, const Pose& pose, const Twist& twist,
           Vec3 surface_velocity);
  /// Keeps a triangle or tetrahedron of the gel's lattice from turning inside out, if its points could do that by
  /// moving as they do, or by `travel`.
  void add_strain_limit(std::span<const PointIndex> simplex, double travel);

  bool empty() const { return points_.empty(); }
  /// Replaces the pair's constraints.
  void finish(GelContactPair& pair);

 private:
  struct DynamicEnd {
    const Body& body;
    const Pose& pose;
    /// At the contact.
    Vec3 velocity;
  };

  void add_terms(std::uint32_t side, const BarycentricPoint& location, double sign);
  /// Takes the terms that have been added since the last point. Keeps it if it will come within `margin` in the tick.
  void end_point(GelContactPoint point, const DynamicEnd* body, double margin);

  std::array<const GelBody*, 2> gels_;
  double friction_;
  std::vector<GelContactPoint>& points_;
  std::vector<GelContactPoint::Term>& terms_;
  std::size_t first_term_ = 0;
};

}  // namespace wobble::physics
