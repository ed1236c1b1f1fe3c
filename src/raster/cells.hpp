#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/band.hpp"
#include "raster/monotone_chains.hpp"

namespace wobble {

/// A stretch of a shape's boundary, from the top down.
struct BoundaryRun {
  ChainPoint first;
  std::span<const ChainPoint> between;
  ChainPoint last;
  /// 1 if the shape is on its right, -1 if on its left.
  int side = 1;
};

/// What a shape's edges leave in the pixels that they cross, from which a running sum along each row gives the exact
/// area covered. A cell holds two signed sums, in units of 1 / `one`: in its low half the height of the edges in it,
/// and in its high half the area between them and its left side. A pixel's coverage is the sum of the heights up to and
/// including its own, less its area.
///
/// Each block of cells has a mark that says whether an edge touched it, so a scan leaps over the rest. A scan must
/// leave cells and marks at zero, which spares clearing them for the next shape.
struct CellGrid {
  static constexpr int one = 1 << 14;
  /// A scan reads this many marks at once.
  static constexpr int marks_per_word = 64;

  struct alignas(32) Block {
    std::array<std::int32_t, Band::block> cells{};
  };

  /// Blocks that no edge touches, between two that are touched.
  struct Span {
    int first_block = 0;
    int end_block = 0;
    int coverage = 0;
  };

  /// The shape's box, widened to whole blocks.
  PixelBox box;
  /// The box's rows, with no gaps between them.
  std::vector<Block> blocks;
  std::vector<std::uint8_t> marks;
  /// Room for a scan to list what it finds.
  std::vector<int> touched;
  std::vector<Span> spans;

  int block_count() const { return box.width() / Band::block * box.height(); }

  /// Takes a shape that stays inside `bounds`, which are no taller than a band.
  void fill(const PixelBox& bounds, std::span<const BoundaryRun> boundary);
};

}  // namespace wobble
