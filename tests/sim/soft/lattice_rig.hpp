#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "base/time.hpp"
#include "sim/soft/lattice.hpp"

namespace wobble::physics {

using Volume = GelMaterial::Volume;
using Counts = std::array<int, 3>;
inline constexpr Vec3 down{0, 980, 0};

/// A lattice around the origin, with y down, and two slippery plates across y.
struct Rig {
  Rig(
      Counts counts, GelMaterial material, double spacing = 16, int world_dimensions = 0,
      FunctionRef<float(int, int)> fill_at = [](int, int) { return 1.0F; })
      : grid{counts, spacing, Vec3{1.0 - counts[0], 1.0 - counts[1], 1.0 - counts[2]} * (spacing / 2)},
        filling(filled(fill_at)),
        lattice(grid, filling, material, std::max({2, grid.rank(), world_dimensions})) {}

  Filling filled(FunctionRef<float(int, int)> fill_at) const {
    std::vector<float> fill(grid.size());
    for (CellIndex cell = 0; cell < fill.size(); ++cell) {
      const auto at = grid.coordinates(cell);
      bool named = true;
      for (int axis = 0; axis < grid.rank(); ++axis) named = named && at[axis] + 1 < grid.counts[axis];
      if (named) fill[cell] = fill_at(at[0], at[1]);
    }
    return {fill, fill};
  }

  std::vector<PointIndex> layer(int axis, int at) const {
    std::vector<PointIndex> found;
    for (PointIndex point = 0; point < grid.size(); ++point)
      if (grid.coordinates(point)[axis] == at) found.push_back(point);
    return found;
  }
  std::vector<PointIndex> bottom() const { return layer(1, grid.counts[1] - 1); }
  double height() const { return (grid.counts[1] - 1) * grid.spacing; }

  void run(double seconds) {
    for (int tick = 0; tick < std::round(seconds * ticks_per_second); ++tick) {
      wetting = lattice.feel(gravity, zones, ObjectId{0});
      const int substeps = lattice.substeps() * finer;
      for (int substep = 0; substep < substeps; ++substep) {
        lattice.accelerate(tick_seconds / substeps);
        if (floor < Aabb::endless) keep_between_plates(tick_seconds / substeps);
        lattice.move(tick_seconds / substeps);
      }
    }
  }

  void keep_between_plates(double seconds) {
    for (PointIndex point = 0; point < grid.size(); ++point) {
      const double next = lattice.position(point).y + lattice.velocity(point).y * seconds;
      const double allowed = std::clamp(next, ceiling, floor);
      if (allowed != next) lattice.add_velocity(point, {0, (allowed - next) / seconds, 0});
    }
  }

  /// To this share of its height, in half a second.
  void press(double share) {
    floor = height() / 2;
    for (int tick = 1; tick <= 300; ++tick) {
      ceiling = floor - height() * mix(1.0, share, smoothstep(tick / 300.0));
      run(tick_seconds);
    }
  }

  void shake(double speed) {
    Random random(7);
    for (PointIndex point = 0; point < grid.size(); ++point) {
      Vec3 change;
      for (int axis = 0; axis < std::max(grid.rank(), 2); ++axis) change[axis] = random.between(-speed, speed);
      if (lattice.inverse_mass(point) > 0) lattice.add_velocity(point, change);
    }
  }

  GelState state() const {
    GelState state;
    lattice.measure(state);
    return state;
  }

  double most(FunctionRef<double(PointIndex)> value_of) const {
    double most = 0;
    for (PointIndex point = 0; point < grid.size(); ++point)
      if (lattice.exists(point) && !(value_of(point) <= most)) most = value_of(point);
    return most;
  }
  double farthest_from_written() const {
    return most([&](PointIndex point) { return length(lattice.position(point) - grid.rest_position(point)); });
  }
  double fastest() const {
    return most([&](PointIndex point) { return length(lattice.velocity(point)); });
  }

  Vec3 angular_momentum() const {
    const Lattice::Centre centre = lattice.centre();
    Vec3 sum;
    for (PointIndex point = 0; point < grid.size(); ++point)
      sum += cross(lattice.position(point) - centre.position, lattice.velocity(point)) / lattice.inverse_mass(point);
    return sum;
  }

  Grid grid;
  Filling filling;
  Lattice lattice;
  Vec3 gravity;
  std::vector<Zone> zones;
  Lattice::Wetting wetting;
  double floor = Aabb::endless;
  double ceiling = -Aabb::endless;
  int finer = 1;
};

}  // namespace wobble::physics
