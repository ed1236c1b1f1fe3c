#pragma once

#include <array>

#include "draw/commands.hpp"
#include "raster/band.hpp"

namespace wobble {

/// For each row of a small ellipse, its area to the left of each vertical grid line, give or take a constant for the
/// row. The difference between two neighbours is the exact coverage of the pixel between them.
struct EllipseStrips {
  static constexpr int max_lines = Band::round_up(2 * SmallEllipse::max_reach + 2) + Band::block;

  alignas(32) std::array<std::array<float, max_lines>, Band::max_rows> area;
};

/// Measures the rows and grid lines of `box`, which is a whole number of blocks wide, counting from its top left.
/// Areas are multiplied by `scale`.
void measure_strips(const SmallEllipse& ellipse, const PixelBox& box, float scale, EllipseStrips& strips);

}  // namespace wobble
