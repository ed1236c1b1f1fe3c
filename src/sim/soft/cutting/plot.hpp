// The material in one cell of a sheet.
#pragma once

#include "sim/soft/cutting/cells.hpp"
#include "sim/soft/cutting/overlay.hpp"

namespace wobble::cutting {

/// The step to the cell across the side that both points lie on, if there is one.
constexpr CellPoint side_of(CellPoint a, CellPoint b) {
  const auto along = [](int p, int q) { return p != q ? 0 : p == 0 ? -1 : p == cell_units ? 1 : 0; };
  return {along(a.x, b.x), along(a.y, b.y)};
}

/// What a patch moves with.
struct Hold {
  CellIndex carrier = none;
  /// For a shard, the corner of the carrier that it belongs to. A crack runs between points that no cell joins.
  PointIndex point = none;
};

/// A connected piece of a cell's material.
struct Patch {
  struct Rim {
    std::uint16_t from = 0;
    std::uint16_t to = 0;
    RenderMesh::Edge kind = RenderMesh::Edge::original;
    /// As `side_of` gives them.
    std::int8_t dx = 0;
    std::int8_t dy = 0;
  };

  std::vector<CellPoint> vertices;
  std::vector<std::array<std::uint16_t, 3>> triangles;
  /// Its outline, in no order.
  std::vector<Rim> rims;
  /// In cells.
  double area = 0;
  /// From 1. In a loose cell, one more than the number of the corner that it lies at.
  int label = 1;
  /// In a loose cell.
  Hold hold = {};

  CellPoint centre() const;
};

using Plot = std::vector<Patch>;

/// Triangulates what `overlay` returns.
Plot plot_within(std::span<const Line> outlines);

/// The whole cell's, clockwise.
std::vector<Line> square_outline(Winding weight);

/// Each patch's, with its number from 1 as `material`.
std::vector<Line> outlines_of(const Plot& plot);

double area_of(const Plot& plot);

/// Makes the point a vertex, if it lies inside a rim.
void add_vertex(Plot& plot, CellPoint vertex);
bool lacks_vertex(const Plot& plot, CellPoint vertex);

}  // namespace wobble::cutting
