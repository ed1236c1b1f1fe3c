// How a lattice is built, placed and held, and how it takes a change of its filling.
#include <algorithm>
#include <numeric>

#include "base/time.hpp"
#include "sim/soft/lattice.hpp"

namespace wobble::physics {
namespace {

using enum LatticePoints::Column;

/// A sliver of a cell counts as this much, for mass and stiffness alike, so that it does not flap at a touch.
constexpr float least_share = 0.25F;

/// In units of 100 px, in which density is given.
double volume_of(const Grid& grid, double cells, int dimensions) {
  const double side = grid.spacing / 100;
  return cells * side * side * (dimensions == 3 ? side : 1);
}

/// In four chains of additions, which the processor overlaps.
double sum_of(std::span<const float> values) {
  std::array<double, 4> sums{};
  for (; values.size() >= sums.size(); values = values.subspan(sums.size())) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += values[i];
  }
  return std::accumulate(values.begin(), values.end(), sums[0] + sums[1] + (sums[2] + sums[3]));
}

double density_of(const GelMaterial& material, double volume) {
  return std::max(material.mass > 0 && volume > 0 ? material.mass / volume : material.density, 1e-12);
}

/// A column of height h shortens by density g h² / 2E, which is 1 px at a stiffness of 1. The upper limit is that of
/// a stiffness of 1000 at a spacing of 1.6 px; it takes some 250 substeps, and anything stiffer looks no different.
double rate_of(const Grid& grid, double stiffness, double density) {
  constexpr double modulus = 980.0 * 100 * 100 / 2;
  return std::clamp(modulus * stiffness / (density * square(grid.spacing)), 1e-12, 2e9);
}

/// Sets the columns `bearing`, `share` and `lean` in a box.
void share_out(const Filling& filling, const GridBox& box, LatticePoints& points) {
  const Grid& grid = points.grid;
  const int rank = grid.rank();
  const int corners = grid.corners_per_cell();
  std::vector<PointIndex> offsets(corners);
  for (int corner = 0; corner < corners; ++corner) offsets[corner] = grid.corner(0, corner);
  // The last point along each axis names no cell, so stepping back over the grid's side finds an empty one.
  const auto for_each_cell_at = [&](PointIndex point, const auto& visit) {
    for (int corner = corners - 1; corner >= 0; --corner)
      if (point >= offsets[corner]) visit(point - offsets[corner], corner);
  };

  grid.for_each_in(box, [&](PointIndex point) {
    points[bearing][point] = filling.fill[point] > 0 ? std::max(filling.fill[point], least_share) : 0;
    float sum = 0;
    std::array<float, 3> leans{};
    for_each_cell_at(point, [&](CellIndex cell, int corner) {
      if (points[bearing][cell] == 0) return;
      const float each = std::max(points[bearing][cell], filling.matter[cell]) / static_cast<float>(corners);
      sum += each;
      for (int axis = 0; axis < rank; ++axis) leans[axis] += (corner >> axis & 1) != 0 ? -each : each;
    });
    points[share][point] = sum;
    for (int axis = 0; axis < rank; ++axis) points[lean + axis][point] = leans[axis] / std::max(sum, 1e-6F);
  });

  // The shards of a torn cell hang on those of its corners that remain.
  grid.for_each_in(box, [&](PointIndex point) {
    if (!points.exists(point)) return;
    for_each_cell_at(point, [&](CellIndex cell, int) {
      if (filling.fill[cell] > 0 || filling.matter[cell] == 0) return;
      const auto remains = [&](PointIndex offset) { return points.exists(cell + offset); };
      points[share][point] += filling.matter[cell] / static_cast<float>(std::ranges::count_if(offsets, remains));
    });
  });
}

}  // namespace

Lattice::Lattice(const Grid& grid, const Filling& filling, const GelMaterial& material, int dimensions)
    : points_(grid, dimensions, grid.rank() < dimensions ? 2 : material.reach),
      density_(density_of(material, volume_of(grid, sum_of(filling.matter), dimensions))),
      strength_(material.strength),
      rate_(rate_of(grid, material.stiffness, density_)),
      springs_(points_, material, rate_),
      pressure_(points_, material, rate_) {
  lump(filling, grid.all());
  place({}, {}, {});
}

void Lattice::lump(const Filling& filling, const GridBox& cells) {
  const Grid& grid = points_.grid;
  // A cell's far corner is one step on. Far springs, and the shards of the cell beyond, reach one more.
  const GridBox box = grid.around(cells, 2);
  share_out(filling, box, points_);
  grid.for_each_in(box, [&](PointIndex point) {
    points_[mobility][point] = exists(point) ? 1 / points_[share][point] : 0;
    if (!exists(point)) points_.set(LatticePoints::velocity, point, {});
  });
  for (std::vector<PointIndex>* held : {&pins_, &supported_})
    std::erase_if(*held, [&](PointIndex point) { return !exists(point); });
  for (const PointIndex pin : pins_) points_[mobility][pin] = 0;

  shares_ = sum_of({points_[share], grid.size()});
  bearing_ = sum_of({points_[bearing], grid.size()});
  mass_ = std::clamp(density_ * volume_of(grid, sum_of(filling.matter), points_.dimensions), 1e-12, 1e15);
  inner_inverse_mass_ = shares_ / mass_;
  points_.find_runs();
  springs_.weigh(points_, box);
  choose_frame_point();

  // Findings belong to the old runs, but a crushed gel must not be taken for a sound one.
  Findings worst;
  for (const Findings& found : findings_) {
    worst.cells.spread = std::max(worst.cells.spread, found.cells.spread);
    worst.cells.tightest = std::min(worst.cells.tightest, found.cells.tightest);
  }
  findings_.assign(points_.runs().size(), worst);
}

void Lattice::choose_frame_point() {
  if (!pins_.empty()) {
    frame_point_ = pins_.front();
    return;
  }
  const std::vector<PointIndex> pieces = this->pieces().by_point();
  std::vector<float> weights(pieces.size());
  for (PointIndex point = 0; point < pieces.size(); ++point) weights[pieces[point]] += points_[share][point];
  frame_point_ = std::ranges::max_element(weights) - weights.begin();
}

void Lattice::pin(std::span<const PointIndex> points) {
  for (const PointIndex point : points) {
    if (points_[mobility][point] == 0) continue;
    points_[mobility][point] = 0;
    pins_.push_back(point);
  }
  if (pins_.empty()) return;
  frame_point_ = pins_.front();
  points_.rebase({}, -points_.drift);
}

void Lattice::place(const Pose& pose, Vec3 velocity, Vec3 spin) {
  points_.frame = pose;
  points_.drift = pins_.empty() ? velocity : Vec3{};
  for (PointIndex point = 0; point < points_.grid.size(); ++point) {
    const Vec3 arm = pose.vector_to_world(points_.grid.rest_position(point));
    points_.set(rest, point, arm);
    points_.set(displacement, point, {});
    points_.set(LatticePoints::velocity, point, exists(point) ? velocity - points_.drift + cross(spin, arm) : Vec3{});
    points_[swelling][point] = 0;
  }
  springs_.place(points_);
  settlement_.reset();
}

std::vector<std::uint8_t> Lattice::held_points() const {
  std::vector<PointIndex> holds = pins_;
  holds.insert(holds.end(), supported_.begin(), supported_.end());
  return pieces().joined_to(holds);
}

void Lattice::settle(Vec3 gravity, std::span<const PointIndex> supported) {
  supported_.assign(supported.begin(), supported.end());
  settlement_ = preload_against(gravity, points_, held_points(), pins_, supported_, springs_);
}

void Lattice::refill(const Filling& filling, const GridBox& changed) {
  // A gel with nothing left stays where it was last.
  if (std::ranges::all_of(filling.fill, [](float fill) { return fill == 0; })) {
    points_.frame.origin = centre().position;
    points_.drift = {};
  }
  lump(filling, changed);
  // The time that a wave takes to cross two cells.
  ticks_until_tearing_ = static_cast<int>(std::min(2 / std::sqrt(rate_), 0.05) * ticks_per_second) + 1;
  if (settlement_) ease_preload(*settlement_, points_, held_points(), supported_, springs_);
}

}  // namespace wobble::physics
