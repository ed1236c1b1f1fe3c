#include "sim/liquid/viscosity.hpp"

#include <algorithm>

namespace wobble::physics::liquid {
namespace {

/// A face's hold on a wall that runs along it.
struct Grip {
  const Wall* wall;
  Cell face;
  double conductance;
  double wall_velocity;
};

/// Faces that stand for less are left to the spray.
constexpr float least_volume = 0.05F;

std::vector<Grip> grips_along(int axis, const Flow& flow, const Solids& solids, Coupling& coupling) {
  const Faces& faces = flow.faces[axis];
  const Vec2 direction = axis == 0 ? Vec2{1, 0} : Vec2{0, 1};
  std::vector<Grip> grips;
  for (const Wall& wall : coupling.wet_walls) {
    if (wall.axis == axis) continue;
    const std::uint32_t solid = solids.edges[wall.edge].solid;
    double velocity = 0;
    double mobility = 0;
    for (const auto [freedom, weight] : coupling.terms_at(wall.edge, wall.along, direction, Coupling::Stress::shear)) {
      velocity += weight * coupling.freedoms[freedom].velocity;
      mobility += square(weight) * coupling.freedoms[freedom].inverse_mass;
    }
    // Each grip gets its share of the solid's mass, and is implicit in that, so together they cannot overshoot.
    mobility *= std::holds_alternative<BodyId>(solids.list[solid].id) ? coupling.wet_counts[solid] : 6;
    for (const Cell face : {wall.cell, flow.grid.previous(wall.cell, axis)}) {
      if (faces.volume[face] < least_volume) continue;
      const double conductance = faces.viscosity[face] / 2 / std::max(wall.distance, 0.5);
      grips.push_back({&wall, face, conductance / (1 + conductance * mobility), velocity});
    }
  }
  return grips;
}

void diffuse(int axis, Flow& flow, const Solids& solids, Coupling& coupling, const Hierarchy& grids, Team& team) {
  const StripGrid& grid = flow.grid;
  Faces& faces = flow.faces[axis];
  Laplacian matrix(grid);
  matrix.has_mass = true;
  const auto weight_of = [&](Cell face) {
    return faces.volume[face] < least_volume ? 0 : std::min(faces.volume[face], 1.0F);
  };
  grid.for_each_cell(team, [&](Cell face) {
    const float weight = weight_of(face);
    if (weight == 0) return;
    matrix.excess[face] = faces.volume[face] * faces.density[face];
    for (const int way : {0, 1}) {
      const Cell next = grid.next(face, way);
      matrix.links[way][face] = flow.boundary.open[way][face] *
                                std::min(weight * faces.viscosity[face], weight_of(next) * faces.viscosity[next]);
    }
  });
  Field rhs = grid.field();
  grid.for_each_cell(team, [&](Cell face) {
    for (const int way : {0, 1}) {
      const Cell previous = grid.previous(face, way);
      rhs[face] += matrix.links[way][face] * (faces.velocity[grid.next(face, way)] - faces.velocity[face]) +
                   matrix.links[way][previous] * (faces.velocity[previous] - faces.velocity[face]);
    }
  });
  const std::vector<Grip> grips = grips_along(axis, flow, solids, coupling);
  for (const auto& [wall, face, conductance, wall_velocity] : grips) {
    matrix.excess[face] += static_cast<float>(conductance);
    rhs[face] += static_cast<float>(conductance * (wall_velocity - faces.velocity[face]));
  }

  Multigrid(grids, std::move(matrix), team).solve(std::move(rhs), faces.viscous_change, {0.01, 1e-7, 12});

  const Vec2 direction = axis == 0 ? Vec2{1, 0} : Vec2{0, 1};
  for (const auto& [wall, face, conductance, wall_velocity] : grips) {
    const double impulse = conductance * (faces.velocity[face] + faces.viscous_change[face] - wall_velocity);
    for (const auto [freedom, weight] : coupling.terms_at(wall->edge, wall->along, direction, Coupling::Stress::shear))
      coupling.freedoms[freedom].viscous_impulse += weight * impulse;
  }
}

}  // namespace

void apply_viscosity(Flow& flow, const Solids& solids, Coupling& coupling, const Hierarchy& grids, Team& team) {
  for (const int axis : {0, 1}) diffuse(axis, flow, solids, coupling, grids, team);
}

}  // namespace wobble::physics::liquid
