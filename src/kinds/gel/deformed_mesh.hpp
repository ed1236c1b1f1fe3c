#pragma once

#include "draw/mesh/mesh.hpp"
#include "kinds/gel/gel_spec.hpp"

namespace wobble {

/// A gel's render mesh where it is now, curved smoothly through the lattice's points. A string is a ribbon or a tube.
struct DeformedMesh {
  std::vector<Vec3> points;
  /// For each point, where it is in the shape as written, and how strained the gel is there.
  std::vector<Vec3> written;
  std::vector<double> strains;
  std::vector<Triangle> triangles;
  /// Round a sheet or a ribbon.
  std::vector<RenderMesh::Loop> loops;

  void add(Vec3 point, Vec3 as_written, double strain) {
    points.push_back(point);
    written.push_back(as_written);
    strains.push_back(strain);
  }

  /// Its triangles in a 2D scene, not yet coloured.
  FlatMesh flat_mesh() const;
  /// In 2D: what takes the shape as written to within `tolerance` of all its points, if anything does.
  std::optional<Affine> affine_fit(double tolerance) const;
  Path outline() const;
  /// The stretches of the outline that came about in this way.
  Path edges(RenderMesh::Edge kind) const;
};

DeformedMesh deformed_mesh_of(const GelSpec& spec, const GelPart& part, const GelState& state);

/// Clothes the points of a string, which are in `runs`.
DeformedMesh ribbon_round(const DeformedMesh& string, std::span<const std::vector<std::uint32_t>> runs, double radius);
DeformedMesh tube_round(const DeformedMesh& string, std::span<const std::vector<std::uint32_t>> runs, double radius);

}  // namespace wobble
