#include "sim/soft/topology.hpp"

#include "base/math.hpp"
#include "sim/soft/cutting/block.hpp"
#include "sim/soft/cutting/cord.hpp"
#include "sim/soft/cutting/sheet.hpp"

namespace wobble {

const RenderMesh& Topology::render_mesh() const {
  return sheet ? sewn_render_mesh.get([&] { return sewn(*sheet, grid.all()); }) : given_render_mesh;
}

TopologyPtr lattice_topology(std::array<int, 3> counts, double spacing, int dimensions, double radius) {
  const Grid grid{counts, spacing, Vec3{1.0 - counts[0], 1.0 - counts[1], 1.0 - counts[2]} * (spacing / 2)};
  if (grid.rank() == 1) return cutting::whole_cord(grid, radius);
  if (grid.rank() == 3) return cutting::whole_block(grid);
  cutting::Sheet sheet(grid, dimensions == 3, radius);
  for (int j = 0; j < counts[1] - 1; ++j)
    for (int i = 0; i < counts[0] - 1; ++i) sheet.set_whole(grid.index(i, j));
  return topology_of(std::move(sheet));
}

Contour circle_contour(double radius) {
  // A chord of the angle a strays r a² / 8 from its arc. A multiple of four corners reaches the full width and height.
  const int corners = 4 * static_cast<int>(std::clamp(std::ceil(pi / 2 * std::sqrt(radius / 0.4)), 8.0, 1024.0));
  Contour contour(corners);
  for (int i = 0; i < corners; ++i) contour[i] = direction(Angle{360.0 * i / corners}) * radius;
  return contour;
}

double shape_points(Vec3 size, double spacing) { return cutting::points_round(size, spacing, size.z > 0 ? 3 : 2); }

TopologyPtr contour_topology(std::span<const Contour> contours, double spacing, int dimensions, double radius,
                             std::span<const Bridge> bridges) {
  return topology_of(cutting::sheet_within(contours, spacing, dimensions == 3, radius, bridges));
}

TopologyPtr sphere_topology(double radius, double spacing) {
  // The middle of a triangle with edges e is e² / 6r inside the sphere. The render mesh's are too short for `refined`
  // to flatten.
  const auto edge_within = [&](double pixels) { return std::sqrt(6 * radius * pixels); };
  const double render_edge = std::min({edge_within(0.05), 0.75 * spacing, radius / 6});
  const double collision_edge = std::min({edge_within(cutting::collision_tolerance), spacing, radius / 3});
  return cutting::block_within(
      {.solid = cutting::sphere_shell(radius, render_edge), .touched = cutting::sphere_shell(radius, collision_edge)},
      spacing);
}

TopologyPtr mesh_topology(MeshView mesh, double spacing, std::span<const Bridge> bridges, MeshView drawn) {
  return cutting::block_within({.solid = cutting::closed_shell(mesh.vertices, mesh.triangles),
                                .drawn = cutting::welded_shell(drawn.vertices, drawn.triangles),
                                .bridges = {bridges.begin(), bridges.end()}},
                               spacing);
}

TopologyPtr carved(const Topology& topology, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius,
                   const GridBox& near) {
  if (!(radius > 0) || near.empty() || topology.block) return nullptr;
  if (topology.sheet) return cutting::carved_sheet(topology, place_of, centre, radius, near);
  return cutting::carved_cord(topology, place_of, centre, radius);
}

TopologyPtr torn(const Topology& topology, std::span<const CellIndex> cells, std::span<const Vec3> stretches) {
  if (topology.sheet) return cutting::torn_sheet(topology, cells, stretches);
  if (topology.block) return cutting::torn_block(topology, cells, stretches);
  return cutting::torn_cord(topology, cells);
}

}  // namespace wobble
