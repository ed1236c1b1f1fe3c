#pragma once

#include <span>

#include "base/contour.hpp"
#include "sim/collision/collider.hpp"

namespace wobble::physics {

/// Cuts what the nonzero rule fills of any polygon into convex parts. One without area gives its edges as lines.
/// Throws InputError if that would take too long.
std::vector<ConvexPolygon> convex_decomposition(std::span<const Vec2> corners);
/// The same for several outlines, which give nothing if they have no area.
std::vector<ConvexPolygon> convex_decomposition(std::span<const Contour> contours);

}  // namespace wobble::physics
