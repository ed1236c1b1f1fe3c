#include "sim/soft/cutting/cells.hpp"

#include "base/error.hpp"

namespace wobble::cutting {
namespace {

void check_size(double points) {
  if (!(points <= max_shape_points))
    throw InputError("the shape needs more than 4 million points; raise the spacing or make it smaller");
}

Vec3 cells_round(Vec3 size, double spacing, int rank) {
  Vec3 cells;
  // A size that rounding has put just over a whole number of cells gets no further one.
  for (int axis = 0; axis < rank; ++axis) cells[axis] = std::max(std::ceil(size[axis] / spacing - 1e-5), 1.0);
  return cells;
}

}  // namespace

double points_round(Vec3 size, double spacing, int rank) {
  const Vec3 cells = cells_round(size, spacing, rank);
  return (cells.x + 1) * (cells.y + 1) * (cells.z + 1);
}

Grid grid_round(const Aabb& bounds, double spacing, int rank) {
  check_size(points_round(bounds.size(), spacing, rank));
  const Vec3 cells = cells_round(bounds.size(), spacing, rank);
  return {{static_cast<int>(cells.x) + 1, static_cast<int>(cells.y) + 1, static_cast<int>(cells.z) + 1},
          spacing,
          bounds.centre() - cells * (spacing / 2)};
}

std::vector<CellIndex> cells_along(const Bridge& bridge, const Grid& grid, const GridBox& within) {
  // No less than half a cell's diagonal, and wide enough not to bend like a stalk.
  const double radius = std::clamp(bridge.radius, 0.9, std::max(1.5, length(bridge.to - bridge.from) / 2));
  const Aabb reach = Aabb::between(bridge.from, bridge.to).grown(radius);
  GridBox box;
  for (int axis = 0; axis < 3; ++axis) {
    const double last = std::max(grid.counts[axis] - 2, 0);
    box.low[axis] = std::max(static_cast<int>(std::clamp(reach.min[axis], 0.0, last)), within.low[axis]);
    box.high[axis] = std::min(static_cast<int>(std::clamp(reach.max[axis], 0.0, last)), within.high[axis]);
  }
  std::vector<CellIndex> cells;
  grid.for_each_in(box, [&](CellIndex cell) {
    const auto [i, j, k] = grid.coordinates(cell);
    const Vec3 middle{i + 0.5, j + 0.5, grid.rank() == 3 ? k + 0.5 : 0};
    if (length(middle - nearest_on_segment(bridge.from, bridge.to, middle)) <= radius) cells.push_back(cell);
  });
  return cells;
}

std::vector<int> spread_out(Grid& grid, std::span<const Component> components) {
  std::vector<std::size_t> panel_of;
  std::vector<Component> panels{{0, grid.counts[1] - 2}};
  for (const Component& component : components) {
    std::vector<bool> taken(panels.size() + 1);
    for (const std::uint32_t rival : component.rivals) taken[panel_of[rival]] = true;
    const std::size_t panel = panel_of.emplace_back(std::find(taken.begin(), taken.end(), false) - taken.begin());
    if (panel == panels.size()) panels.emplace_back();
    panels[panel].first_row = std::min(panels[panel].first_row, component.first_row);
    panels[panel].last_row = std::max(panels[panel].last_row, component.last_row);
  }
  std::vector<int> moves{0};
  for (const Component& panel : std::span(panels).subspan(1)) {
    grid.panels.push_back({grid.counts[1], panel.first_row});
    moves.push_back(grid.counts[1] - panel.first_row);
    grid.counts[1] += panel.last_row - panel.first_row + 2;
    check_size(static_cast<double>(grid.size()));
  }
  std::vector<int> result(components.size());
  for (std::size_t i = 0; i < components.size(); ++i) result[i] = moves[panel_of[i]];
  return result;
}

}  // namespace wobble::cutting
