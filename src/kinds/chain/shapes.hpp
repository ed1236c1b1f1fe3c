#pragma once

#include <span>

#include "draw/path.hpp"

namespace wobble::chain {

/// Adds a smooth loop that touches the middle of each side of a polygon.
void add_rounded(Path& path, std::span<const Vec2> corners);

/// Adds two discs and the band that joins them. All limbs wind one way, so a path of them fills as their union.
void add_limb(Path& path, Vec2 from, double from_radius, Vec2 to, double to_radius);

}  // namespace wobble::chain
