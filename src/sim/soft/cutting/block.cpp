// Plain solids and torn ones, whose surface is the bare faces of their cells.
#include "sim/soft/cutting/block.hpp"

#include <utility>

#include "base/math.hpp"
#include "sim/soft/pieces.hpp"

namespace wobble::cutting {
namespace {

/// An index beyond the grid, on either side, names an empty cell.
float fill_at(const Topology& topology, CellIndex cell) {
  return cell < topology.grid.size() ? topology.filling.fill[cell] : 0;
}

/// Bit 0 of `which` steps back along x, and so on.
CellIndex cell_at(const Grid& grid, PointIndex point, int which) { return point - grid.corner(0, which); }

class Faces {
 public:
  explicit Faces(const Topology& topology) : topology_(topology), grid_(topology.grid), numbers_(grid_.size(), none) {
    for (CellIndex cell = 0; cell < grid_.size(); ++cell) {
      for (int axis = 0; axis < 3 && fill_at(topology, cell) > 0; ++axis) {
        const CellIndex stride = grid_.corner(0, 1 << axis);
        const int u = 1 << (axis + 1) % 3;
        const int v = 1 << (axis + 2) % 3;
        if (fill_at(topology, cell - stride) == 0) add_face(cell, v, u);
        if (fill_at(topology, cell + stride) == 0) add_face(cell + stride, u, v);
      }
    }
  }

  Shell shell;
  std::vector<Anchor> anchors;

 private:
  void add_face(PointIndex first, int u, int v) {
    const auto at = [&](int which) { return vertex(grid_.corner(first, which)); };
    shell.triangles.push_back({at(0), at(u), at(u | v)});
    shell.triangles.push_back({at(0), at(u | v), at(v)});
  }

  bool was_occupied(CellIndex cell) const { return cell < grid_.size() && topology_.block->occupied[cell]; }

  /// How far a point's vertex reaches into the torn cells beside it, so that a crack starts almost shut.
  double reach(PointIndex point, int axis) const {
    std::array<bool, 2> faces_crack{};
    for (int which = 0; which < 8; ++which) {
      const CellIndex cell = cell_at(grid_, point, which);
      if (was_occupied(cell) && fill_at(topology_, cell) == 0 &&
          fill_at(topology_, cell_at(grid_, point, which ^ 1 << axis)) > 0)
        faces_crack[which >> axis & 1] = true;
    }
    if (faces_crack[0] == faces_crack[1]) return 0;
    // Quite shut, the faces at a crack's tip would have no area.
    constexpr double ajar = 0.02;
    return faces_crack[0] ? topology_.block->cracks.share(point, axis) - ajar
                          : topology_.block->cracks.share(cell_at(grid_, point, 1 << axis), axis) - 1 + ajar;
  }

  std::uint32_t vertex(PointIndex point) {
    if (numbers_[point] != none) return numbers_[point];
    bool outer = false;
    for (int which = 0; which < 8; ++which) outer = outer || !was_occupied(cell_at(grid_, point, which));
    const std::array<int, 3> at = grid_.coordinates(point);
    Vec3 place;
    for (int axis = 0; axis < 3; ++axis) {
      place[axis] = at[axis] + reach(point, axis);
      if (outer && !topology_.block->to_surface.empty()) place[axis] += topology_.block->to_surface[point][axis];
    }
    anchors.push_back(nearest_anchor(topology_, place, {at[0] - 1, at[1] - 1, at[2] - 1}, at));
    return numbers_[point] = appended(shell.vertices, place);
  }

  const Topology& topology_;
  const Grid& grid_;
  std::vector<std::uint32_t> numbers_;
};

TopologyPtr with_faces(Topology topology) {
  Faces faces(topology);
  topology.given_render_mesh = creased_render_mesh(faces.shell, faces.anchors);
  topology.collision_mesh = {.vertices = std::move(faces.anchors), .triangles = std::move(faces.shell.triangles)};
  topology.pieces = Pieces(topology.grid, topology.filling.fill).count();
  return std::make_shared<const Topology>(std::move(topology));
}

/// The bearing cells round a point that no faces join to the fullest of them.
void add_hinged(const Topology& topology, PointIndex point, std::vector<CellIndex>& cells) {
  const auto fill = [&](int which) { return fill_at(topology, cell_at(topology.grid, point, which)); };
  std::array<bool, 8> reached{};
  reached[std::ranges::max({0, 1, 2, 3, 4, 5, 6, 7}, {}, fill)] = true;
  for (int round = 0; round < 4; ++round)
    for (int i = 0; i < 8; ++i)
      reached[i] = fill(i) > 0 && (reached[i] || reached[i ^ 1] || reached[i ^ 2] || reached[i ^ 4]);
  for (int i = 0; i < 8; ++i)
    if (fill(i) > 0 && !reached[i]) cells.push_back(cell_at(topology.grid, point, i));
}

bool borders_on_bearing(const Topology& topology, CellIndex cell) {
  return std::ranges::any_of(std::array{1, 2, 4}, [&](int which) {
    return fill_at(topology, topology.grid.corner(cell, which)) > 0 ||
           fill_at(topology, cell_at(topology.grid, cell, which)) > 0;
  });
}

/// Torn cells keep their matter while there is a face to reach into them.
void crumble(Topology& topology, const Topology& before) {
  for (CellIndex cell = 0; cell < topology.grid.size(); ++cell) {
    float& matter = topology.filling.matter[cell];
    if (matter == 0 || fill_at(topology, cell) > 0 || borders_on_bearing(topology, cell)) continue;
    const auto [i, j, k] = topology.grid.coordinates(cell);
    topology.crumbs.push_back(
        {nearest_anchor(before, {i + 0.5, j + 0.5, k + 0.5}, {i - 1, j - 1, k - 1}, {i + 1, j + 1, k + 1}), matter});
    matter = 0;
  }
}

}  // namespace

Anchor nearest_anchor(const Topology& topology, Vec3 place, std::array<int, 3> low, std::array<int, 3> high) {
  const Grid& grid = topology.grid;
  Anchor nearest{none};
  double least = Aabb::endless;
  for (int k = std::max(low[2], 0); k <= std::min(high[2], grid.counts[2] - 2); ++k) {
    for (int j = std::max(low[1], 0); j <= std::min(high[1], grid.counts[1] - 2); ++j) {
      for (int i = std::max(low[0], 0); i <= std::min(high[0], grid.counts[0] - 2); ++i) {
        const Vec3 at{place.x - i, place.y - j, place.z - k};
        const double distance = length(at - Vec3{saturate(at.x), saturate(at.y), saturate(at.z)});
        if (distance >= least || topology.filling.fill[grid.index(i, j, k)] == 0) continue;
        least = distance;
        nearest = {grid.index(i, j, k), {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)}};
      }
    }
  }
  return nearest;
}

TopologyPtr whole_block(const Grid& grid) {
  Topology topology{.grid = grid};
  std::vector<float>& fill = topology.filling.fill;
  fill.resize(grid.size());
  for (int k = 0; k < grid.counts[2] - 1; ++k)
    for (int j = 0; j < grid.counts[1] - 1; ++j)
      std::fill_n(fill.begin() + grid.index(0, j, k), grid.counts[0] - 1, 1.0F);
  topology.filling.matter = fill;
  topology.block = std::make_shared<const Block>(Block{.occupied = {fill.begin(), fill.end()}});
  return with_faces(std::move(topology));
}

TopologyPtr torn_block(const Topology& topology, std::span<const CellIndex> cells, std::span<const Vec3> stretches) {
  const auto block = std::make_shared<Block>(*topology.block);
  for (std::size_t i = 0; i < stretches.size(); ++i) block->cracks.add(topology.grid, cells[i], stretches[i]);
  Topology result{.grid = topology.grid, .filling = topology.filling, .changed = topology.grid.all(), .block = block};
  for (const CellIndex cell : std::exchange(block->bridged, {}))
    result.filling.fill[cell] = result.filling.matter[cell] = 0;
  for (std::vector<CellIndex> tearing(cells.begin(), cells.end()); !tearing.empty();) {
    std::erase_if(tearing, [&](CellIndex cell) { return std::exchange(result.filling.fill[cell], 0.0F) == 0; });
    std::vector<CellIndex> hinged;
    for (const CellIndex cell : tearing)
      for (int which = 0; which < 8; ++which) add_hinged(result, topology.grid.corner(cell, which), hinged);
    tearing = std::move(hinged);
  }
  crumble(result, topology);
  return with_faces(std::move(result));
}

}  // namespace wobble::cutting
