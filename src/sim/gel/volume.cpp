#include "sim/gel/volume.hpp"

#include <algorithm>

namespace wobble::physics {

CellPressure::CellPressure(const LatticePoints& points, const GelMaterial& material, double rate)
    : rank_(points.grid.rank()), damping_(0.02 + 0.3 * material.damping), spread_(rank_) {
  if (rank_ < points.dimensions) return;
  const double young = rate * material.reach;
  unfolding_ = 10 * young;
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

double relative_volume(const LatticePoints& points) {
  const Grid& grid = points.grid;
  const int rank = grid.rank();
  const int corners = grid.corners_per_cell();
  const double scale = 2 / (grid.spacing * corners);
  std::array<PointIndex, 8> offsets{};
  for (int corner = 0; corner < corners; ++corner) offsets[corner] = grid.corner(0, corner);

  double volume = 0;
  double at_rest = 0;
  for (const Stretch stretch : points.stretches()) {
    for (std::size_t cell = stretch.begin; cell < stretch.end; ++cell) {
      const double bears = points[LatticePoints::bearing][cell];
      if (bears == 0) continue;
      std::array edges{points.frame.x, points.frame.y, points.frame.z};
      for (int corner = 0; corner < corners / 2; ++corner) {
        const Vec3 diagonal = (points.get(LatticePoints::shift, cell + offsets[corners - 1 - corner]) -
                               points.get(LatticePoints::shift, cell + offsets[corner])) *
                              scale;
        for (int axis = 0; axis < rank; ++axis) edges[axis] += (corner >> axis & 1) != 0 ? -diagonal : diagonal;
      }
      const Vec3 face = cross(edges[0], edges[1]);
      volume += bears * (rank == points.dimensions ? dot(face, edges[2]) : length(rank == 1 ? edges[0] : face));
      at_rest += bears;
    }
  }
  return at_rest > 0 ? volume / at_rest : 1;
}

}  // namespace wobble::physics
