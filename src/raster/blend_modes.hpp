#pragma once

#include "draw/commands.hpp"
#include "raster/band.hpp"

namespace wobble {

/// Blends the part of `layer` that is in `box` into `band`.
void blend_layer(const BlendLayer& how, const PixelBox& box, const Band& layer, const Band& band);

}  // namespace wobble
