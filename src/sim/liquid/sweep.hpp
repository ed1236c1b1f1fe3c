// Moves particles, with continuous collision detection against the edges of solids. This alone keeps liquid from
// leaking, however thin or fast a wall is and whatever the grid makes of it.
#pragma once

#include "base/team.hpp"
#include "sim/liquid/solids.hpp"

namespace wobble::physics::liquid {

/// Takes each particle `share` of its move, while the solids' edges go from where they were to where they are. Those
/// that a new solid covers are put out of it.
void sweep(std::span<Particle> particles, double share, const Solids& solids, std::span<const Material> materials,
           Team& team);

}  // namespace wobble::physics::liquid
