// How a lattice's points are stored, and the passes that treat each point alone.
#pragma once

#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/line_aligned.hpp"
#include "sim/collision/collider.hpp"
#include "sim/fields/zone.hpp"
#include "sim/soft/grid.hpp"

namespace wobble::physics {

/// Consecutive points that the kernels take in one go: whole groups, within one block.
struct PointRun {
  static constexpr std::size_t group = 8;
  static constexpr std::size_t block = 256;

  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// What gravity and zones do to all the points of a run.
struct Surroundings {
  Influence even;
  /// There is more, in the columns `field` and `drag`.
  bool uneven = false;
};

using AlignedFloats = std::vector<float, LineAligned<float>>;

/// One column of floats for each quantity, in the grid's order. A neighbour is a fixed number of places further on;
/// where that runs over the end of a row or of the grid, the weights are 0.
class LatticePoints {
 public:
  /// The first six are vectors, with a column for each axis.
  enum Column {
    /// Its place in the grid as that was placed, from `frame.origin`.
    rest = 0,
    /// From its rest position. Springs read only this, so a large gel at rest is as exact as a small one.
    displacement = 3,
    /// Relative to `drift`.
    velocity = 6,
    /// Gathered during a substep, over the mass of an inner point.
    force = 9,
    /// Along each of the grid's axes, from -1 to 1: how much more of its cells lie after it than before it.
    lean = 12,
    /// Outside acceleration and drag, in a run where they are uneven.
    field = 15,
    drag = 18,
    /// Its mass over that of an inner point, or 0 if it does not exist.
    share,
    /// 1 / share, or 0 if it is pinned.
    mobility,
    /// How much load the cell of this index carries, from 0 to 1.
    bearing,
    /// That cell's volume in the last substep, over its volume at rest, less 1.
    swelling,
    /// The weighted mean strain of its springs, and 1 over the sum of those weights.
    mean_strain,
    mean_scale,
    column_count,
  };

  /// No pass touches a point that is more than `reach` steps away along any axis.
  LatticePoints(const Grid& written, int world_dimensions, int reach);

  float* operator[](int column) { return floats_.data() + column * stride_; }
  const float* operator[](int column) const { return floats_.data() + column * stride_; }
  /// From a column to the next.
  std::size_t stride() const { return stride_; }

  Vec3 get(Column column, std::size_t point) const {
    const float* x = (*this)[column] + point;
    return {x[0], x[stride_], x[2 * stride_]};
  }
  void set(Column column, std::size_t point, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis) (*this)[column + axis][point] = static_cast<float>(value[axis]);
  }
  void add(Column column, std::size_t point, Vec3 change) { set(column, point, get(column, point) + change); }
  bool exists(std::size_t point) const { return (*this)[share][point] > 0; }

  /// Covers the points that exist. Call it after changing `share`.
  void find_runs();
  const std::vector<PointRun>& runs() const { return runs_; }
  /// Calls `work` with each run's number, on several threads if there are many.
  void each_run(FunctionRef<void(std::size_t)> work) const;
  /// The same, for work that also adds to the neighbours within reach. Each point is added to in a fixed order.
  void each_run_apart(FunctionRef<void(std::size_t)> work) const;

  /// Works out the outside accelerations, and gives the sum of the shares under each zone's water.
  std::vector<double> feel(Vec3 gravity, std::span<const Zone* const> zones, double mass, double density);
  /// Turns those and `force`, which it clears, into velocity.
  void accelerate(double seconds);
  void move(double seconds);
  /// Moves the frame and changes its velocity, and leaves the points as they are in the world.
  void rebase(Vec3 by, Vec3 faster);

  Grid grid;
  int dimensions;
  Pose frame;
  /// The velocity of the frame.
  Vec3 drift;

  static auto members(auto& self) {
    return std::tie(self.grid, self.dimensions, self.frame, self.drift, self.chunk_, self.stride_, self.floats_,
                    self.runs_, self.surroundings_, self.chunk_starts_);
  }

 private:
  void run_chunks(std::size_t first, std::size_t step, FunctionRef<void(std::size_t)> work) const;

  /// In points. Nothing in a chunk reaches past the next one.
  std::size_t chunk_;
  std::size_t stride_;
  AlignedFloats floats_;
  std::vector<PointRun> runs_;
  std::vector<Surroundings> surroundings_;
  /// Each chunk's first run, and then the number of runs.
  std::vector<std::size_t> chunk_starts_;
};

}  // namespace wobble::physics
