#pragma once

#include "sim/soft/surface.hpp"

namespace wobble::physics {

/// Gives a gel a tick of the form drag (fields/form_drag.hpp) of each zone's wind and water.
void drag_surface(const Surface& surface, Lattice& lattice, std::span<const Zone> zones, ObjectId owner, bool flat);

}  // namespace wobble::physics
