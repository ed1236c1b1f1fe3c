#include "sim/decomposed_shape.hpp"

#include "base/error.hpp"
#include "sim/collision/convex_decomposition.hpp"
#include "sim/collision/solids.hpp"
#include "sim/soft/cutting/shell.hpp"

namespace wobble {
namespace {

using physics::ConvexPolygon;

std::vector<Contour> few_enough_corners(std::span<const Contour> island, double tolerance) {
  constexpr std::size_t most_corners = 3000;
  // What is thinner than the tolerance would vanish.
  for (tolerance = std::min(tolerance, area_of(island) / perimeter_of(island) / 2) + 1e-9;; tolerance *= 2) {
    std::vector<Contour> contours = simplified(island, tolerance);
    std::size_t corners = 0;
    for (const Contour& contour : contours) corners += contour.size();
    if (corners <= most_corners) return contours;
  }
}

/// It lies behind the triangle.
physics::Prism plate_of(Vec3 a, Vec3 b, Vec3 c, double thickness) {
  const Vec3 normal = normalized(cross(b - a, c - a));
  const Vec3 along = normalized(b - a);
  const physics::Pose frame{(a + b + c) / 3 - normal * (thickness / 2), along, normal, cross(along, normal)};
  const auto corner = [&](Vec3 point) { return Vec2{frame.to_local(point).x, frame.to_local(point).z}; };
  return {ConvexPolygon::through({corner(a), corner(c), corner(b)}), thickness / 2, frame};
}

}  // namespace

DecomposedShape decomposed_outline(std::span<const std::vector<Contour>> islands, double tolerance, int dimensions,
                                   double depth) {
  physics::Decomposition parts{.inner_radius = depth / 2};
  for (const std::vector<Contour>& island : islands) {
    parts.inner_radius = std::min(parts.inner_radius, area_of(island) / perimeter_of(island));
    for (ConvexPolygon& polygon : physics::convex_decomposition(few_enough_corners(island, tolerance))) {
      if (dimensions == 2) {
        parts.polygons.push_back(std::move(polygon));
      } else {
        parts.prisms.push_back(physics::Prism::upright(std::move(polygon), depth));
      }
    }
  }
  if (parts.polygons.empty() && parts.prisms.empty()) throw InputError("the shape encloses nothing; give it an area");
  return {std::make_shared<const physics::Decomposition>(std::move(parts))};
}

DecomposedShape decomposed_mesh(std::span<const Vec3> vertices,
                                std::span<const std::array<std::uint32_t, 3>> triangles) {
  cutting::Shell shell = cutting::closed_shell(vertices, triangles);
  physics::Decomposition parts;
  Aabb bounds;
  double area = 0;
  for (const auto& triangle : shell.triangles) {
    const auto& [a, b, c] = triangle;
    parts.interior.add_triangle(shell.vertices[a], shell.vertices[b], shell.vertices[c]);
    bounds.include(shell.vertices[a]);
    area += length(shell.normal(triangle)) / 2;
  }
  if (!(parts.interior.volume > 0)) throw InputError("the mesh encloses nothing; give it a thickness");

  // Coarsening stops at about a dozen triangles to the square of this length.
  const double cell = std::sqrt(area / 60);
  for (Vec3& vertex : shell.vertices) vertex = vertex / cell;
  shell = coarsened(std::move(shell), 0.004);
  for (Vec3& vertex : shell.vertices) vertex *= cell;

  // A thicker plate would jut out at sharp edges and through thin parts.
  const double thickness = std::min(length(bounds.size()) / 80, parts.interior.volume / area);
  parts.inner_radius = thickness;
  for (const auto& triangle : shell.triangles) {
    const auto& [a, b, c] = triangle;
    if (length(shell.normal(triangle)) > 1e-9 * area)
      parts.prisms.push_back(plate_of(shell.vertices[a], shell.vertices[b], shell.vertices[c], thickness));
  }
  parts.surface = {.vertices = std::move(shell.vertices), .triangles = std::move(shell.triangles)};
  return {std::make_shared<const physics::Decomposition>(std::move(parts))};
}

}  // namespace wobble
