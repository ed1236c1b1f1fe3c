#pragma once

#include <span>

#include "draw/space/space.hpp"

namespace wobble {

/// Ribbons that face the eye, along the solids' silhouettes, creases and open edges.
SolidMesh line_art_of(std::span<const Space::Solid> solids, Vec3 eye, double width);

}  // namespace wobble
