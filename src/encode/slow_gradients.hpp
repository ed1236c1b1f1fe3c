#pragma once

#include <vector>

#include "image/image.hpp"

namespace wobble {

/// The side of a macroblock.
inline constexpr int gradient_block = 16;

/// Columns from `left` up to `right`. All but the last of a row are whole blocks.
struct ColumnRun {
  int left = 0;
  int right = 0;
  bool is_gradient = false;
};

/// Cuts the blocks that start at the row `top` into those that lie on a slow gradient, where rounding to video's
/// coarser levels would show as bands, and those that are flat or busy.
std::vector<ColumnRun> slow_gradients_in(const Image& image, int top);

}  // namespace wobble
