#pragma once

#include <span>

#include "draw/display_list.hpp"
#include "image/image.hpp"
#include "raster/band.hpp"

namespace wobble {

/// Draws `list` into `image`, which takes the list's size. The pixels depend on the list alone: not on threads, the
/// SIMD target or what the image held. Several pictures may be drawn at once.
void rasterize(const DisplayList& list, Image& image);

/// Draws only the bands that meet `box`, and lends each to `take`, premultiplied, on any thread and in any order.
/// Nothing that is drawn may lie beside the box, where the bands' pixels are unspecified.
void rasterize(const DisplayList& list, const PixelBox& box, FunctionRef<void(const Band&)> take);

/// The same for the whole of one or more pictures of one size. The bands at one height are drawn one after another, so
/// what `take` gathers from them stays in the cache.
void rasterize_together(std::span<const DisplayList> lists, FunctionRef<void(const Band&)> take);

}  // namespace wobble
