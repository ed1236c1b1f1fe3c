#include "sim/soft/volume.hpp"

#include <algorithm>

namespace wobble::physics {

CellPressure::CellPressure(const LatticePoints& points, const GelMaterial& material, double rate)
    : rank_(points.grid.rank()), damping_(0.02 + 0.3 * material.damping), spread_(rank_) {
  if (rank_ < points.dimensions) return;
  const double young = rate * material.reach;
  // The softest foam must still lift its own weight.
  unfolding_ = 10 * young * std::max(0.3 / material.stiffness, 1.0);
  if (material.volume != GelMaterial::Volume::cells) return;
  bulk_ = least_bulk_ = young * std::clamp(20 / material.stiffness, 1.0, 20.0);
  most_bulk_ = 120 * young;
}

void CellPressure::begin_tick(const Findings& found, double bearing) {
  // The modulus falls slowly, so that it does not follow a wobble and feed it.
  if (found.error > 0.006 * bearing) bulk_ = std::min(bulk_ * 1.03, most_bulk_);
  if (found.error < 0.003 * bearing) bulk_ = std::max(bulk_ * 0.998, least_bulk_);
  spread_ = std::clamp<double>(found.spread, rank_, 8 * rank_);
  crushed_ = found.tightest < 0.5;
  ++ticks_;
}

double relative_volume(const LatticePoints& points, CellIndex cell) {
  const Grid& grid = points.grid;
  const int rank = grid.rank();
  const int corners = grid.corners_per_cell();
  const double scale = 2 / (grid.spacing * corners);
  std::array edges{points.frame.x, points.frame.y, points.frame.z};
  for (int corner = 0; corner < corners / 2; ++corner) {
    const Vec3 diagonal = (points.get(LatticePoints::displacement, grid.corner(cell, corners - 1 - corner)) -
                           points.get(LatticePoints::displacement, grid.corner(cell, corner))) *
                          scale;
    for (int axis = 0; axis < rank; ++axis) edges[axis] += (corner >> axis & 1) != 0 ? -diagonal : diagonal;
  }
  const Vec3 face = cross(edges[0], edges[1]);
  return rank == points.dimensions ? dot(face, edges[2]) : length(rank == 1 ? edges[0] : face);
}

double relative_volume(const LatticePoints& points) {
  double volume = 0;
  double at_rest = 0;
  for (const PointRun run : points.runs()) {
    for (auto cell = static_cast<CellIndex>(run.begin); cell < run.end; ++cell) {
      const double bears = points[LatticePoints::bearing][cell];
      if (bears == 0) continue;
      volume += bears * relative_volume(points, cell);
      at_rest += bears;
    }
  }
  return at_rest > 0 ? volume / at_rest : 1;
}

}  // namespace wobble::physics
