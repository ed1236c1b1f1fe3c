#include "sim/soft/lattice_points.hpp"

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
      chunk_(rounded_up(std::max<std::size_t>(farthest_neighbour(grid, reach), 4096), PointRun::block)),
      // An odd number of cache lines, so that the columns do not compete for the same sets of the cache.
      stride_(rounded_up(grid.size() + farthest_neighbour(grid, reach) + PointRun::group, 32) + 16),
      floats_(stride_ * column_count) {}

void LatticePoints::find_runs() {
  constexpr std::size_t shortest_gap = 3 * PointRun::group;
  runs_.clear();
  chunk_starts_.clear();
  for (std::size_t at = 0; at < grid.size(); at += PointRun::group) {
    if (at % chunk_ == 0) chunk_starts_.push_back(runs_.size());
    if (std::ranges::all_of(std::span((*this)[share] + at, PointRun::group), [](float own) { return own == 0; }))
      continue;
    if (runs_.empty() || at >= runs_.back().end + shortest_gap ||
        at / PointRun::block != runs_.back().begin / PointRun::block)
      runs_.push_back({.begin = at});
    runs_.back().end = at + PointRun::group;
  }
  chunk_starts_.push_back(runs_.size());
  surroundings_.assign(runs_.size(), {});
}

void LatticePoints::run_chunks(std::size_t first, std::size_t step, FunctionRef<void(std::size_t)> work) const {
  constexpr std::size_t fewest_for_threads = 60;
  const std::size_t count = (chunk_starts_.size() - 1 - first + step - 1) / step;
  const auto run_chunk = [&](std::size_t i) {
    const std::size_t chunk = first + i * step;
    for (std::size_t run = chunk_starts_[chunk]; run < chunk_starts_[chunk + 1]; ++run) work(run);
  };
  if (runs_.size() >= fewest_for_threads) {
    parallel_for(count, run_chunk);
  } else {
    for (std::size_t i = 0; i < count; ++i) run_chunk(i);
  }
}

void LatticePoints::each_run(FunctionRef<void(std::size_t)> work) const { run_chunks(0, 1, work); }

void LatticePoints::each_run_apart(FunctionRef<void(std::size_t)> work) const {
  run_chunks(0, 2, work);
  run_chunks(1, 2, work);
}

void LatticePoints::rebase(Vec3 by, Vec3 faster) {
  frame.origin += by;
  drift += faster;
  each_run([&](std::size_t number) {
    const PointRun run = runs_[number];
    const float* shares = (*this)[share];
    for (int axis = 0; axis < dimensions; ++axis) {
      for (const auto& [column, change] : {std::pair{displacement, by[axis]}, {velocity, faster[axis]}}) {
        float* values = (*this)[column + axis];
        const auto less = static_cast<float>(change);
        for (std::size_t i = run.begin; i < run.end; ++i) values[i] -= shares[i] > 0 ? less : 0.0F;
      }
    }
  });
}

}  // namespace wobble::physics
