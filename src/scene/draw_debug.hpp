#pragma once

#include "scene/draw_frame.hpp"

namespace wobble {

/// Adds the marks of the view's debug level to a frame's picture.
void draw_debug(const Snapshot& snapshot, int frame, const View& view, DisplayList& list);

}  // namespace wobble
