// A gel's collision mesh where it is now, with a BVH to search it.
//
// Each facet has a fat AABB, in a frame that moves with the gel. The AABBs, and the pairs of the gel's own vertices and
// facets that could collide, last until a vertex runs out of room.
#pragma once

#include <span>
#include <vector>

#include "base/time.hpp"
#include "sim/collision/bvh.hpp"
#include "sim/soft/lattice.hpp"

namespace wobble::physics {

using VertexIndex = std::uint32_t;
using FacetIndex = std::uint32_t;
using MeshEdge = std::array<VertexIndex, 2>;

/// Things nearer than this are taken to be about to touch, in case something pushes them together within the tick.
inline constexpr double contact_margin = 0.5;
/// The time over which approaching things are watched: a tick, with some to spare.
inline constexpr double look_ahead = 1.5 * tick_seconds;

/// A place on the collision mesh: a vertex, or a weighted sum of two or three.
struct BarycentricPoint {
  std::array<VertexIndex, 3> vertices{};
  std::array<double, 3> weights{1, 0, 0};
  int count = 1;

  static BarycentricPoint between(VertexIndex from, VertexIndex to, double share) {
    return {{from, to}, {1 - share, share}, 2};
  }

  Vec3 in(std::span<const Vec3> values) const {
    Vec3 sum = values[vertices[0]];
    for (int i = 1; i < count; ++i) sum += (values[vertices[i]] - values[vertices[0]]) * weights[i];
    return sum;
  }
};

class Surface {
 public:
  explicit Surface(TopologyPtr topology);

  /// After carving or tearing. Where few vertices and edges differ from those that had their numbers, only those are
  /// fitted again.
  void set_topology(TopologyPtr topology, const Lattice& lattice);
  /// Catches up with the lattice, for the tick to come.
  void follow(const Lattice& lattice);

  const Topology& topology() const { return *topology_; }
  /// A string or a cloth, which has two sides and a radius.
  bool thin() const { return radius() > 0; }
  double radius() const { return topology_->collision_mesh.radius * scale_; }
  double spacing() const { return topology_->grid.spacing * scale_; }
  /// Colliders that are nearer get contacts. The points of a taut string or cloth can be whipped far within a tick.
  double margin() const { return thin() ? std::max(contact_margin, spacing() / 4) : contact_margin; }

  std::span<const Blend> blends() const { return blends_; }
  std::span<const Vec3> positions() const { return positions_; }
  std::span<const Vec3> velocities() const { return velocities_; }
  /// Of the vertices, grown by the radius and by how far they may go in the tick.
  const Aabb& bounds() const { return bounds_; }
  /// The speed of the fastest vertex; infinite if one is not a number.
  double fastest() const { return fastest_; }
  Vec3 mean_velocity() const { return drift_velocity_; }

  std::size_t facet_count() const { return corners_.size() / corners_per_facet_; }
  /// Two for an edge, three for a triangle.
  std::span<const VertexIndex> corners(FacetIndex facet) const {
    return std::span(corners_).subspan(std::size_t{facet} * corners_per_facet_, corners_per_facet_);
  }
  std::span<const FacetIndex> facets_at(VertexIndex vertex) const {
    return std::span(fans_).subspan(fan_starts_[vertex], fan_starts_[vertex + 1] - fan_starts_[vertex]);
  }
  /// Sorted: the links of a string, the border of a cloth, and the edges of a solid that are sharp at rest. Each runs
  /// as it does in one of its facets.
  std::span<const MeshEdge> creases() const { return creases_; }
  /// Outwards, for a collision mesh that has an inside.
  Vec3 facet_normal(FacetIndex facet) const;
  /// The mean of the facets that meet there.
  Vec3 normal_at(const BarycentricPoint& location) const;
  /// The outward `normal` of a contact with a solid, less the tilt that comes only from the facets' size.
  ///
  /// A load between two vertices tilts its facet towards the nearer one, so a ball would be driven sideways. Normals
  /// that are interpolated from the vertices give no such self-force, as in a momentum-conserving particle-in-cell
  /// scheme. Vertices that are not flat at rest are left out, since their corners are the shape's own.
  Vec3 smoothed_normal(const BarycentricPoint& location, Vec3 normal) const;

  /// Whether the point is locally the farthest in `direction`: no facet that meets there rises from it
  /// that way with a sine above `slack`.
  bool is_extreme(const BarycentricPoint& location, Vec3 direction, double slack) const;

  /// Sets `found` to the facets that may come near something in `box`, which moves at `velocity`.
  void find(const Aabb& box, Vec3 velocity, std::vector<FacetIndex>& found) const;
  /// Calls `visit` for the facets that may be nearest to a point. It returns the least distance found so far.
  void find_nearest(Vec3 point, FunctionRef<double(FacetIndex)> visit) const;

  /// A vertex, and the facets near it that are not simply its neighbours in the material.
  struct SelfPair {
    VertexIndex vertex = 0;
    std::vector<FacetIndex> facets;
  };
  /// Whether the two are so near in the material that springs keep them apart.
  bool are_adjacent(VertexIndex vertex, FacetIndex facet) const;
  std::span<const SelfPair> self_pairs() const { return self_pairs_; }
  /// How far behind a facet of its own gel a vertex may be, and still be pushed back out.
  double self_contact_depth() const { return spacing() / 4; }

  static auto members(auto& self) {
    return std::tie(self.topology_, self.corners_per_facet_, self.corners_, self.fans_, self.fan_starts_, self.creases_,
                    self.blends_, self.cells_, self.positions_, self.velocities_, self.bounds_, self.fastest_,
                    self.drift_, self.drift_velocity_, self.reference_positions_, self.room_, self.tree_, self.order_,
                    self.edits_, self.drift_offset_, self.self_pairs_, self.scale_);
  }

 private:
  /// Calls `visit(FacetIndex)` for each facet that holds the whole point.
  template <class Visit>
  void for_each_facet_at(const BarycentricPoint& location, const Visit& visit) const;
  void find_creases();
  bool is_flat_at_rest(VertexIndex vertex) const;
  void index_facets();
  void place_vertices(std::size_t begin, std::size_t end, const Lattice& lattice);
  /// Empty for a number that no facet has.
  FloatAabb fat_box(FacetIndex facet) const;
  void build_tree();
  void refit();
  /// How far from a vertex's reference position the boxes of its self pairs may be.
  double self_reach() const { return room_ + (thin() ? radius() : self_contact_depth()); }
  /// Adds those of these vertices.
  void find_self_pairs(std::span<const VertexIndex> vertices);
  /// `edited` says, for each number that a facet has or had, whether that facet is new or gone.
  void refit_facets(std::span<const std::uint8_t> edited);

  TopologyPtr topology_;
  /// The lattice's.
  double scale_ = 1;
  std::size_t corners_per_facet_;
  std::vector<VertexIndex> corners_;
  std::vector<FacetIndex> fans_;
  std::vector<std::uint32_t> fan_starts_;
  std::vector<MeshEdge> creases_;
  std::vector<Blend> blends_;
  std::vector<std::array<int, 3>> cells_;

  std::vector<Vec3> positions_;
  std::vector<Vec3> velocities_;
  Aabb bounds_;
  double fastest_ = 0;

  /// The frame of the boxes: the mean of the vertices, and an offset that keeps it in place when they change.
  Vec3 drift_;
  Vec3 drift_offset_;
  Vec3 drift_velocity_;
  /// Where the vertices were in that frame when the boxes were fitted, and how far they may go from there.
  std::vector<Vec3> reference_positions_;
  double room_ = 0;
  Bvh tree_;
  /// In the tree's order. It may have numbers to spare.
  std::vector<FacetIndex> order_;
  /// How many facets have changed since they were sorted.
  std::size_t edits_ = 0;
  /// Sorted by vertex.
  std::vector<SelfPair> self_pairs_;
};

}  // namespace wobble::physics
