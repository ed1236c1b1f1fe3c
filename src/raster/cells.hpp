#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "draw/pixel_box.hpp"
#include "draw/strands.hpp"

namespace wobble {

/// What a shape's edges leave in the pixels that they cross, from which a running sum along each row gives the exact
/// area covered. A cell holds two signed sums, in units of 1 / `one`: in its high half the height of the edges in it,
/// and in its low half the area between them and its left side. A pixel's coverage is the sum of the heights up to and
/// including its own, less its area.
///
/// One bit for each block of cells says whether an edge touched it, so a scan leaps over the rest. A scan must leave
/// cells and bits at zero, which spares clearing them for the next shape.
class CellGrid {
 public:
  static constexpr int fraction_bits = 14;
  static constexpr int one = 1 << fraction_bits;

  /// Starts a shape that stays inside `box`, which is no taller than a band.
  void start(const PixelBox& box);

  /// Adds the edges along `points`, which run downwards. `side` is 1 if the shape is on their right, else -1.
  void add_edges(StrandPoint first, std::span<const StrandPoint> between, StrandPoint last, int side);

  /// The shape's box, widened to whole blocks.
  const PixelBox& box() const { return box_; }
  /// Both start at the box's left side.
  std::uint32_t* cells(int y) { return &cells_[(y - box_.top) * stride_]; }
  std::span<std::uint64_t> touched(int y) { return {&touched_[(y - box_.top) * stride_ / cells_per_word], words_}; }

  static constexpr int cells_per_word = 512;

 private:
  struct Fixed {
    int x;
    int y;
  };

  Fixed fixed(StrandPoint point) const;
  void add_edge(Fixed from, Fixed to, int side);

  PixelBox box_;
  std::size_t words_ = 0;
  std::size_t stride_ = 0;
  std::vector<std::uint32_t> cells_;
  std::vector<std::uint64_t> touched_;
};

}  // namespace wobble
