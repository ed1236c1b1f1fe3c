#include "kinds/gel/gel_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/mesh_interior.hpp"
#include "base/overloaded.hpp"
#include "kinds/shape/split.hpp"

namespace wobble {
namespace {

/// Half the thickness of a string or a cloth.
double radius_of(const GelSpec& spec, bool is_string) {
  return spec.thickness.value_or(spec.spacing / (is_string ? 2 : 4)) / 2;
}

/// A sheet's render mesh as the front and back of a solid, with walls along its outline.
SurfaceMesh extruded(const Topology& sheet, double depth) {
  const auto count = static_cast<std::uint32_t>(sheet.render_mesh().vertices.size());
  SurfaceMesh solid;
  for (const double z : {depth / 2, -depth / 2}) {
    for (const Anchor& vertex : sheet.render_mesh().vertices)
      solid.points.push_back(sheet.grid.rest_position(vertex) + Vec3{0, 0, z});
  }
  for (const auto& [a, b, c] : sheet.render_mesh().triangles) {
    solid.triangles.insert(solid.triangles.end(), {{a, b, c}, {a + count, c + count, b + count}});
  }
  for (const RenderMesh::Loop& loop : sheet.render_mesh().loops) {
    std::uint32_t from = loop.vertices.back();
    for (const std::uint32_t to : loop.vertices) {
      solid.triangles.insert(solid.triangles.end(), {{to, from, from + count}, {to, from + count, to + count}});
      from = to;
    }
  }
  return solid;
}

TopologyPtr topology_of(const Figure& figure, std::span<const Bridge> bridges, const GelSpec& spec) {
  const double spacing = spec.spacing;
  const auto of_flat = [&](const Figure::Flat& flat) {
    if (flat.depth == 0)
      return contour_topology(flat.contours, spacing, spec.dimensions, radius_of(spec, false), bridges);
    const SurfaceMesh solid = extruded(*contour_topology(flat.contours, spacing, 2, 0), flat.depth);
    return mesh_topology({solid.points, solid.triangles}, spacing, bridges);
  };
  const auto of_mesh = [&](const SurfaceMesh& mesh) {
    if (const double across = length(figure.frame.size()); across < spacing) {
      throw InputError(fmt::format("the mesh is {:.3g} px across, less than one 'spacing'; give it a 'size'", across));
    }
    if (mesh.is_watertight) return mesh_topology({mesh.points, mesh.triangles}, spacing, bridges);
    const SurfaceMesh interior = interior_of(mesh, spacing / 2);
    return mesh_topology({interior.points, interior.triangles}, spacing, bridges, {mesh.points, mesh.triangles});
  };
  const auto of_sphere = [&](Figure::Sphere sphere) { return sphere_topology(sphere.radius, spacing); };
  return std::visit(Overloaded{of_flat, of_mesh, of_sphere}, figure.form);
}

GelPart part_of(const Figure& figure, std::span<const Bridge> bridges, const GelSpec& spec, const Written& written) {
  written.reader().claim_parts(shape_points(figure.bounds().size(), spec.spacing), written.place("shape"));
  return {.topology = topology_of(figure, bridges, spec),
          .decal = spec.has_own_colours ? figure.flat()->decal : nullptr};
}

}  // namespace

std::vector<GelPart> parts_of_shape(GelSpec& spec, const Written& written) {
  const FigureOptions options{.scale = spec.built_scale};
  const bool is_filled =
      spec.look == GelSpec::Look::soil || (spec.image ? spec.image != spec.shape->mask : written.has("fill"));
  const Figure whole = spec.take_figure(options, is_filled, written);
  if (!is_filled) spec.image = nullptr;
  const Split split = spec.shape->pieces.value_or(spec.shape->text ? Split::glyphs : Split::islands);
  const auto pieces = [&] { return pieces_of(whole, split, written.context(), options.tolerance); };

  std::vector<GelPart> parts;
  if (spec.stagger > 0 || split == Split::paths) {
    for (const Piece& piece : pieces()) {
      parts.push_back(part_of(piece.figure, bridges_of(piece), spec, written));
      parts.back().filter = piece.filter;
    }
    return parts;
  }
  // A lattice keeps islands apart by itself.
  std::vector<Bridge> bridges;
  for (const Piece& piece : split == Split::islands ? std::vector<Piece>() : pieces())
    std::ranges::copy(bridges_of(piece), std::back_inserter(bridges));
  return {part_of(whole, bridges, spec, written)};
}

GelPart part_of_lattice(GelSpec& spec, const Written& written) {
  if (std::ssize(spec.lattice) > spec.dimensions) {
    throw Diagnostic(written.place("lattice"), "a solid needs 'dimensions: 3'; in 2D a 'lattice' is [n] or [nx, ny]");
  }
  if (spec.size) {
    throw Diagnostic(written.place("size"), "a lattice's size follows from its counts and 'spacing'; remove 'size'");
  }
  std::array<int, 3> counts{1, 1, 1};
  std::ranges::copy(spec.lattice, counts.begin());
  const auto rank = std::ranges::find(counts, 1) - counts.begin();
  if (rank == 0 || (rank == 1 && counts[2] > 1)) {
    throw Diagnostic(written.place("lattice"),
                     "a 'lattice' needs at least 2 points along each side; write [n] for a string or [nx, ny] for a "
                     "sheet, and turn it with 'angle'");
  }
  written.reader().claim_parts(1.0 * counts[0] * counts[1] * counts[2], written.place("lattice"));
  const double radius = radius_of(spec, rank == 1);
  const TopologyPtr topology = lattice_topology(counts, spec.spacing, spec.dimensions, radius);
  const Vec3 half = -topology->grid.origin + (rank == 1 ? Vec3{radius, radius} : Vec3{});
  spec.frame = {-half, half};
  return {topology};
}

}  // namespace wobble
