#include "sim/soft/springs.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/time.hpp"

namespace wobble::physics {
namespace {

using Steps = std::array<int, 3>;

/// Of a spring along an edge, across a face and through a cell, for a Young's modulus of 1. Sheets and solids are
/// equally stiff in all directions. Cloth shears easily, as a weave does, or it could not drape.
std::array<double, 3> near_stiffnesses(int rank, int dimensions) {
  if (rank == 1) return {1};
  if (rank < dimensions) return {11.0 / 12, 1.1 / 12};
  if (rank == 2) return {0.75, 0.375};
  return {8.0 / 15, 4.0 / 15, 0.1};
}

/// One of each opposite pair. The far springs together add as much stiffness as the near ones have.
std::vector<Springs::Direction> directions_of(const Grid& grid, int dimensions, int reach, double rate) {
  const int rank = grid.rank();
  const int side = 2 * reach + 1;
  const int neighbourhood = side * (rank > 1 ? side : 1) * (rank > 2 ? side : 1);
  std::vector<Springs::Direction> all;
  double near_sum = 0;
  int far_count = 0;
  for (int i = neighbourhood / 2 + 1; i < neighbourhood; ++i) {
    Springs::Direction& direction = all.emplace_back();
    for (int axis = 0, rest = i; axis < rank; ++axis, rest /= side) direction.steps[axis] = rest % side - reach;
    direction.offset = grid.index(direction.steps[0], direction.steps[1], direction.steps[2]);
    if (direction.near())
      direction.stiffness = rate * near_stiffnesses(rank, dimensions)[direction.steps_squared() - 1];
    near_sum += direction.stiffness * direction.steps_squared();
    far_count += direction.near() ? 0 : 1;
  }
  for (Springs::Direction& direction : all)
    if (!direction.near()) direction.stiffness = near_sum / far_count / direction.steps_squared();
  std::erase_if(all, [&](const Springs::Direction& direction) {
    return !std::ranges::equal(direction.steps, grid.counts,
                               [](int step, int count) { return std::abs(step) < count; });
  });
  return all;
}

/// No mode is faster than the fastest of a single cell, in which the corners alternate along some of the axes.
double highest_mode(std::span<const Springs::Direction> directions) {
  double highest = 0;
  for (int axes = 1; axes < 8; ++axes) {
    double sum = 0;
    for (const Springs::Direction& direction : directions) {
      const auto [x, y, z] = direction.steps;
      const bool opposed = (x * (axes & 1) + y * (axes >> 1 & 1) + z * (axes >> 2)) % 2 != 0;
      if (opposed || !direction.near()) sum += 4 * direction.stiffness;
    }
    highest = std::max(highest, sum);
  }
  return highest;
}

/// One way for a spring to run through the cells: that of each half, from the spring's first point.
using Route = std::array<std::ptrdiff_t, 2>;

/// A spring that lies between cells has a route on each side.
std::vector<Route> routes_of(const Grid& grid, const Steps& steps) {
  std::vector<Route> routes(1);
  std::ptrdiff_t stride = 1;
  for (int axis = 0; axis < grid.rank(); stride *= grid.counts[axis++]) {
    const int step = steps[axis];
    for (Route& route : routes) {
      route[0] += step < 0 ? -stride : 0;
      route[1] += (step > 0 ? step - 1 : step) * stride;
    }
    if (step != 0) continue;
    for (const Route& route : std::vector(routes)) routes.push_back({route[0] - stride, route[1] - stride});
  }
  return routes;
}

}  // namespace

Springs::Springs(const LatticePoints& points, const GelMaterial& material, double rate) {
  const Grid& grid = points.grid;
  // The creep is tuned to the slowest wobble, a quarter wave of shear along the longest side. A slow gel has fewer
  // wobbles in which to come to rest, so it gives more.
  const double slowest = std::sqrt(rate) / (std::ranges::max(grid.counts) - 1);
  const double extra = material.damping * std::clamp(24 / slowest, 1.5, 4.0);
  creep_share_ = extra / (1 + extra);
  creep_per_tick_ = 1 - exponential(-std::min(slowest * std::sqrt(1 + extra), 100.0) * tick_seconds);

  directions_ = directions_of(grid, points.dimensions, material.reach, rate * (1 + extra));
  highest_ = highest_mode(directions_);
  dashpot_ = (0.02 + 0.7 * material.damping) / std::sqrt(highest_);
  // It damps the slowest wobble almost critically, unless that would take over ten times the substeps, or over 600.
  const double wanted = 1.5 * square(material.damping) * saturate(slowest / 30 - 1) / slowest;
  impact_dashpot_ = std::min({wanted, 16 / std::sqrt(highest_), 1000.0 * ticks_per_second / highest_});
  impact_ticks_ = static_cast<int>(std::min(2 * pi / slowest, 1.0) * ticks_per_second) + 2;
  if (material.volume == GelMaterial::Volume::neighbours && grid.rank() == points.dimensions)
    mean_gain_ = 6 * (1 - creep_share_);
  if (grid.rank() < points.dimensions) {
    flex_damping_ = 25 * material.damping;
    highest_flex_damping_ = 32 * grid.rank() * flex_damping_;
  }
  // With a block to spare, since the kernel fetches one ahead.
  weights_ = AlignedFloats(((grid.size() / PointRun::block + 1) * directions_.size() + 1) * PointRun::block);
}

void Springs::place(const LatticePoints& points) {
  for (Direction& direction : directions_) {
    const auto [i, j, k] = direction.steps;
    direction.span = points.frame.vector_to_world(Vec3{1.0 * i, 1.0 * j, 1.0 * k} * points.grid.spacing);
    // Rounded as the kernels round it, so that a gel at rest feels no force at all.
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis)
      sum += static_cast<float>(direction.span[axis]) * static_cast<float>(direction.span[axis]);
    direction.length = std::sqrt(sum);
  }
  slack_ = AlignedFloats(weights_.size());
  preloads_ = {};
}

void Springs::rescale(const LatticePoints& points, const GelMaterial& material, double rate, double ratio) {
  Springs before = std::exchange(*this, Springs(points, material, rate));
  place(points);
  slack_ = std::move(before.slack_);
  preloads_ = std::move(before.preloads_);
  impact_ticks_left_ = before.impact_ticks_left_;
  for (AlignedFloats* lengths : {&slack_, &preloads_}) {
    for (float& length : *lengths) length *= static_cast<float>(ratio);
  }
}

void Springs::recover(double share) {
  const auto kept = static_cast<float>(1 - share);
  for (std::size_t i = 0; i < slack_.size(); ++i) {
    const float preload = preloads_.empty() ? 0 : preloads_[i];
    const float creep = (slack_[i] - preload) * kept;
    // Denormal numbers are slow.
    slack_[i] = preload + (std::abs(creep) < 1e-12F ? 0 : creep);
  }
}

void Springs::weigh(LatticePoints& points, const GridBox& box) {
  const Grid& grid = points.grid;
  // The last point along each axis names no cell, so a route that leaves the grid's side finds nothing there.
  const auto bearing = [cells = points[LatticePoints::bearing]](std::ptrdiff_t cell) {
    return cell < 0 ? 0.0F : cells[cell];
  };
  for (std::size_t which = 0; which < directions_.size(); ++which) {
    const Direction& direction = directions_[which];
    const std::vector<Route> routes = routes_of(grid, direction.steps);
    const auto each = static_cast<float>(direction.stiffness / static_cast<double>(routes.size()));
    grid.for_each_in(box, [&](std::ptrdiff_t point) {
      float weight = 0;
      for (const Route& route : routes) weight += each * std::min(bearing(point + route[0]), bearing(point + route[1]));
      count_ -= std::exchange(weights_[slot(which, point)], weight) > 0 ? 1 : 0;
      count_ += weight > 0 ? 1 : 0;
    });
  }
  if (!holds_means()) return;
  grid.for_each_in(box, [&](PointIndex point) {
    float sum = 0;
    for (std::size_t which = 0; which < directions_.size(); ++which) {
      const Direction& direction = directions_[which];
      const auto length_squared = static_cast<float>(direction.steps_squared() * square(grid.spacing));
      if (point >= direction.offset) sum += weights_[slot(which, point - direction.offset)] * length_squared;
      sum += weights_[slot(which, point)] * length_squared;
    }
    points[LatticePoints::mean_scale][point] = sum > 0 ? 1 / sum : 0;
  });
}

void Springs::preload(std::size_t direction, std::size_t point, double extension) {
  if (preloads_.empty()) preloads_ = AlignedFloats(weights_.size());
  const std::size_t at = slot(direction, point);
  const auto load = static_cast<float>(extension * (1 - creep_share_));
  slack_[at] += load - preloads_[at];
  preloads_[at] = load;
}

void Springs::ease_preload(std::size_t direction, std::size_t point, double extension) {
  if (!preloads_.empty() && std::abs(extension * lasting()) < std::abs(preloads_[slot(direction, point)]))
    preload(direction, point, extension);
}

}  // namespace wobble::physics
