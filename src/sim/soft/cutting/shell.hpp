// Surfaces of triangles.
#pragma once

#include "sim/soft/cutting/cells.hpp"

namespace wobble::cutting {

struct Shell {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;

  /// As long as twice the triangle's area.
  Vec3 normal(const Triangle& triangle) const {
    return cross(vertices[triangle[1]] - vertices[triangle[0]], vertices[triangle[2]] - vertices[triangle[0]]);
  }
};

/// With one vertex for each place that is used.
Shell welded_shell(std::span<const Vec3> vertices, std::span<const Triangle> triangles);
/// The same, but throws InputError unless it is closed and wound one way.
Shell closed_shell(std::span<const Vec3> vertices, std::span<const Triangle> triangles);

/// A geodesic sphere round the origin, whose edges are about this long.
Shell sphere_shell(double radius, double edge);

/// Halves edges until none is longer. Throws InputError if that makes millions of triangles.
Shell refined(Shell shell, double longest);

/// Merges vertices wherever that keeps the surface within the tolerance, or beyond that if it is rougher than a lattice
/// could feel. Lengths are in cells.
Shell coarsened(Shell shell, double tolerance);

/// The shell with these anchors for its vertices, which are repeated along creases.
RenderMesh creased_render_mesh(const Shell& shell, std::span<const Anchor> anchors);

}  // namespace wobble::cutting
