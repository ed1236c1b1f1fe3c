#pragma once

#include <span>

#include "sim/collision/collider.hpp"

namespace wobble::physics {

/// Cuts what the nonzero rule fills of any polygon into convex parts. One without area gives its edges as lines.
/// Throws InputError if that would take too long.
std::vector<ConvexPolygon> convex_decomposition(std::span<const Vec2> corners);

}  // namespace wobble::physics
