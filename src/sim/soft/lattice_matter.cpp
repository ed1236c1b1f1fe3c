// How a lattice is built, placed and held, and how it takes a change of its filling.
#include <algorithm>
#include <numeric>

#include "base/time.hpp"
#include "base/union_find.hpp"
#include "sim/soft/lattice.hpp"

namespace wobble::physics {
namespace {

using enum LatticePoints::Column;

/// A sliver of a cell counts as this much, for mass and stiffness alike, so that it does not flap at a touch.
constexpr float least_share = 0.25F;

/// In units of 100 px, in which density is given.
double volume_of(const Grid& grid, const Filling& filling, int dimensions) {
  const double side = grid.spacing / 100;
  return std::accumulate(filling.matter.begin(), filling.matter.end(), 0.0) * side * side *
         (dimensions == 3 ? side : 1);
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

/// Sets the columns `bearing`, `share` and `lean`.
void share_out(const Filling& filling, LatticePoints& points) {
  const Grid& grid = points.grid;
  const std::size_t size = grid.size();
  const int rank = grid.rank();
  const int corners = grid.corners_per_cell();
  std::vector<PointIndex> offsets(corners);
  for (int corner = 0; corner < corners; ++corner) offsets[corner] = grid.corner(0, corner);

  float* shares = points[share];
  std::fill_n(shares, size, 0.0F);
  std::fill_n(points[lean], rank * points.stride(), 0.0F);
  for (CellIndex cell = 0; cell < size; ++cell) {
    const float bears = filling.fill[cell] > 0 ? std::max(filling.fill[cell], least_share) : 0;
    points[bearing][cell] = bears;
    if (bears == 0) continue;
    const float each = std::max(bears, filling.matter[cell]) / static_cast<float>(corners);
    for (int corner = 0; corner < corners; ++corner) {
      shares[cell + offsets[corner]] += each;
      for (int axis = 0; axis < rank; ++axis)
        points[lean + axis][cell + offsets[corner]] += (corner >> axis & 1) != 0 ? -each : each;
    }
  }
  for (int axis = 0; axis < rank; ++axis)
    for (PointIndex point = 0; point < size; ++point) points[lean + axis][point] /= std::max(shares[point], 1e-6F);

  // The shards of a torn cell hang on those of its corners that remain.
  for (CellIndex cell = 0; cell < size; ++cell) {
    if (filling.fill[cell] > 0 || filling.matter[cell] == 0) continue;
    const auto remains = [&](PointIndex offset) { return points.exists(cell + offset); };
    const auto count = static_cast<float>(std::ranges::count_if(offsets, remains));
    for (const PointIndex offset : offsets)
      if (remains(offset)) shares[cell + offset] += filling.matter[cell] / count;
  }
}

}  // namespace

Lattice::Lattice(const Grid& grid, const Filling& filling, const GelMaterial& material, int dimensions)
    : points_(grid, dimensions, grid.rank() < dimensions ? 2 : material.reach),
      density_(density_of(material, volume_of(grid, filling, dimensions))),
      strength_(material.strength),
      rate_(rate_of(grid, material.stiffness, density_)),
      springs_(points_, material, rate_),
      pressure_(points_, material, rate_) {
  lump(filling);
  place({}, {}, {});
}

void Lattice::lump(const Filling& filling) {
  const Grid& grid = points_.grid;
  const std::size_t size = grid.size();
  share_out(filling, points_);
  const float* shares = points_[share];
  for (PointIndex point = 0; point < size; ++point) {
    points_[mobility][point] = exists(point) ? 1 / shares[point] : 0;
    if (!exists(point)) points_.set(LatticePoints::velocity, point, {});
  }
  for (std::vector<PointIndex>* held : {&pins_, &supported_})
    std::erase_if(*held, [&](PointIndex point) { return !exists(point); });
  for (const PointIndex pin : pins_) points_[mobility][pin] = 0;

  shares_ = std::accumulate(shares, shares + size, 0.0);
  bearing_ = std::accumulate(points_[bearing], points_[bearing] + size, 0.0);
  mass_ = std::clamp(density_ * volume_of(grid, filling, points_.dimensions), 1e-12, 1e15);
  inner_inverse_mass_ = shares_ / mass_;
  points_.find_runs();
  springs_.weigh(points_);
  choose_frame_point();

  // Findings belong to the old runs, but a crushed gel must not be taken for a sound one.
  Findings worst;
  for (const Findings& found : findings_) {
    worst.cells.spread = std::max(worst.cells.spread, found.cells.spread);
    worst.cells.tightest = std::min(worst.cells.tightest, found.cells.tightest);
  }
  findings_.assign(points_.runs().size(), worst);
}

std::vector<PointIndex> Lattice::pieces() const {
  const Grid& grid = points_.grid;
  UnionFind joined(grid.size());
  for (CellIndex cell = 0; cell < grid.size(); ++cell) {
    if (points_[bearing][cell] == 0) continue;
    for (int corner = 1; corner < grid.corners_per_cell(); ++corner) joined.join(cell, grid.corner(cell, corner));
  }
  std::vector<PointIndex> lowest(grid.size());
  for (PointIndex point = 0; point < lowest.size(); ++point) lowest[point] = joined.group(point);
  return lowest;
}

void Lattice::choose_frame_point() {
  if (!pins_.empty()) {
    frame_point_ = pins_.front();
    return;
  }
  const std::vector<PointIndex> pieces = this->pieces();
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
  const std::vector<PointIndex> pieces = this->pieces();
  std::vector<std::uint8_t> held(pieces.size());
  for (const std::vector<PointIndex>* holds : {&pins_, &supported_})
    for (const PointIndex point : *holds) held[pieces[point]] = 1;
  for (PointIndex point = 0; point < pieces.size(); ++point) held[point] = held[pieces[point]];
  return held;
}

void Lattice::settle(Vec3 gravity, std::span<const PointIndex> supported) {
  supported_.assign(supported.begin(), supported.end());
  settlement_ = preload_against(gravity, points_, held_points(), pins_, supported_, springs_);
}

void Lattice::refill(const Filling& filling) {
  // A gel with nothing left stays where it was last.
  if (std::ranges::max(filling.fill) == 0) {
    points_.frame.origin = centre().position;
    points_.drift = {};
  }
  lump(filling);
  // The time that a wave takes to cross two cells.
  ticks_until_tearing_ = static_cast<int>(std::min(2 / std::sqrt(rate_), 0.05) * ticks_per_second) + 1;
  if (settlement_) ease_preload(*settlement_, points_, held_points(), supported_, springs_);
}

}  // namespace wobble::physics
