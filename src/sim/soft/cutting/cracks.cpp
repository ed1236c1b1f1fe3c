#include "sim/soft/cutting/cracks.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace wobble::cutting {

double Cracks::share(PointIndex point, int axis) const {
  const auto found = shares_.find({point, axis});
  return found != shares_.end() ? found->second : Random(point).fork(axis).between(0.3, 0.7);
}

void Cracks::add(const Grid& grid, CellIndex cell, Vec3 across) {
  // A shard that reaches farther from its point would shake.
  constexpr double nearest_end = 0.12;
  constexpr double roughness = 0.4;
  const auto for_each_edge = [&](const auto& visit) {
    for (int corner = 0; corner < grid.corners_per_cell(); ++corner) {
      const Vec3 start{1.0 * (corner & 1), 1.0 * (corner >> 1 & 1), 1.0 * (corner >> 2)};
      for (int axis = 0; axis < grid.rank(); ++axis) {
        if ((corner >> axis & 1) == 0) visit(grid.corner(cell, corner), axis, start);
      }
    }
  };

  // The crack's plane is where dot(place, across) has this level. The cell's centre has a small say in it.
  double weight = 0.1;
  double level = weight * (across.x + across.y + across.z) / 2;
  for_each_edge([&](PointIndex point, int axis, Vec3 place) {
    if (!crosses(point, axis)) return;
    place[axis] = share(point, axis);
    level += dot(place, across);
    weight += 1;
  });
  level /= weight;

  for_each_edge([&](PointIndex point, int axis, Vec3 start) {
    const double at = (level - dot(start, across)) / across[axis];
    if (crosses(point, axis) || !(at > -0.5 && at < 1.5)) return;
    const double rough = at + roughness * (share(point, axis) - 0.5);
    shares_[{point, axis}] = static_cast<float>(std::clamp(rough, nearest_end, 1 - nearest_end));
  });
}

}  // namespace wobble::cutting
