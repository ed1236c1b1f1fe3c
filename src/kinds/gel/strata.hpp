// The picture of a cut through the ground.
#pragma once

#include "base/aabb.hpp"
#include "base/colour.hpp"
#include "base/random.hpp"
#include "image/image.hpp"
#include "sim/soft/topology.hpp"

namespace wobble {

/// Spans `frame` of the shape as written. Its layers follow the surface, less so further down.
Image paint_strata(const Topology& topology, const Aabb& frame, Size size, const Colour& earth, const Colour& grass,
                   const Random& random);

/// How well grass grows on an edge of an outline that runs this way: 1 on top, and 0 on cliffs and ceilings.
double turf_on(Vec2 run);

Colour sunlit_grass(const Colour& grass);

}  // namespace wobble
