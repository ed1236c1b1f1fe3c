// How a gel's points are numbered, and how places between them are named.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/vec.hpp"

namespace wobble {

/// x runs fastest, then y, then z.
using PointIndex = std::uint32_t;
/// A cell has the index of its lowest corner, so the last point along each axis names no cell.
using CellIndex = std::uint32_t;

/// A place in the material, which moves with the corners of one cell.
struct Anchor {
  CellIndex cell = 0;
  /// From 0 to 1 along each of the grid's axes inside the cell. A shard beside a crack lies outside.
  std::array<float, 3> at{};

  friend auto operator<=>(const Anchor&, const Anchor&) = default;
};

/// The cells or points whose coordinates lie between two corners, inclusive. The default one is empty.
struct GridBox {
  static constexpr int beyond = std::numeric_limits<int>::max() / 2;

  std::array<int, 3> low{beyond, beyond, beyond};
  std::array<int, 3> high{-beyond, -beyond, -beyond};

  bool empty() const { return low[0] > high[0]; }
  void include(const std::array<int, 3>& at) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], at[axis]);
      high[axis] = std::max(high[axis], at[axis]);
    }
  }
};

/// An anchor as a weighted sum of points. The weights add up to 1, and none is 0.
struct Blend {
  std::array<PointIndex, 8> points{};
  std::array<float, 8> weights{};
  int count = 0;
};

/// A string along x, a sheet in the xy plane or a solid: evenly spaced points, of which a gel uses some or all.
struct Grid {
  /// 1 beyond the rank, and otherwise at least 2.
  std::array<int, 3> counts{2, 1, 1};
  double spacing = 16;
  /// Where the first point is, from the gel's `position` and before it is turned.
  Vec3 origin;

  /// Components that are too close to have points of their own get further rows, which are written over the first ones.
  struct Panel {
    int first_row = 0;
    int written_row = 0;
  };
  /// Rising. Most grids have none. Only `written` says where a point starts.
  std::vector<Panel> panels = {};

  int rank() const { return counts[2] > 1 ? 3 : counts[1] > 1 ? 2 : 1; }
  int corners_per_cell() const { return 1 << rank(); }
  std::size_t size() const { return static_cast<std::size_t>(counts[0]) * counts[1] * counts[2]; }

  PointIndex index(int i, int j = 0, int k = 0) const { return i + counts[0] * (j + counts[1] * k); }
  std::array<int, 3> coordinates(PointIndex point) const {
    const int flat = static_cast<int>(point);
    return {flat % counts[0], flat / counts[0] % counts[1], flat / counts[0] / counts[1]};
  }
  /// Bit 0 of `which` steps along x, bit 1 along y and bit 2 along z.
  PointIndex corner(CellIndex cell, int which) const { return cell + index(which & 1, which >> 1 & 1, which >> 2); }

  GridBox all() const { return {{}, {counts[0] - 1, counts[1] - 1, counts[2] - 1}}; }
  /// What the grid has within `margin` steps of a box.
  GridBox around(GridBox box, int margin) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      box.low[axis] = std::max(box.low[axis] - margin, 0);
      box.high[axis] = std::min(box.high[axis] + margin, counts[axis] - 1);
    }
    return box;
  }
  /// Calls `visit(index)`, rising.
  template <class Visit>
  void for_each_in(const GridBox& box, const Visit& visit) const {
    for (int k = box.low[2]; k <= box.high[2]; ++k)
      for (int j = box.low[1]; j <= box.high[1]; ++j)
        for (int i = box.low[0]; i <= box.high[0]; ++i) visit(index(i, j, k));
  }

  /// Where it is in the shape as written.
  Vec3 rest_position(const Anchor& anchor) const {
    const auto [i, j, k] = coordinates(anchor.cell);
    int row = j;
    for (const Panel& panel : panels)
      if (j >= panel.first_row) row = j - panel.first_row + panel.written_row;
    return origin + Vec3{i + double{anchor.at[0]}, row + double{anchor.at[1]}, k + double{anchor.at[2]}} * spacing;
  }
  Vec3 rest_position(PointIndex point) const { return rest_position(Anchor{point}); }

  Blend blend(const Anchor& anchor) const {
    Blend result;
    for (int which = 0; which < corners_per_cell(); ++which) {
      float weight = 1;
      for (int axis = 0; axis < rank(); ++axis)
        weight *= (which >> axis & 1) != 0 ? anchor.at[axis] : 1 - anchor.at[axis];
      if (weight == 0) continue;
      result.points[result.count] = corner(anchor.cell, which);
      result.weights[result.count++] = weight;
    }
    return result;
  }
};

/// Sums differences from the first point, so that rounding in the weights does not grow with the distance from the
/// origin.
template <class PlaceOf>
Vec3 blended(const Blend& blend, const PlaceOf& place_of) {
  const Vec3 first = place_of(blend.points[0]);
  Vec3 sum;
  for (int i = 1; i < blend.count; ++i) sum += (place_of(blend.points[i]) - first) * blend.weights[i];
  return first + sum;
}

}  // namespace wobble
