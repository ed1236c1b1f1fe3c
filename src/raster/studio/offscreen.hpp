#pragma once

#include <vector>

#include "draw/display_list.hpp"
#include "raster/framebuffer.hpp"

namespace wobble {

/// The whole picture of each of the list's offscreen spaces.
std::vector<Framebuffer> draw_offscreens(const DisplayList& list);

}  // namespace wobble
