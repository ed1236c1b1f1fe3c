// The solved liquid as solids feel it, at points that need not lie on the grid.
#pragma once

#include "sim/fields/immersion.hpp"
#include "sim/liquid/coupling.hpp"

namespace wobble::physics::liquid {

struct Probe {
  const Flow& flow;
  const Field& pressure;
  const Solids& solids;

  struct Reading {
    /// Above a half in the liquid.
    double fill = 0;
    double density = 0;
    double viscosity = 0;
    /// It goes on falling above the surface, where it is in truth `least_pressure`.
    double pressure = 0;
    double least_pressure = 0;
    Vec2 velocity;
    LiquidId liquid{};
  };
  /// From the liquid cells that can be seen from a point, if there are any.
  std::optional<Reading> at(Vec2 point) const;
};

/// Sets the surface impulses of the wet solids, from the pressure along their true outlines.
void press_on_outlines(const Probe& probe, const SolidSources& sources, Coupling& coupling);

/// Buoyancy and drag for a body that is too small for the grid, if it is wet.
std::optional<Immersion> immersion_of_speck(BodyId id, const Probe& probe, const Bodies& bodies, const Units& units);

}  // namespace wobble::physics::liquid
