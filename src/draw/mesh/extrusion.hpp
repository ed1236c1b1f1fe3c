#pragma once

#include "draw/region/region.hpp"

namespace wobble {

/// A region drawn out along z, by half of `depth` to either side. The edges of its front and back are rounded to the
/// radius `bevel`, or to less on an island that is too thin for that.
SolidMesh extrusion_of(const Region& region, double depth, double bevel);

}  // namespace wobble
