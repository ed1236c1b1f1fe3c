#pragma once

#include "kinds/gel/deformed_mesh.hpp"

namespace wobble {

/// Soot that fades inwards from the edges where a 2D gel was blown away.
void draw_scorch(const DeformedMesh& deformed, double opacity, Canvas canvas);

}  // namespace wobble
