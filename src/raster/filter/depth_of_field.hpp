#pragma once

#include "raster/filter/plane.hpp"
#include "raster/framebuffer.hpp"

namespace wobble {

/// Blurs a picture as a thin lens would. `nearness` is at half its size. A circle of confusion is `confusion` times as
/// many pixels across as that differs from `in_focus`.
void defocus(Framebuffer& picture, const Plane& nearness, double in_focus, double confusion);

}  // namespace wobble
