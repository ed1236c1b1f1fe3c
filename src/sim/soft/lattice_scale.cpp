// How a lattice follows a rest shape that grows or shrinks.
#include <algorithm>

#include "sim/soft/lattice.hpp"

namespace wobble::physics {
namespace {

/// The same material rings faster in smaller cells. Below a quarter of its size it is made softer, though only so far
/// that its own weight strains it no more, or a gel that grows from nothing would take hundreds of substeps.
double stiffening_at(double scale) { return 1 / (scale * std::max(scale, 0.25)); }

/// The springs follow this much of a change in one tick, and wobble. The rest moves the points, and gives no speed.
constexpr double most_sprung_growth = 1.004;

}  // namespace

void Lattice::rescale(const Topology& topology, const GelMaterial& material, double scale, Vec3 pivot) {
  const double ratio = scale / scale_;
  const double carried = ratio / std::clamp(ratio, 1 / most_sprung_growth, most_sprung_growth);
  Grid& grid = points_.grid;
  grid.spacing = topology.grid.spacing * scale;
  grid.origin = topology.grid.origin * scale;
  const Vec3 fixed = pivot - points_.frame.origin;
  const auto place_of = [&](PointIndex point) {
    return points_.get(LatticePoints::rest, point) + points_.get(LatticePoints::displacement, point);
  };
  // No spring would part the pieces of a free gel, such as its letters, so their centres are carried all the way.
  const std::vector<PointIndex> piece_of =
      topology.pieces > 1 && pins_.empty() ? pieces().by_point() : std::vector<PointIndex>();
  std::vector<Vec3> moments(piece_of.size());
  std::vector<double> weights(piece_of.size());
  for (PointIndex point = 0; point < piece_of.size(); ++point) {
    moments[piece_of[point]] += (place_of(point) - fixed) * points_[LatticePoints::share][point];
    weights[piece_of[point]] += points_[LatticePoints::share][point];
  }
  for (PointIndex point = 0; point < grid.size(); ++point) {
    Vec3 place = fixed + (place_of(point) - fixed) * carried;
    if (!piece_of.empty() && exists(point))
      place += moments[piece_of[point]] * ((ratio - carried) / weights[piece_of[point]]);
    points_.set(LatticePoints::rest, point, points_.frame.vector_to_world(grid.rest_position(point)));
    points_.set(LatticePoints::displacement, point, place - points_.get(LatticePoints::rest, point));
  }

  if (material.mass > 0) density_ /= square(ratio) * (points_.dimensions == 3 ? ratio : 1);
  rate_ *= stiffening_at(scale) / stiffening_at(scale_);
  scale_ = scale;
  springs_.rescale(points_, material, rate_, ratio);
  pressure_ = CellPressure(points_, material, rate_);
  lump(topology.filling, grid.all());
}

}  // namespace wobble::physics
