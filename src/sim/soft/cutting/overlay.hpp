// Exact cutting of polygons within one cell.
#pragma once

#include <compare>

#include "sim/soft/topology.hpp"

namespace wobble::cutting {

/// A cell's side. Every product that the predicates need fits in 64 bits, and every share of it in a float.
constexpr int cell_units = 1 << 14;

/// A place in a cell, from 0 to `cell_units`.
struct CellPoint {
  int x = 0;
  int y = 0;

  friend constexpr CellPoint operator+(CellPoint a, CellPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr CellPoint operator-(CellPoint a, CellPoint b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr auto operator<=>(CellPoint, CellPoint) = default;
};

/// Numbered as by `Grid::corner`.
constexpr CellPoint corner_point(int which) { return {(which & 1) * cell_units, (which >> 1) * cell_units}; }

constexpr std::int64_t inner_product(CellPoint a, CellPoint b) {
  return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

/// Twice the triangle's area, which is positive if it runs clockwise on screen: `c` is then inside the edge `a`-`b`.
constexpr std::int64_t turn(CellPoint a, CellPoint b, CellPoint c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// True if the segments meet at one place that is an end of neither.
constexpr bool cross_over(CellPoint a, CellPoint b, CellPoint c, CellPoint d) {
  return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

/// The winding numbers of two sets of polygons.
struct Winding {
  int material = 0;
  int cutter = 0;
};

struct Line {
  CellPoint from;
  CellPoint to;
  /// How much greater the winding numbers are inside it than outside.
  Winding weight;
  RenderMesh::Edge kind = RenderMesh::Edge::original;
};

/// Gives each face between the lines a label, or 0 for nothing, and returns the faces' outlines with their labels as
/// `material`. Those meet only at their ends. Windings are counted from the left, so lines along the cell's other sides
/// may be left out. Throws InputError if there are thousands of corners.
std::vector<Line> overlay(std::span<const Line> lines, FunctionRef<int(Winding)> label);

[[noreturn]] void refuse_as_too_intricate();

}  // namespace wobble::cutting
