// The narrow phase of rounded convex polyhedra.
#pragma once

#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {

/// As `collide`, for 3D colliders of which neither is a ball.
Manifold collide_polyhedra(const PlacedCollider& first, const PlacedCollider& second, double reach);

}  // namespace wobble::physics
