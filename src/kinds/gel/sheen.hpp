#pragma once

#include "kinds/gel/gel_colours.hpp"

namespace wobble {

/// Lights a 2D gel as if it were a wet cushion. The light stays put while the gel turns.
void draw_sheen(const DeformedMesh& deformed, const Topology& as_written, const MeshMaterial& material, double gloss,
                Canvas canvas);

}  // namespace wobble
