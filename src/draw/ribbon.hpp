// Bands that change in width and colour along a line.
#pragma once

#include <span>

#include "draw/mesh/mesh.hpp"
#include "draw/space/scenery.hpp"

namespace wobble {

struct RibbonPoint {
  Vec3 place;
  double width = 0;
  Colour colour;
};

/// Its sharp turns and its last end are round. Where it crosses itself, only the later part shows. No point may be
/// where the one before is.
FlatMesh flat_ribbon(std::span<const RibbonPoint> points);

/// The same in 3D. It faces the camera everywhere, and is lit as if it faced the sun.
SolidMesh solid_ribbon(std::span<const RibbonPoint> points, const Scenery& scenery);

}  // namespace wobble
