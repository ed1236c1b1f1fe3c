#include "sim/gel/lattice_points.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace wobble::physics {
namespace {

constexpr std::size_t rounded_up(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit * unit; }

std::size_t farthest_neighbour(const Grid& grid, int reach) {
  return grid.index(reach, grid.rank() > 1 ? reach : 0, grid.rank() > 2 ? reach : 0);
}

}  // namespace

LatticePoints::LatticePoints(const Grid& written, int world_dimensions, int reach)
    : grid(written),
      dimensions(world_dimensions),
      chunk_(rounded_up(std::max<std::size_t>(farthest_neighbour(grid, reach), 4096), Stretch::block)),
      // An odd number of cache lines, so that the columns do not compete for the same sets of the cache.
      stride_(rounded_up(grid.size() + farthest_neighbour(grid, reach) + Stretch::group, 32) + 16),
      floats_(stride_ * column_count) {}

void LatticePoints::find_stretches() {
  constexpr std::size_t shortest_gap = 3 * Stretch::group;
  stretches_.clear();
  chunk_starts_.clear();
  for (std::size_t at = 0; at < grid.size(); at += Stretch::group) {
    if (at % chunk_ == 0) chunk_starts_.push_back(stretches_.size());
    if (std::ranges::max(std::span((*this)[share] + at, Stretch::group)) == 0) continue;
    if (stretches_.empty() || at >= stretches_.back().end + shortest_gap ||
        at / Stretch::block != stretches_.back().begin / Stretch::block)
      stretches_.push_back({.begin = at});
    stretches_.back().end = at + Stretch::group;
  }
  chunk_starts_.push_back(stretches_.size());
  surroundings_.assign(stretches_.size(), {});
}

void LatticePoints::run_chunks(std::size_t first, std::size_t step, FunctionRef<void(std::size_t)> work) const {
  constexpr std::size_t fewest_for_threads = 60;
  const std::size_t count = (chunk_starts_.size() - 1 - first + step - 1) / step;
  const auto run = [&](std::size_t i) {
    const std::size_t chunk = first + i * step;
    for (std::size_t stretch = chunk_starts_[chunk]; stretch < chunk_starts_[chunk + 1]; ++stretch) work(stretch);
  };
  if (stretches_.size() >= fewest_for_threads) {
    parallel_for(count, run);
  } else {
    for (std::size_t i = 0; i < count; ++i) run(i);
  }
}

void LatticePoints::each_stretch(FunctionRef<void(std::size_t)> work) const { run_chunks(0, 1, work); }

void LatticePoints::each_stretch_apart(FunctionRef<void(std::size_t)> work) const {
  run_chunks(0, 2, work);
  run_chunks(1, 2, work);
}

void LatticePoints::rebase(Vec3 by, Vec3 faster) {
  frame.origin += by;
  drift += faster;
  each_stretch([&](std::size_t number) {
    const Stretch stretch = stretches_[number];
    const float* shares = (*this)[share];
    for (int axis = 0; axis < dimensions; ++axis) {
      for (const auto& [column, change] : {std::pair{shift, by[axis]}, {velocity, faster[axis]}}) {
        float* values = (*this)[column + axis];
        const auto less = static_cast<float>(change);
        for (std::size_t i = stretch.begin; i < stretch.end; ++i) values[i] -= shares[i] > 0 ? less : 0.0F;
      }
    }
  });
}

}  // namespace wobble::physics
