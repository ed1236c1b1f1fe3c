#pragma once

#include "image/image.hpp"
#include "scene/draw_frame.hpp"

namespace wobble {

/// Draws the view's debug marks, if it has any, over a finished picture, so that no blur or bloom touches them.
void add_debug_marks(const Snapshot& snapshot, int frame, const View& view, Image& image);

}  // namespace wobble
