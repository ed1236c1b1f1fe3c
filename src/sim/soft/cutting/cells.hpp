// What strings, sheets and solids have in common.
#pragma once

#include "base/aabb.hpp"
#include "sim/soft/topology.hpp"

namespace wobble::cutting {

using Triangle = std::array<std::uint32_t, 3>;

/// No vertex, cell or group.
constexpr std::uint32_t none = ~0U;

/// A cell that carries load counts as at least this full, so that a thin shape holds together.
constexpr float least_fill = 1.0F / 64;

/// How full the cells of a bridge count as.
constexpr float bridge_fill = 0.25F;

/// How far the collision mesh may stray from the render mesh, in pixels.
constexpr double collision_tolerance = 0.2;

/// In cells.
constexpr double longest_collision_edge = 1.5;

constexpr bool is_degenerate(const Triangle& triangle) {
  return triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
}

/// Returns the item's index.
template <class T>
std::uint32_t appended(std::vector<T>& items, const T& item) {
  items.push_back(item);
  return static_cast<std::uint32_t>(items.size() - 1);
}

/// The smallest grid that covers `bounds`, and is centred on it.
Grid grid_round(const Aabb& bounds, double spacing, int rank);
double points_round(Vec3 size, double spacing, int rank);

/// The cells along a bridge that is given in cells from the grid's origin, rising. Each shares a side with another.
std::vector<CellIndex> cells_along(const Bridge& bridge, const Grid& grid, const GridBox& within);

/// A part of a shape that touches no other.
struct Component {
  /// Of the cells that it takes up.
  int first_row = std::numeric_limits<int>::max();
  int last_row = 0;
  /// Earlier components that it would share points with.
  std::vector<std::uint32_t> rivals;
};

/// Adds panels to the grid until no rivals share one. Returns how many rows each component moves.
std::vector<int> spread_out(Grid& grid, std::span<const Component> components);

}  // namespace wobble::cutting
