// Which cells of a lattice tear.
#include <algorithm>
#include <bit>

#include "sim/soft/lattice.hpp"

namespace wobble::physics {
namespace {

struct Strained {
  CellIndex cell = 0;
  /// Of its edges and diagonals, the largest strain, and the sum of the squares of all that are stretched. The sum
  /// tells apart two cells that share the worst edge.
  double peak = 0;
  double load = 0;
};

Strained strain_of(const LatticePoints& points, CellIndex cell) {
  const Grid& grid = points.grid;
  std::array<Vec3, 8> corners;
  Strained strained{cell};
  for (int one = 0; one < grid.corners_per_cell(); ++one) {
    const PointIndex point = grid.corner(cell, one);
    corners[one] = points.get(LatticePoints::rest, point) + points.get(LatticePoints::displacement, point);
    for (int other = 0; other < one; ++other) {
      const Vec3 span = (corners[one] - corners[other]) / grid.spacing;
      const double strain = std::sqrt(dot(span, span) / std::popcount(static_cast<unsigned>(one ^ other))) - 1;
      strained.peak = std::max(strained.peak, strain);
      strained.load += square(std::max(strain, 0.0));
    }
  }
  return strained;
}

/// Whether much would vanish with it: a corner that no other cell shares and that carries shards, or two bare ones.
bool is_last_hold(const LatticePoints& points, CellIndex cell) {
  const Grid& grid = points.grid;
  const int corners = grid.corners_per_cell();
  const float own_share = points[LatticePoints::bearing][cell] / static_cast<float>(corners);
  int lone_corners = 0;
  for (int corner = 0; corner < corners; ++corner) {
    const PointIndex point = grid.corner(cell, corner);
    int cells = 0;
    // The last point along each axis names no cell, so stepping back over the grid's side finds none.
    for (int side = 0; side < corners; ++side) {
      const PointIndex back = grid.corner(0, side);
      cells += point >= back && points[LatticePoints::bearing][point - back] > 0 ? 1 : 0;
    }
    if (cells == 1 && (++lone_corners > 1 || points[LatticePoints::share][point] > 1.01F * own_share)) return true;
  }
  return false;
}

/// Within two cells each way. `all` is in rising order, and the first of equals wins.
bool is_worst_around(const Grid& grid, const Strained& own, std::span<const Strained> all) {
  constexpr int around = 2;
  const auto [i, j, k] = grid.coordinates(own.cell);
  for (int z = std::max(k - around, 0); z <= std::min(k + around, grid.counts[2] - 1); ++z) {
    for (int y = std::max(j - around, 0); y <= std::min(j + around, grid.counts[1] - 1); ++y) {
      const CellIndex last = grid.index(std::min(i + around, grid.counts[0] - 1), y, z);
      auto other = std::ranges::lower_bound(all, grid.index(std::max(i - around, 0), y, z), {}, &Strained::cell);
      for (; other != all.end() && other->cell <= last; ++other)
        if (other->load > own.load || (other->load == own.load && other->cell < own.cell)) return false;
    }
  }
  return true;
}

}  // namespace

/// Power iteration on the right Cauchy-Green tensor.
Vec3 Lattice::stretch_direction(CellIndex cell) const {
  const Grid& grid = points_.grid;
  std::array<Vec3, 3> edges{};
  for (int corner = 0; corner < grid.corners_per_cell(); ++corner) {
    const Vec3 place = position(grid.corner(cell, corner)) - position(cell);
    for (int axis = 0; axis < grid.rank(); ++axis) edges[axis] += (corner >> axis & 1) != 0 ? place : -place;
  }
  Vec3 direction{0.8, 0.5, 0.33};
  for (int round = 0; round < 100; ++round) {
    const Vec3 stretched = edges[0] * direction.x + edges[1] * direction.y + edges[2] * direction.z;
    direction = normalized(Vec3{dot(edges[0], stretched), dot(edges[1], stretched), dot(edges[2], stretched)});
  }
  return direction;
}

std::vector<CellIndex> Lattice::overstrained() const {
  const auto too_long = [&](const Findings& found) { return found.strain > strength_; };
  if (ticks_until_tearing_ > 0 || std::ranges::none_of(findings_, too_long)) return {};

  // A spring belongs to cells up to a diagonal before its first point.
  const std::vector<PointRun>& runs = points_.runs();
  const std::size_t diagonal = points_.grid.corner(0, points_.grid.corners_per_cell() - 1);
  std::vector<Strained> candidates;
  std::size_t cell = 0;
  for (std::size_t number = 0; number < runs.size(); ++number) {
    if (!too_long(findings_[number])) continue;
    cell = std::max(cell + diagonal, runs[number].begin) - diagonal;
    for (; cell < runs[number].end; ++cell) {
      if (points_[LatticePoints::bearing][cell] == 0) continue;
      const Strained strained = strain_of(points_, cell);
      // Rubble would be ground to nothing, so such a cell gives way only when it is a stretched thread.
      if (strained.peak > strength_ && (strained.peak > strength_ + 1 || !is_last_hold(points_, cell)))
        candidates.push_back(strained);
    }
  }

  std::vector<CellIndex> worst;
  for (const Strained& candidate : candidates)
    if (is_worst_around(points_.grid, candidate, candidates)) worst.push_back(candidate.cell);
  return worst;
}

}  // namespace wobble::physics
