#include "raster/cells.hpp"

#include <algorithm>

#include "raster/band.hpp"

namespace wobble {

static_assert(CellGrid::cells_per_word == 64 * Band::block);

void CellGrid::start(const PixelBox& box) {
  box_ = {Band::round_down(box.left), box.top, Band::round_up(box.right), box.bottom};
  words_ = (box_.width() + cells_per_word - 1) / cells_per_word;
  stride_ = words_ * cells_per_word;
  if (touched_.size() < words_ * Band::max_rows) {
    touched_.resize(words_ * Band::max_rows);
    cells_.resize(stride_ * Band::max_rows);
  }
}

inline CellGrid::Fixed CellGrid::fixed(StrandPoint point) const {
  const int x = static_cast<int>(point.x * one) - box_.left * one;
  return {std::clamp(x, 0, box_.width() * one - 1), static_cast<int>(point.y * one) - box_.top * one};
}

// Steps from cell to cell, to the side or down, whichever grid line comes first. The number of steps is known at the
// start and none of them branches: short edges at all angles would defeat any predictor.
inline void CellGrid::add_edge(Fixed from, Fixed to, int side) {
  if (to.y <= from.y) return;
  // An edge that runs left is walked in a mirror, where it runs right.
  const int mirror = to.x < from.x ? -1 : 0;
  const int last_x = to.x ^ mirror;
  int x = from.x ^ mirror;
  int y = from.y;
  int right = (x | (one - 1)) + 1;
  int bottom = (y | (one - 1)) + 1;
  int steps = (std::max(last_x - 1, x) >> fraction_bits) - (x >> fraction_bits) + ((to.y - 1) >> fraction_bits) -
              (y >> fraction_bits);

  // Where the edge meets the cell's right side and its bottom, with 16 more bits so that errors do not add up.
  const double run = std::max(last_x - x, 1);
  const double drop = to.y - y;
  const double y_per_x = drop * 0x1p16 / run;
  const double x_per_y = run * 0x1p16 / drop;
  std::int64_t y_at_right = (std::int64_t{y} << 16) + static_cast<std::int64_t>(y_per_x * (right - x));
  std::int64_t x_at_bottom = (std::int64_t{x} << 16) + static_cast<std::int64_t>(x_per_y * (bottom - y));
  const auto y_per_column = static_cast<std::int64_t>(y_per_x * one);
  const auto x_per_row = static_cast<std::int64_t>(x_per_y * one);

  const std::int64_t sideways = mirror | 1;
  const auto downwards = static_cast<std::int64_t>(stride_);
  const int per_height = side * (0x10000 - mirror);
  const int per_area = side * (mirror | 1);
  std::uint32_t* const cells = cells_.data();
  std::uint64_t* const touched = touched_.data();
  std::size_t cell = (y >> fraction_bits) * stride_ + (from.x >> fraction_bits);
  const auto leave_cell_at = [&](int next_x, int next_y) {
    const int height = next_y - y;
    const int area = height * (x + next_x - 2 * (right - one)) >> (fraction_bits + 1);
    cells[cell] += height * per_height + area * per_area;
    touched[cell / cells_per_word] |= std::uint64_t{1} << (cell / Band::block % 64);
    x = next_x;
    y = next_y;
  };

  for (; steps > 0; --steps) {
    const std::int64_t across = ((y_at_right >> 16) - bottom) >> 63;  // all ones to step sideways
    leave_cell_at(static_cast<int>(std::min<std::int64_t>(right, x_at_bottom >> 16)),
                  static_cast<int>(std::min<std::int64_t>(bottom, y_at_right >> 16)));
    cell += (sideways & across) | (downwards & ~across);
    right += static_cast<int>(one & across);
    y_at_right += y_per_column & across;
    bottom += static_cast<int>(one & ~across);
    x_at_bottom += x_per_row & ~across;
  }
  leave_cell_at(last_x, to.y);
}

void CellGrid::add_edges(StrandPoint first, std::span<const StrandPoint> between, StrandPoint last, int side) {
  Fixed from = fixed(first);
  for (std::size_t i = 0; i <= between.size(); ++i) {
    const Fixed to = fixed(i < between.size() ? between[i] : last);
    add_edge(from, to, side);
    from = to;
  }
}

}  // namespace wobble
