// The solids' part in the liquid's solves (after Robinson-Mosher et al. 2008). Each wet solid has some degrees of
// freedom: a body's two velocities and its spin, or the velocities of a gel's points. The pressure is solved together
// with them, so a body of any lightness is stable.
//
// The solves take each as free. What contacts, joints and springs did to it in the last step is expected again, so that
// a solid which is held is seen to hold.
#pragma once

#include "sim/liquid/flow.hpp"

namespace wobble::physics::liquid {

/// A body's are numbered 0 to 2, and a gel's are twice a point's index plus an axis.
using FreedomId = std::pair<SolidId, std::uint32_t>;

/// What is kept of a degree of freedom from one step to the next.
struct FreedomMemory {
  FreedomId id;
  /// What its velocity would have become if only the solves' impulses had acted, and by how much they changed it.
  double expected_velocity = 0;
  double push = 0;
  /// Both are smoothed over a few steps: what everything else adds to its velocity, and `surface_impulse` less
  /// its parts at the walls of cells.
  double drift = 0;
  double correction = 0;
};

class Coupling {
 public:
  struct Freedom {
    FreedomMemory memory;
    double inverse_mass = 0;
    double velocity = 0;
    double viscous_impulse = 0;
    /// From the pressure at the centres of cells, and the weight of what lies between those and their walls.
    double pressure_impulse = 0;
    double weight_impulse = 0;
    /// Those two again, along the true outline.
    double surface_impulse = 0;

    /// At the end of the step, without the pressure.
    double predicted() const { return velocity + memory.drift + (viscous_impulse + weight_impulse) * inverse_mass; }
  };
  /// How much a degree of freedom adds to the velocity of a point in some direction.
  struct Term {
    std::uint32_t freedom = 0;
    double weight = 0;
  };
  /// A shear turns a ball, and a pressure does not.
  enum class Stress { pressure, shear };

  /// `memories` are sorted.
  Coupling(const SolidSources& sources, const Units& units, const Solids& solids, const Flow& flow,
           std::span<const FreedomMemory> memories);

  /// Those of liquid cells, sorted by cell.
  std::vector<Wall> wet_walls;
  /// By solid: how many of those it has, and the mass of the liquid between them and the cells' centres.
  std::vector<int> wet_counts;
  std::vector<double> added_masses;
  std::vector<Freedom> freedoms;

  /// Those of a point of an edge. They last until the next call. A solid that stands still has none.
  std::span<const Term> terms_at(std::uint32_t edge, double along, Vec2 direction, Stress stress);

  /// Brings the memories up to date, and gives each degree of freedom's whole impulse, sorted.
  std::vector<std::pair<FreedomMemory, double>> conclude() const;

 private:
  /// `gravity` is about what gravity adds to it in a step.
  void add_term(std::uint32_t solid, std::uint32_t number, double weight, double inverse_mass, double velocity,
                double gravity);
  void add_body_terms(const Edge& edge, double along, Vec2 direction, Stress stress);
  void add_gel_terms(const Edge& edge, double along, Vec2 direction);

  const SolidSources& sources_;
  const Units& units_;
  const Solids& solids_;
  double gravity_;
  std::span<const FreedomMemory> memories_;
  /// By solid, and by the number of a degree of freedom: one more than its place in `freedoms`.
  std::vector<std::vector<std::uint32_t>> places_;
  std::vector<Term> terms_;
};

}  // namespace wobble::physics::liquid
