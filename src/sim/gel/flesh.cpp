#include "sim/gel/flesh.hpp"

#include <map>

#include "base/error.hpp"
#include "base/math.hpp"
#include "sim/gel/cutting/cord.hpp"
#include "sim/gel/cutting/sheet.hpp"

namespace wobble {
namespace {

Anchor anchor_at(const Grid& grid, std::array<int, 3> point) {
  Anchor anchor;
  for (int axis = 0; axis < grid.rank(); ++axis) {
    if (point[axis] < grid.counts[axis] - 1) continue;
    --point[axis];
    anchor.at[axis] = 1;
  }
  anchor.cell = grid.index(point[0], point[1], point[2]);
  return anchor;
}

/// The side of the grid that is lowest or highest along an axis.
void add_face(Skin& skin, const Grid& grid, int axis, bool high) {
  const int u = (axis + (high ? 1 : 2)) % 3;
  const int v = 3 - axis - u;
  const auto row = static_cast<std::uint32_t>(grid.counts[u]);
  std::array<int, 3> point{};
  point[axis] = high ? grid.counts[axis] - 1 : 0;
  for (point[v] = 0; point[v] < grid.counts[v]; ++point[v]) {
    for (point[u] = 0; point[u] < grid.counts[u]; ++point[u]) {
      const auto last = static_cast<std::uint32_t>(skin.vertices.size());
      skin.vertices.push_back(anchor_at(grid, point));
      if (point[u] == 0 || point[v] == 0) continue;
      skin.triangles.push_back({last - row - 1, last - row, last});
      skin.triangles.push_back({last - row - 1, last, last - 1});
    }
  }
}

}  // namespace

FleshPtr lattice_flesh(std::array<int, 3> counts, double spacing, int dimensions, double radius) {
  auto flesh = std::make_shared<Flesh>();
  flesh->grid = {counts, spacing, Vec3{1.0 - counts[0], 1.0 - counts[1], 1.0 - counts[2]} * (spacing / 2)};
  const Grid& grid = flesh->grid;
  if (grid.rank() == 1) return cutting::whole_cord(grid, radius);
  if (grid.rank() == 2) {
    cutting::Sheet sheet(grid, dimensions == 3, radius);
    for (int j = 0; j < counts[1] - 1; ++j)
      for (int i = 0; i < counts[0] - 1; ++i) sheet.set_whole(grid.index(i, j));
    return flesh_of(std::move(sheet));
  }
  for (PointIndex point = 0; point < grid.size(); ++point)
    flesh->filling.fill.push_back(anchor_at(grid, grid.coordinates(point)).cell == point ? 1 : 0);
  flesh->filling.matter = flesh->filling.fill;

  Skin& skin = flesh->skin;
  Hull& hull = flesh->hull;
  std::map<std::pair<CellIndex, std::array<float, 3>>, std::uint32_t> known;
  const auto in_hull = [&](std::uint32_t vertex) {
    const Anchor& anchor = skin.vertices[vertex];
    const auto [entry, fresh] = known.try_emplace({anchor.cell, anchor.at}, hull.vertices.size());
    if (fresh) hull.vertices.push_back(anchor);
    return entry->second;
  };
  for (int side = 0; side < 6; ++side) add_face(skin, grid, side / 2, side % 2 == 1);
  if (dimensions == 3)
    for (const auto& [a, b, c] : skin.triangles) hull.triangles.push_back({in_hull(a), in_hull(b), in_hull(c)});
  return flesh;
}

Contour circle_contour(double radius) {
  // A chord of the angle a strays r a² / 8 from its arc. A multiple of four corners reaches the full width and height.
  const int corners = 4 * static_cast<int>(std::clamp(std::ceil(pi / 2 * std::sqrt(radius / 0.4)), 8.0, 1024.0));
  Contour contour(corners);
  for (int i = 0; i < corners; ++i) contour[i] = direction(Angle{360.0 * i / corners}) * radius;
  return contour;
}

double shape_points(Vec3 size, double spacing) {
  return (size.x / spacing + 2) * (size.y / spacing + 2) * (size.z > 0 ? size.z / spacing + 2 : 1);
}

FleshPtr contour_flesh(std::span<const Contour> contours, double spacing, int dimensions, double radius) {
  return flesh_of(cutting::sheet_within(contours, spacing, dimensions == 3, radius));
}

FleshPtr sphere_flesh(double, double) { throw InputError("shapes are not built yet"); }
FleshPtr mesh_flesh(std::span<const Vec3>, std::span<const std::array<std::uint32_t, 3>>, double) {
  throw InputError("shapes are not built yet");
}

FleshPtr carved(const Flesh& flesh, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius) {
  if (!(radius > 0)) return nullptr;
  if (flesh.sheet) return carved_sheet(*flesh.sheet, place_of, centre, radius);
  return flesh.grid.rank() == 1 ? cutting::carved_cord(flesh, place_of, centre, radius) : nullptr;
}

FleshPtr torn(const Flesh& flesh, std::span<const CellIndex> cells) {
  if (flesh.sheet) return torn_sheet(*flesh.sheet, cells);
  if (flesh.grid.rank() == 3) return std::make_shared<Flesh>(flesh);
  return cutting::torn_cord(flesh, cells);
}

}  // namespace wobble
