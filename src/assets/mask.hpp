// A picture's opaque part as a shape.
#pragma once

#include <vector>

#include "base/vec.hpp"
#include "draw/texture.hpp"

namespace wobble {

/// The outlines of what is at least half as opaque as the picture gets, in its pixels. They run clockwise on screen,
/// and anticlockwise round holes. Pixel steps are smoothed away and corners are kept; specks are left out.
std::vector<std::vector<Vec2>> trace_mask(const Texture& mask);

/// The picture made opaque, with its colours continued outwards, so that an outline alone shapes its edge.
Texture colours_of_mask(const Texture& mask);

}  // namespace wobble
