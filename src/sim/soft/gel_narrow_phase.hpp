#pragma once

#include "sim/soft/collider_contacts.hpp"
#include "sim/soft/gel_contacts.hpp"

namespace wobble::physics {

/// Fills `GelContacts` at the start of each tick.
class GelNarrowPhase {
 public:
  /// Meetings with things that cannot give way come last, so that they have the last word. Visitors get no `gain`.
  /// Throws Diverged.
  /// `new_bodies` have become dynamic since the last tick, and are sorted.
  void run(std::span<GelBody> gels, const Bodies& bodies, const BroadPhase& broad_phase,
           std::span<const BodyId> new_bodies, GelContacts& touches);

 private:
  /// Returns whether their surfaces come close anywhere.
  bool collide_gels(GelId first, GelId second);
  void collide_self(GelId id);
  /// `near` is some of one body's colliders.
  void collide_body(GelId id, std::span<const Proxy> near);
  /// Searches near the collision mesh cannot see a body that was written deep inside it.
  std::optional<MeshContact> way_out_for(BodyId id, GelBody& gel) const;
  void collide_colliders(GelBody& gel, std::span<const Proxy> near, double surface_speed, const BodyProxy* proxy);
  void add_body_point(GelBody& gel, const MeshContact& contact, const MotionState& motion, Vec3 surface_velocity,
                      const BodyProxy* proxy);
  /// The vertex is the far side.
  void collide_vertex(GelBody& gel, std::span<const FacetIndex> facets, GelBody& owner, VertexIndex vertex);
  void cross_strings(GelBody& first, GelBody& second);

  GelContactPoint begin_point(GelBody& gel, const MeshContact& contact);
  void add_terms(GelContactPoint& touch, GelBody& gel, const BarycentricPoint& location, double sign);
  /// Keeps the touch if it can do anything within the tick. `velocity` is the near side's, seen from the far one.
  void end_point(GelContactPoint touch, Vec3 velocity, const BodyProxy* proxy);
  /// Keeps the touches since the last meeting, if there are any.
  bool end_pair(GelContactPair pair);

  std::span<GelBody> gels_;
  const Bodies* bodies_ = nullptr;
  GelContacts* contacts_ = nullptr;
  /// By body: its place among the visitors.
  std::vector<std::optional<std::uint32_t>> proxy_of_;

  std::span<const BodyId> new_bodies_;

  ProbeCollider probe_collider_;
  ColliderNarrowPhase collider_narrow_phase_;
  std::vector<FacetIndex> facets_;
};

}  // namespace wobble::physics
