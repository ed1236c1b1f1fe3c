#pragma once

#include "draw/display_list.hpp"
#include "raster/band.hpp"
#include "raster/prepared_outlines.hpp"

namespace wobble {

/// Paints the part of a shape that is in `box`, which lies inside `band`. LayerShader is read from `layer`.
void fill_shape(const FillShape& fill, const PixelBox& box, const ShaderStore& shaders,
                const PreparedOutlines& outlines, const Band& band, const Band& layer);

/// Turns a finished band's premultiplied pixels into straight ones.
void straighten_alpha(const Band& band);

}  // namespace wobble
