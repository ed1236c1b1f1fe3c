// The liquid on a staggered (MAC) grid, for the length of one step, and the transfers from and to its particles.
#pragma once

#include "sim/liquid/boundary.hpp"

namespace wobble::physics::liquid {

/// What the faces that are square to one axis hold. Each lies between a cell and the next.
struct Faces {
  /// Along that axis, as the particles left it.
  Field velocity;
  /// What the step adds to it, besides gravity.
  Field viscous_change;
  Field pressure_change;
  /// How far the liquid is moved to restore its volume. It gives no speed.
  Field displacement;
  /// The liquid that it stands for, in cells.
  Field volume;
  Field density;
  Field viscosity;

  explicit Faces(const StripGrid& grid)
      : velocity(grid.field()),
        viscous_change(velocity),
        pressure_change(velocity),
        displacement(velocity),
        volume(velocity),
        density(velocity),
        viscosity(velocity) {}
};

struct Flow {
  const Binning& bins;
  const Boundary& boundary;
  std::span<const Material> materials;
  Vec2 gravity;
  const StripGrid& grid = bins.grid;

  std::array<Faces, 2> faces{Faces(grid), Faces(grid)};
  /// By cell: the liquid that it holds, over its capacity. The surface is where this is a half.
  Field fill = grid.field();
  Field density = grid.field();
  /// That of one of the particles near it.
  std::vector<LiquidId> liquid = std::vector<LiquidId>(grid.cells());

  bool is_liquid(Cell cell) const { return fill[cell] > 0.5F; }
  bool is_open(Cell cell, int axis) const { return boundary.open[axis][cell] != 0; }
  float gravity_along(int axis) const { return static_cast<float>(axis == 0 ? gravity.x : gravity.y); }

  /// Calls `visit(neighbour, axis, face, sign)` for each open face of a cell. The sign is that of an outflow.
  template <class Visit>
  void for_each_opening(Cell cell, const Visit& visit) const {
    for (const int axis : {0, 1}) {
      const Cell previous = grid.previous(cell, axis);
      if (is_open(cell, axis)) visit(grid.next(cell, axis), axis, cell, 1.0F);
      if (is_open(previous, axis)) visit(previous, axis, previous, -1.0F);
    }
  }
  /// The mean, for each axis, of `value(axis, face)` over a cell's open faces.
  template <class Value>
  Vec2 mean_over_faces(Cell cell, const Value& value) const {
    Vec3 sum;
    Vec3 count;
    for_each_opening(cell, [&](Cell /*neighbour*/, int axis, Cell face, float /*sign*/) {
      sum[axis] += value(axis, face);
      ++count[axis];
    });
    return {sum.x / std::max(count.x, 1.0), sum.y / std::max(count.y, 1.0)};
  }
};

/// Sets the velocities, volumes, densities, viscosities and fills. The particles are in the order of the bins.
void transfer_to_grid(std::span<const Particle> particles, Flow& flow, Team& team);

/// How foam comes and goes in a step.
struct Foaming {
  /// The agitation, as a speed, from which liquid at the surface begins to foam.
  float threshold = 0;
  int fading = 0;
};

/// Gives the particles their new velocities and moves.
void transfer_to_particles(const Flow& flow, const Foaming& foaming, std::span<Particle> particles, Team& team);

}  // namespace wobble::physics::liquid
