#include "sim/liquid/projection.hpp"

#include <algorithm>

namespace wobble::physics::liquid {
namespace {

/// Liquid that is sealed in would leave the system without a solution. With this it is as stiff as a sound that crosses
/// some 200 cells in a step, and only against a change of pressure.
constexpr float compliance = 2e-5F;
constexpr float greatest_pressure = 1e4;

/// An open face between a cell that has a pressure and one that has none. By the ghost fluid method (Gibou et al. 2002)
/// the pressure is fixed at the surface, which lies between their centres.
struct Outlet {
  Cell cell = 0;
  Cell face = 0;
  int axis = 0;
  /// Of an outflow.
  float sign = 0;
  float conductance = 0;
  float pressure = 0;
};

/// How a degree of freedom changes the outflow of a cell.
struct WallTerm {
  Cell cell = 0;
  Coupling::Term term;
};

/// Blurring moves each level line by its curvature (Merriman, Bence and Osher 1992), so this measures that of the
/// surface.
class Curvature {
 public:
  Curvature(const Flow& flow, Team& team) : blurred_(flow.grid.field()) {
    const StripGrid& grid = flow.grid;
    grid.for_each_cell(team, [&](Cell cell) { blurred_[cell] = std::min(flow.fill[cell], 1.0F); });
    Field next = grid.field();
    for (int pass = 0; pass < 3; ++pass) {
      grid.for_each_run(team, [&](Strip begin, Strip end) {
        for (Cell first = begin * StripGrid::width; first < end * StripGrid::width; first += StripGrid::width)
          blur_strip(flow, first, &next[first]);
      });
      blurred_.swap(next);
    }
  }

  /// Where the surface passes between two cells. It is positive on a drop.
  float at(Cell inside, Cell outside, float share) const {
    constexpr float change_per_curvature = 0.2F;
    return (0.5F - blurred_[inside] - (blurred_[outside] - blurred_[inside]) * share) / change_per_curvature;
  }

 private:
  void blur_strip(const Flow& flow, Cell first, float* __restrict to) const {
    const Cell above = flow.grid.above(first);
    const Cell below = flow.grid.below(first);
    const auto& [right, down] = flow.boundary.open;
    for (std::size_t lane = 0; lane < StripGrid::width; ++lane) {
      const std::size_t cell = first + lane;
      const float own = blurred_[cell];
      to[lane] = own + 0.2F * (right[cell] * (blurred_[cell + 1] - own) + right[cell - 1] * (blurred_[cell - 1] - own) +
                               down[cell] * (blurred_[below + lane] - own) +
                               down[above + lane] * (blurred_[above + lane] - own));
    }
  }

  Field blurred_;
};

class Projection {
 public:
  Projection(Flow& flow, Coupling& coupling, Field& pressure, Team& team)
      : flow_(flow), grid_(flow.grid), coupling_(coupling), pressure_(pressure), team_(team) {}

  /// The outflows without pressure, and the cells that have one.
  void find_unknowns(const Solids& solids) {
    grid_.for_each_cell(team_, [&](Cell cell) {
      if (!flow_.is_liquid(cell)) return;
      has_pressure_[cell] = 1;
      flow_.for_each_opening(cell, [&](Cell /*neighbour*/, int axis, Cell face, float sign) {
        const Faces& faces = flow_.faces[axis];
        rhs_[cell] -= sign * (faces.velocity[face] + faces.viscous_change[face] + flow_.gravity_along(axis));
      });
    });
    for (const Wall& wall : coupling_.wet_walls) {
      for (const Coupling::Term& term :
           coupling_.terms_at(wall.edge, wall.along, wall.direction(), Coupling::Stress::pressure)) {
        rhs_[wall.cell] -= static_cast<float>(term.weight * coupling_.freedoms[term.freedom].predicted());
        if (coupling_.freedoms[term.freedom].inverse_mass > 0) wall_terms_.push_back({wall.cell, term});
      }
    }
    for (const Wall& wall : coupling_.wet_walls) {
      const Edge& edge = solids.edges[wall.edge];
      if (!solids.list[edge.solid].is_dynamic) rhs_[wall.cell] -= slip_through(wall, edge.now);
    }
    for (const Wall& wall : coupling_.wet_walls) {
      if (leaves_wall(wall.cell)) has_pressure_[wall.cell] = 0;
    }
    std::erase_if(wall_terms_, [&](const WallTerm& term) { return has_pressure_[term.cell] == 0; });
  }

  Laplacian assemble(const WaveDamping& damping) {
    std::optional<Curvature> curvature;
    if (std::ranges::any_of(flow_.materials, [](const Material& material) { return material.tension > 0; }))
      curvature.emplace(flow_, team_);
    Laplacian matrix(grid_);
    outlets_ = grid_.collect<Outlet>(team_, [&](Strip strip, std::vector<Outlet>& found) {
      for (Cell cell = strip * StripGrid::width; cell < (strip + 1) * StripGrid::width; ++cell) {
        if (has_pressure_[cell] == 0) {
          rhs_[cell] = 0;
          continue;
        }
        matrix.excess[cell] = compliance / flow_.density[cell];
        rhs_[cell] += matrix.excess[cell] * pressure_[cell];
        flow_.for_each_opening(cell, [&](Cell neighbour, int axis, Cell face, float sign) {
          const float conductance = 1 / flow_.faces[axis].density[face];
          if (has_pressure_[neighbour] != 0) {
            if (sign > 0) matrix.links[axis][face] = conductance;
            return;
          }
          Outlet& outlet = found.emplace_back(Outlet{cell, face, axis, sign, conductance});
          if (!flow_.is_liquid(neighbour)) place_surface(outlet, neighbour, damping, curvature);
          matrix.excess[cell] += outlet.conductance;
          rhs_[cell] += outlet.conductance * outlet.pressure;
        });
      }
    });
    return matrix;
  }

  bool moves_solids() const { return !wall_terms_.empty(); }
  /// The preconditioner knows only the diagonal of what the solids add.
  Laplacian with_solids(Laplacian matrix) const {
    for (const auto& [cell, term] : wall_terms_) matrix.excess[cell] += static_cast<float>(diagonal_of(term));
    return matrix;
  }

  void solve_pressure(Multigrid& solver) {
    grid_.for_each_cell(team_, [&](Cell cell) { pressure_[cell] *= has_pressure_[cell]; });
    std::vector<double> impulses(coupling_.freedoms.size());
    const auto find_impulses = [&](const Field& pressure) {
      std::ranges::fill(impulses, 0);
      for (const auto& [cell, term] : wall_terms_) impulses[term.freedom] += term.weight * pressure[cell];
    };
    const auto add_solids = [&](const Field& pressure, Field& outflow) {
      find_impulses(pressure);
      for (const auto& [cell, term] : wall_terms_) {
        const double speed = impulses[term.freedom] * coupling_.freedoms[term.freedom].inverse_mass;
        outflow[cell] += static_cast<float>(term.weight * speed - diagonal_of(term) * pressure[cell]);
      }
    };
    solver.solve(std::move(rhs_), pressure_, {0.01, 2e-6, 40}, add_solids);
    grid_.for_each_cell(team_, [&](Cell cell) {
      pressure_[cell] = std::clamp(pressure_[cell], -greatest_pressure, greatest_pressure);
    });
    find_impulses(pressure_);
    for (std::size_t i = 0; i < impulses.size(); ++i) coupling_.freedoms[i].pressure_impulse = impulses[i];
    set_gradient(pressure_, 1, &Faces::pressure_change);
  }

  /// Implicit density projection (Kugelstadt et al. 2019): particles are moved so that each cell is just full. Only
  /// what lies well under the surface can be called too empty.
  void restore_volume(Multigrid& solver) {
    constexpr float rate = 0.15F;
    Field excess = grid_.field();
    grid_.for_each_cell(team_, [&](Cell cell) {
      if (has_pressure_[cell] != 0)
        excess[cell] = rate * std::clamp(flow_.fill[cell] - 1, -0.4F, 1.0F) * flow_.boundary.capacity[cell];
    });
    for (const Outlet& outlet : outlets_) excess[outlet.cell] = std::max(excess[outlet.cell], 0.0F);
    Field potential = grid_.field();
    solver.solve(std::move(excess), potential, {0.1, 1e-6, 3});
    set_gradient(potential, 0, &Faces::displacement);
  }

  /// Particles at the surface also use faces between two empty cells. Those take after their neighbours.
  void extrapolate() {
    for (const int axis : {0, 1}) {
      Faces& faces = flow_.faces[axis];
      const auto is_solved = [&](Cell face) {
        return flow_.is_open(face, axis) && (has_pressure_[face] | has_pressure_[grid_.next(face, axis)]) != 0;
      };
      grid_.for_each_cell(team_, [&](Cell face) {
        if (faces.volume[face] == 0 || is_solved(face)) return;
        float count = 0;
        float change = 0;
        float displacement = 0;
        flow_.for_each_opening(face, [&](Cell neighbour, int /*way*/, Cell /*between*/, float /*sign*/) {
          if (!is_solved(neighbour)) return;
          ++count;
          change += faces.pressure_change[neighbour];
          displacement += faces.displacement[neighbour];
        });
        if (count == 0) return;
        faces.pressure_change[face] = change / count;
        faces.displacement[face] = displacement / count;
      });
    }
  }

 private:
  /// To the grid a slope is a staircase, which would brake what runs along it. So the walls of cells let through what
  /// they would of a flow along the true edge. That fades out in a slow flow, which it could keep from resting.
  float slip_through(const Wall& wall, const Segment& edge) {
    const Vec2 tangent = perpendicular(edge.normal);
    double speed = dot(tangent, flow_.mean_over_faces(wall.cell, [&](int axis, Cell face) {
      return flow_.faces[axis].velocity[face] + flow_.faces[axis].viscous_change[face];
    }));
    for (const auto [freedom, weight] : coupling_.terms_at(wall.edge, wall.along, tangent, Coupling::Stress::shear))
      speed -= weight * coupling_.freedoms[freedom].velocity;
    constexpr double slow = 0.05;
    return static_cast<float>(dot(tangent, wall.direction()) * speed * std::min(std::abs(speed) / slow, 0.97));
  }

  /// Liquid does not hang from a ceiling: a cell at a wall lets air in if it was held there by suction, or had let
  /// air in, and is still flowing apart.
  bool leaves_wall(Cell cell) const {
    const float gravity = static_cast<float>(length(flow_.gravity)) + 1e-3F;
    const float weight = flow_.density[cell] * gravity;
    if (-rhs_[cell] < gravity / 4 || flow_.fill[cell] > 1.15F || (pressure_[cell] != 0 && pressure_[cell] > -weight))
      return false;
    float around = 0;
    flow_.for_each_opening(cell, [&](Cell neighbour, int, Cell, float) { around += pressure_[neighbour]; });
    return around < 2 * weight;
  }

  double diagonal_of(const Coupling::Term& term) const {
    return square(term.weight) * coupling_.freedoms[term.freedom].inverse_mass;
  }

  void place_surface(Outlet& outlet, Cell air, const WaveDamping& damping,
                     const std::optional<Curvature>& curvature) const {
    const auto [cell, face, axis, sign, conductance, none] = outlet;
    const float fill = std::min(flow_.fill[cell], 1.0F);
    const float share = std::max((fill - 0.5F) / (fill - flow_.fill[air]), 0.02F);
    outlet.conductance /= share;
    if (curvature)
      outlet.pressure = flow_.materials[index_of(flow_.liquid[cell])].tension * curvature->at(cell, air, share);

    // By how the pressure grows inwards, so that falling liquid feels nothing.
    const Cell inner = sign > 0 ? grid_.previous(cell, axis) : grid_.next(cell, axis);
    if (!flow_.is_open(sign > 0 ? inner : cell, axis)) return;
    const float weight = std::max(-sign * flow_.gravity_along(axis), 0.0F) * flow_.density[cell];
    const float slope = std::clamp(2 * (pressure_[inner] - pressure_[cell]), 0.0F, weight);
    outlet.pressure += std::min(damping.steps * slope, 0.15F * flow_.density[cell]) *
                       std::clamp(sign * flow_.faces[axis].velocity[face], -damping.speed, damping.speed);
  }

  /// Sets a field of the faces to the acceleration from a potential, of which the outlets have this share.
  void set_gradient(const Field& potential, float surface_share, Field Faces::* field) {
    grid_.for_each_cell(team_, [&](Cell cell) {
      if (has_pressure_[cell] == 0) return;
      for (const int axis : {0, 1}) {
        const Cell next = grid_.next(cell, axis);
        if (flow_.is_open(cell, axis) && has_pressure_[next] != 0)
          (flow_.faces[axis].*field)[cell] = (potential[cell] - potential[next]) / flow_.faces[axis].density[cell];
      }
    });
    for (const auto& [cell, face, axis, sign, conductance, pressure] : outlets_)
      (flow_.faces[axis].*field)[face] = sign * conductance * (potential[cell] - surface_share * pressure);
  }

  Flow& flow_;
  const StripGrid& grid_;
  Coupling& coupling_;
  Field& pressure_;
  Team& team_;
  std::vector<std::uint8_t> has_pressure_ = std::vector<std::uint8_t>(grid_.cells());
  Field rhs_ = grid_.field();
  std::vector<Outlet> outlets_;
  std::vector<WallTerm> wall_terms_;
};

}  // namespace

void project(Flow& flow, const Solids& solids, Coupling& coupling, const WaveDamping& damping, const Hierarchy& grids,
             Field& pressure, Team& team) {
  Projection projection(flow, coupling, pressure, team);
  projection.find_unknowns(solids);
  Laplacian matrix = projection.assemble(damping);
  std::optional<Multigrid> coupled;
  if (projection.moves_solids()) coupled.emplace(grids, projection.with_solids(matrix), team);
  Multigrid plain(grids, std::move(matrix), team);
  projection.solve_pressure(coupled ? *coupled : plain);
  projection.restore_volume(plain);
  projection.extrapolate();
}

}  // namespace wobble::physics::liquid
