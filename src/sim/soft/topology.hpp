#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/contour.hpp"
#include "base/function_ref.hpp"
#include "base/memo.hpp"
#include "sim/soft/grid.hpp"

namespace wobble {

/// How much of each cell a gel takes up, from 0 to 1. Both lists are as long as the grid.
struct Filling {
  /// What carries load. Points and springs exist where a cell that they belong to has some.
  std::vector<float> fill;
  /// What has mass: `fill`, and the shards of torn cells.
  std::vector<float> matter;
};

/// The surface that contacts see. Its edges are at most about a cell long.
struct CollisionMesh {
  std::vector<Anchor> vertices;
  /// Of a string, or round a 2D sheet. Those run clockwise on screen, so -perpendicular(to - from) points outwards.
  std::vector<std::array<std::uint32_t, 2>> edges;
  /// Of a cloth or a solid. On a solid, cross(b - a, c - a) points outwards.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// Half the thickness of a string or a cloth, which have no inside. 0 for the others.
  double radius = 0;
};

/// The surface that is drawn. Triangles share their vertices, and no vertex lies inside another triangle's edge.
struct RenderMesh {
  enum class Edge : std::uint8_t { original, carved, torn };

  /// Closed. It runs clockwise on screen round material, and anticlockwise round a hole.
  struct Loop {
    std::vector<std::uint32_t> vertices;
    /// From each vertex to the next.
    std::vector<Edge> edges;
  };

  /// Along a solid's creases they are repeated exactly, so a vertex's normal is the mean of its triangles' normals.
  std::vector<Anchor> vertices;
  /// cross(b - a, c - a) points out of a solid, and along +z on a sheet as it is written.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// The outline of a sheet.
  std::vector<Loop> loops;
  /// The unbroken runs of a string. In the mesh of a part of a sheet, the stretches of outline that cross it.
  std::vector<std::vector<std::uint32_t>> runs;
};

/// Material that carving or tearing took away.
struct Crumb {
  /// Its cell may no longer carry load, so find it before the lattice is refilled.
  Anchor place;
  /// In cells.
  float amount = 0;
};

namespace cutting {
struct Sheet;
struct Block;
}  // namespace cutting

/// Where a gel's material is within its grid. It never changes: carving and tearing make a new one, so snapshots share
/// it.
struct Topology {
  Grid grid;
  Filling filling;
  CollisionMesh collision_mesh;
  /// The parts that no spring joins. 0 if nothing is left.
  int pieces = 1;
  /// What the topology that this was made from had, and this has not.
  std::vector<Crumb> crumbs;
  /// Outside these cells, that topology had the same filling.
  GridBox changed;

  /// What carving and tearing work on, at rank 2 and 3.
  std::shared_ptr<const cutting::Sheet> sheet;
  std::shared_ptr<const cutting::Block> block;

  /// A string's or a solid's is made with it. A sheet's is sewn when it is first drawn.
  RenderMesh given_render_mesh;
  Memo<RenderMesh> sewn_render_mesh;
  const RenderMesh& render_mesh() const;
};

using TopologyPtr = std::shared_ptr<const Topology>;

/// The whole grid, centred on the origin. `radius` is for a string, or for a sheet in 3D.
TopologyPtr lattice_topology(std::array<int, 3> counts, double spacing, int dimensions, double radius);

/// Round the origin, and true to a twentieth of a pixel.
Contour circle_contour(double radius);

/// No shape's grid has more points. The functions below throw InputError rather than make one.
constexpr double max_shape_points = 4e6;

/// About how many points the grid of a shape of this size has. A flat shape's z is 0.
double shape_points(Vec3 size, double spacing);

/// Holds two islands of a shape together, as a dot to its letter. The cells along it carry load, and are neither drawn
/// nor touched. It is gone once one of them is torn or carved.
struct Bridge {
  /// On the islands' surfaces.
  Vec3 from;
  Vec3 to;
  /// It is no wider than the smaller island, which is about twice this.
  double radius = 0;
};

/// What the contours enclose by the nonzero rule, where they are written. With 3 `dimensions` it is a cloth, and
/// `radius` is half its thickness. Throws InputError if they enclose nothing.
TopologyPtr contour_topology(std::span<const Contour> contours, double spacing, int dimensions, double radius,
                             std::span<const Bridge> bridges = {});

/// Centred on the origin.
TopologyPtr sphere_topology(double radius, double spacing);

struct MeshView {
  std::span<const Vec3> vertices;
  std::span<const std::array<std::uint32_t, 3>> triangles;
};

/// The inside of a mesh of either winding, where it is written. Vertices at the same place count as one. `drawn`, which
/// may be open, is shown in its place if it is given. Throws InputError if the mesh is not closed or encloses nothing.
TopologyPtr mesh_topology(MeshView mesh, double spacing, std::span<const Bridge> bridges = {}, MeshView drawn = {});

/// What is left of a 2D gel outside a disc of the world, with its points where `place_of` says. Null if the disc misses
/// it. Only what moves with the cells that are `near` is looked at.
TopologyPtr carved(const Topology& topology, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius,
                   const GridBox& near);

/// After these cells have stopped carrying load. Others may stop too, so that no part hangs by a point. The
/// crack in each runs square to its stretch, along the grid's axes, if those are given.
TopologyPtr torn(const Topology& topology, std::span<const CellIndex> cells, std::span<const Vec3> stretches = {});

}  // namespace wobble
