#pragma once

#include <memory>
#include <vector>

#include "base/function_ref.hpp"
#include "sim/gel/grid.hpp"

namespace wobble {

/// How much of each cell a gel takes up, from 0 to 1. Both lists are as long as the grid.
struct Filling {
  /// What carries load. Points and springs exist where a cell that they belong to has some.
  std::vector<float> fill;
  /// What has mass: `fill`, and the shards of torn cells.
  std::vector<float> matter;
};

/// The surface that contacts see. Its edges are at most about a cell long.
struct Hull {
  std::vector<Anchor> vertices;
  /// Of a string, or round a 2D sheet. Those run clockwise on screen, so -perpendicular(to - from) points outwards.
  std::vector<std::array<std::uint32_t, 2>> edges;
  /// Of a cloth or a solid. On a solid, cross(b - a, c - a) points outwards.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// Half the thickness of a string or a cloth, which have no inside. 0 for the others.
  double radius = 0;
};

/// Where a gel's material is within its grid. It never changes: carving and tearing make a new one, so snapshots share
/// it.
struct Flesh {
  Grid grid;
  Filling filling;
  Hull hull;
  /// The parts that no spring joins.
  int pieces = 1;
};

using FleshPtr = std::shared_ptr<const Flesh>;

/// The whole grid, centred on the origin. `radius` is for a string, or for a sheet in 3D.
FleshPtr lattice_flesh(std::array<int, 3> counts, double spacing, int dimensions, double radius);

/// What is left of a 2D gel outside a disc of the world, with its points where `place_of` says. Null if the disc misses
/// it.
FleshPtr carved(const Flesh& flesh, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius);

/// After these cells have stopped carrying load.
FleshPtr torn(const Flesh& flesh, std::span<const CellIndex> cells);

}  // namespace wobble
