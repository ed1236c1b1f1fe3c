// Readies transparent pictures for formats that lack alpha or store it apart from the colour.
#pragma once

#include "base/colour.hpp"
#include "image/image.hpp"

namespace wobble {

/// Lays `image` over the matte, blending as CSS does. The result is opaque.
void flatten(const Image& image, const Colour& matte, Image& result);

/// Gives each fully transparent pixel the colour of the visible ones near it. A lossy codec mixes neighbours whatever
/// their alpha, so the black that usually hides there would come out as a dark fringe.
void spread_edge_colours(const Image& image, Image& result);

}  // namespace wobble
