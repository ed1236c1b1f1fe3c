// Bodies, gels and the bounds as the liquid meets them: closed outlines of one-sided edges, in its own units.
#pragma once

#include <map>

#include "sim/liquid/particle.hpp"
#include "sim/soft/gels.hpp"

namespace wobble::physics {

struct SolidSources {
  const RigidState& rigid;
  const Bounds& bounds;
  const Gels& gels;
};

namespace liquid {

using SolidId = std::variant<BodyId, GelId>;
/// The corners of each solid's outlines.
using Outlines = std::map<SolidId, std::vector<Vec2>>;

struct Solid {
  SolidId id;
  ObjectId owner = ObjectId::none;
  bool is_dynamic = false;
  /// A wall of the bounds, which is one edge and encloses nothing.
  bool is_endless = false;
  /// It has appeared, jumped or been cut, so its edges have no past.
  bool is_new = false;
  /// Of its fastest point.
  double speed = 0;
  /// How far behind one of its edges a particle may be, and still count as outside.
  double tolerance = 0;
  Aabb box;
  std::uint32_t first_edge = 0;
  std::uint32_t end_edge = 0;
};

struct Segment {
  Vec2 from;
  Vec2 to;
  /// Outwards.
  Vec2 normal;

  static Segment between(Vec2 from, Vec2 to) { return {from, to, -perpendicular(normalized(to - from))}; }
  double distance(Vec2 point) const { return dot(point - from, normal); }
  /// Whether the line through two points passes between its ends. Where two segments meet, it passes one of them.
  bool straddles(Vec2 a, Vec2 b) const { return (cross(b - a, from - a) > 0) != (cross(b - a, to - a) > 0); }
};

struct Edge {
  Segment now;
  /// At the last step.
  Segment before;
  std::uint32_t solid = 0;
  /// A gel's, at its two ends.
  std::array<VertexIndex, 2> vertices{};
  /// It lies between two convex parts of one shape, where nothing can hit it.
  bool is_seam = false;
};

using EdgeList = std::vector<std::uint32_t>;

class Solids {
 public:
  /// Gathers those near `box` that collide with all of the filters.
  Solids(const SolidSources& sources, const Units& units, const Aabb& box, std::span<const CollisionFilter> filters,
         const Outlines& before);

  std::vector<Solid> list;
  std::vector<Edge> edges;
  Outlines outlines;
  /// Sorted: dynamic bodies that are too small for the grid. They go with the flow, and do not displace it.
  std::vector<BodyId> specks;

  /// Sets `found` to the edges that may have met a box since the last step.
  void find(const Aabb& box, EdgeList& found) const;
  /// Whether a point is inside a body or a gel.
  bool contain(Vec2 point) const;
  /// Whether a straight way enters a solid, other than the one that is `ignored`.
  bool block(Vec2 from, Vec2 to, std::uint32_t ignored) const;

 private:
  /// A solid whose edges are still pairs of corners.
  struct Draft {
    Solid solid;
    std::vector<Vec2> corners;
    std::vector<std::array<std::uint32_t, 2>> links;
    /// The corners that stand for one vertex of a gel.
    std::uint32_t corners_per_vertex = 1;
    /// Rising: the corners at which seams begin.
    std::vector<std::size_t> seams;

    void close_loop(std::size_t first);
  };
  static Draft draft_of(BodyId id, const Bodies& bodies, const Units& units);
  static Draft draft_of(GelId id, const GelBody& gel, const Units& units);
  void add(Draft draft, const Outlines& before);

  Bvh tree_;
  /// The edges in the tree's order.
  EdgeList order_;
};

}  // namespace liquid
}  // namespace wobble::physics
