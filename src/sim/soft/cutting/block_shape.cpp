// From a shell to a solid. Once the grid is laid, lengths are in cells from its origin.
#include "base/error.hpp"
#include "base/union_find.hpp"
#include "sim/soft/cutting/block.hpp"
#include "sim/soft/pieces.hpp"

namespace wobble::cutting {
namespace {

/// Less than this in a cell is rounding.
constexpr double no_volume = 1e-9;

/// Beyond this many parts, a mesh is taken as one component.
constexpr std::size_t most_parts = 5000;

[[noreturn]] void refuse_as_empty() { throw InputError("the mesh encloses nothing; give it a thickness"); }

/// The first and last cells along an axis that something between these places takes up.
std::pair<int, int> cells_between(const Grid& grid, int axis, double low, double high) {
  const int last = grid.counts[axis] - 2;
  const int first = std::clamp(static_cast<int>(low), 0, last);
  return {first, std::clamp(static_cast<int>(std::ceil(high)) - 1, first, last)};
}

/// Each vertex's group, numbered from 0, and the groups' bounds.
struct Parts {
  std::vector<std::uint32_t> of_vertex;
  std::vector<Aabb> bounds;
  std::vector<std::uint32_t> first_vertices;

  Parts(const Shell& shell, UnionFind& groups) {
    for (std::uint32_t i = 0; i < shell.vertices.size(); ++i) {
      const std::uint32_t first = groups.group(i);
      of_vertex.push_back(first == i ? appended(first_vertices, i) : of_vertex[first]);
      bounds.resize(first_vertices.size());
      bounds[of_vertex[i]].include(shell.vertices[i]);
    }
  }

  void unite() {
    for (; bounds.size() > 1; bounds.pop_back()) bounds.front().include(bounds.back());
    first_vertices.resize(1);
    std::ranges::fill(of_vertex, 0);
  }
};

std::uint32_t vertex_nearest(const Shell& shell, Vec3 place) {
  const auto nearest =
      std::ranges::min_element(shell.vertices, {}, [&](Vec3 at) { return dot(at - place, at - place); });
  return static_cast<std::uint32_t>(nearest - shell.vertices.begin());
}

/// Surfaces whose bounds meet may be one body, or a body and its cavity, so they stay together.
Parts components_of(const Shell& shell, std::span<const Bridge> bridges) {
  UnionFind groups(shell.vertices.size());
  for (const auto& [a, b, c] : shell.triangles) {
    groups.join(a, b);
    groups.join(a, c);
  }
  const Parts parts(shell, groups);
  for (std::size_t i = 0; i < parts.bounds.size(); ++i) {
    if (parts.bounds.size() > most_parts) groups.join(0, parts.first_vertices[i]);
    for (std::size_t j = 0; j < i && parts.bounds.size() <= most_parts; ++j)
      if (parts.bounds[i].meets(parts.bounds[j])) groups.join(parts.first_vertices[i], parts.first_vertices[j]);
  }
  for (const Bridge& bridge : bridges)
    groups.join(vertex_nearest(shell, bridge.from), vertex_nearest(shell, bridge.to));
  return {shell, groups};
}

void turn_outwards(Shell& shell, const Parts& components) {
  std::vector<double> volumes(components.bounds.size());
  for (const Triangle& triangle : shell.triangles)
    volumes[components.of_vertex[triangle[0]]] += dot(shell.vertices[triangle[0]], shell.normal(triangle));
  for (Triangle& triangle : shell.triangles)
    if (volumes[components.of_vertex[triangle[0]]] < 0) std::swap(triangle[1], triangle[2]);
}

/// Returns the cells of the bridges, which move with their components and stay within their boxes.
std::vector<CellIndex> move_apart(Shell& shell, const Parts& parts, std::span<const Bridge> bridges, Grid& grid) {
  std::vector<Component> components;
  std::vector<Aabb> points;
  for (const Aabb& bounds : parts.bounds) {
    Aabb& used = points.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const auto [first, last] = cells_between(grid, axis, bounds.min[axis], bounds.max[axis]);
      used.min[axis] = first;
      used.max[axis] = last + 1;
    }
    Component component{static_cast<int>(used.min.y), static_cast<int>(used.max.y) - 1};
    for (std::uint32_t other = 0; other < components.size(); ++other)
      if (used.meets(points[other])) component.rivals.push_back(other);
    components.push_back(std::move(component));
  }
  const std::vector<int> moves = spread_out(grid, components);
  std::vector<CellIndex> bridged;
  for (const Bridge& bridge : bridges) {
    const std::uint32_t part = parts.of_vertex[vertex_nearest(shell, bridge.from)];
    const Vec3 move{0, 1.0 * moves[part], 0};
    GridBox box;
    for (const Vec3 corner : {points[part].min + move, points[part].max + move - Vec3{1, 1, 1}})
      box.include({static_cast<int>(corner.x), static_cast<int>(corner.y), static_cast<int>(corner.z)});
    std::ranges::copy(cells_along({bridge.from + move, bridge.to + move, bridge.radius}, grid, box),
                      std::back_inserter(bridged));
  }
  for (std::size_t i = 0; i < shell.vertices.size(); ++i) shell.vertices[i].y += moves[parts.of_vertex[i]];
  return bridged;
}

/// Cuts each triangle into a polygon for each cell, and finds the cells' volumes by the divergence theorem.
class Survey {
 public:
  Survey(const Shell& shell, const Grid& grid)
      : grid_(grid), volumes_(grid.size()), roofs_(grid.size()), to_surface_(grid.size(), {2, 2, 2}) {
    for (const auto& [a, b, c] : shell.triangles) cut({shell.vertices[a], shell.vertices[b], shell.vertices[c]}, 0, {});
  }

  std::vector<float> fill() const {
    const std::size_t layer = grid_.index(0, 0, 1);
    std::vector<float> result(grid_.size());
    std::vector<double> above(layer);
    for (std::size_t cell = grid_.size() - layer; cell-- > 0;) {
      const double volume = volumes_[cell] + above[cell % layer];
      above[cell % layer] += roofs_[cell];
      if (volume > no_volume) result[cell] = std::clamp(static_cast<float>(volume), least_fill, 1.0F);
    }
    return result;
  }

  const std::vector<std::array<float, 3>>& to_surface() const { return to_surface_; }

 private:
  using Polygon = std::vector<Vec3>;

  /// The part on which `sign` times the coordinate's excess over `plane` is not negative.
  static Polygon clipped(const Polygon& polygon, int axis, double plane, double sign) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec3 from = polygon[i];
      const Vec3 to = polygon[(i + 1) % polygon.size()];
      const double here = from[axis] - plane;
      const double there = to[axis] - plane;
      if (sign * here >= 0) kept.push_back(from);
      if (here * there < 0) kept.emplace_back(mix(from, to, here / (here - there)))[axis] = plane;
    }
    return kept;
  }

  void cut(Polygon polygon, int axis, std::array<int, 3> cell) {
    if (polygon.size() < 3) return;
    if (axis == 3) return add(polygon, cell);
    const auto [low, high] = std::ranges::minmax(polygon, {}, [axis](Vec3 corner) { return corner[axis]; });
    const auto [first, last] = cells_between(grid_, axis, low[axis], high[axis]);
    for (cell[axis] = first; cell[axis] < last; ++cell[axis]) {
      cut(clipped(polygon, axis, cell[axis] + 1, -1), axis + 1, cell);
      polygon = clipped(polygon, axis, cell[axis] + 1, 1);
    }
    cut(std::move(polygon), axis + 1, cell);
  }

  void add(const Polygon& polygon, std::array<int, 3> at) {
    const CellIndex cell = grid_.index(at[0], at[1], at[2]);
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      const double roof = cross((polygon[i - 1] - polygon[0]).xy(), (polygon[i] - polygon[0]).xy()) / 2;
      roofs_[cell] += roof;
      volumes_[cell] += roof * ((polygon[0].z + polygon[i - 1].z + polygon[i].z) / 3 - at[2]);
    }
    for (int which = 0; which < 8; ++which) {
      auto& [x, y, z] = to_surface_[grid_.corner(cell, which)];
      for (Vec3 way : polygon) {
        for (int axis = 0; axis < 3; ++axis) way[axis] -= at[axis] + (which >> axis & 1);
        if (dot(way, way) >= x * x + y * y + z * z) continue;
        x = static_cast<float>(way.x);
        y = static_cast<float>(way.y);
        z = static_cast<float>(way.z);
      }
    }
  }

  const Grid& grid_;
  /// Under the polygons in each cell, down to its floor.
  std::vector<double> volumes_;
  /// The polygons' area as seen along z, which is negative for those that face back.
  std::vector<double> roofs_;
  std::vector<std::array<float, 3>> to_surface_;
};

/// A vertex with no volume near it, as on a fin, makes its own cell carry load.
std::vector<Anchor> anchors_of(const Shell& shell, Topology& topology) {
  std::vector<Anchor> anchors;
  anchors.reserve(shell.vertices.size());
  for (const Vec3 place : shell.vertices) {
    constexpr double near = 0.1;
    std::array<int, 3> low{};
    std::array<int, 3> high{};
    for (int axis = 0; axis < 3; ++axis)
      std::tie(low[axis], high[axis]) = cells_between(topology.grid, axis, place[axis] - near, place[axis] + near);
    if (nearest_anchor(topology, place, low, high).cell == none)
      topology.filling.fill[topology.grid.index(low[0], low[1], low[2])] = least_fill;
    anchors.push_back(nearest_anchor(topology, place, low, high));
  }
  return anchors;
}

}  // namespace

TopologyPtr block_within(BlockShape shape, double spacing) {
  auto& [solid, touched, drawn, bridges] = shape;
  if (solid.triangles.empty()) refuse_as_empty();
  Aabb bounds;
  for (const Shell* shell : {&solid, &drawn})
    for (const Vec3 vertex : shell->vertices) bounds.include(vertex);
  Topology topology{.grid = grid_round(bounds, spacing, 3)};
  Grid& grid = topology.grid;
  for (Shell* shell : {&solid, &touched, &drawn})
    for (Vec3& vertex : shell->vertices)
      for (int axis = 0; axis < 3; ++axis)
        vertex[axis] = std::clamp((vertex[axis] - grid.origin[axis]) / spacing, 0.0, grid.counts[axis] - 1.0);
  for (auto& [from, to, radius] : bridges) {
    from = (from - grid.origin) / spacing;
    to = (to - grid.origin) / spacing;
    radius /= spacing;
  }
  Parts components = components_of(solid, bridges);
  turn_outwards(solid, components);
  // Another surface could not tell which component each of its vertices should follow.
  if (!drawn.triangles.empty()) components.unite();
  const std::vector<CellIndex> bridged = move_apart(solid, components, bridges, grid);
  solid = refined(std::move(solid), 1);

  const Survey survey(solid, grid);
  Block block{.to_surface = survey.to_surface()};
  std::vector<float>& fill = topology.filling.fill = survey.fill();
  if (std::ranges::max(fill) == 0) refuse_as_empty();

  drawn = refined(std::move(drawn), 1);
  const Shell& shown = drawn.triangles.empty() ? solid : drawn;
  topology.given_render_mesh = creased_render_mesh(shown, anchors_of(shown, topology));
  if (touched.triangles.empty()) touched = coarsened(std::move(solid), collision_tolerance / spacing);
  topology.collision_mesh = {.vertices = anchors_of(touched, topology), .triangles = std::move(touched.triangles)};
  block.occupied.assign(fill.begin(), fill.end());
  for (const CellIndex cell : bridged) {
    if (fill[cell] == 0) block.bridged.push_back(cell);
    fill[cell] = std::max(fill[cell], bridge_fill);
  }
  topology.filling.matter = fill;
  topology.pieces = Pieces(grid, fill).count();
  topology.block = std::make_shared<const Block>(std::move(block));
  return std::make_shared<const Topology>(std::move(topology));
}

}  // namespace wobble::cutting
