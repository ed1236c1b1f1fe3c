#pragma once

#include "sim/liquid/strip_grid.hpp"

namespace wobble::physics::liquid {

/// Adds to the moves of particles that are too close to one another. The grid cannot see clumps and gaps that are finer
/// than a cell, which grow wherever the liquid is stretched. It changes no velocity.
void separate(const Binning& bins, std::span<Particle> particles, Team& team);

}  // namespace wobble::physics::liquid
