#pragma once

#include <span>

#include "draw/path.hpp"

namespace wobble::chain {

/// Adds a smooth loop that touches the middle of each side of a polygon.
void add_rounded(Path& path, std::span<const Vec2> corners);

}  // namespace wobble::chain
