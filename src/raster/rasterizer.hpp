#pragma once

#include "draw/display_list.hpp"
#include "image/image.hpp"

namespace wobble {

/// Draws `list` into `image`, which takes the list's size. The pixels depend on the list alone: not on threads, the
/// SIMD target or what the image held. Several pictures may be drawn at once.
void rasterize(const DisplayList& list, Image& image);

}  // namespace wobble
