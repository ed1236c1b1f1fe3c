// Where solids cut the grid. A face is closed if an edge crosses the line between the centres of its two cells, and a
// particle has to do only with the centres that it can see (Guendelman et al. 2005). So a wall parts the liquid on its
// two sides however thin it is.
#pragma once

#include "sim/liquid/solids.hpp"
#include "sim/liquid/strip_grid.hpp"

namespace wobble::physics::liquid {

/// The first edge on the way from a cell's centre to a neighbour's.
struct Wall {
  Cell cell = 0;
  int axis = 0;
  /// 1 towards the next cell, and -1 towards the previous one.
  int sign = 0;
  double distance = 0;
  std::uint32_t edge = 0;
  /// The share of the edge at which it is met.
  double along = 0;

  Vec2 direction() const { return axis == 0 ? Vec2{1.0 * sign, 0} : Vec2{0, 1.0 * sign}; }
};

/// The bilinear weights of the four corners of a unit square, in the order of a Sight.
using Weights = std::array<float, 4>;
inline Weights bilinear(float x, float y) { return {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y}; }

/// Those that can be seen, scaled to add up to 1; or all 0.
inline Weights in_sight(Weights weights, unsigned sight) {
  float sum = 0;
  for (std::size_t i = 0; i < 4; ++i) sum += weights[i] = (sight >> i & 1) != 0 ? weights[i] + 1e-6F : 0;
  for (float& weight : weights) weight = sum > 0 ? weight / sum : 0;
  return weights;
}

/// From a point, through these edges.
Sight sight_from(Vec2 point, const EdgeList& near, const Solids& solids);

struct Boundary {
  /// By axis: 1 where a face is open, and otherwise 0.
  std::array<Field, 2> open;
  /// Sorted by cell. Only those that are met from outside.
  std::vector<Wall> walls;
  /// The liquid that a cell stands for when all is full round it, in cells. It is 0 for one inside a solid.
  Field capacity;

  /// Also sets each particle's `sight`.
  Boundary(const Binning& bins, const Solids& solids, std::span<Particle> particles, Team& team);
};

}  // namespace wobble::physics::liquid
