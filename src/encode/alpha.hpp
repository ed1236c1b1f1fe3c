// Readies transparent pictures for formats that lack alpha or store it apart from the colour. Each function
// fills `result`, whose memory it uses again, and returns it.
#pragma once

#include "base/colour.hpp"
#include "image/image.hpp"

namespace wobble {

/// Lays `image` over the matte, blending as CSS does. The result is opaque.
const Image& flatten(const Image& image, const Colour& matte, Image& result);

/// Gives each fully transparent pixel the colour of the visible ones near it. A lossy codec mixes neighbours whatever
/// their alpha, so the black that usually hides there would come out as a dark fringe.
const Image& spread_edge_colours(const Image& image, Image& result);

}  // namespace wobble
