// Outlines as the rasterizer wants them: in pixels, cut to the picture, and split wherever they turn up or down.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/pixel_box.hpp"
#include "draw/flatten.hpp"

namespace wobble {

struct ChainPoint {
  float x = 0;
  float y = 0;
};

/// A part of an outline that only falls or only rises. Either way its points are kept from the top down, each strictly
/// below the one before: level edges enclose nothing, and are left out.
struct MonotoneChain {
  std::uint32_t first_point = 0;
  std::uint32_t last_point = 0;
  float top = 0;
  float bottom = 0;
  /// What crossing it from left to right adds to the winding number.
  int winding = 0;
};

class ChainStore;

/// The chains of one shape in a store, sorted by their tops.
struct ChainShape {
  const ChainStore* store = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t first_point = 0;
  PixelBox box;
  FillRule rule = FillRule::nonzero;
};

/// Threads fill neighbouring stores at once, so each has its own cache lines.
class alignas(64) ChainStore {
 public:
  void clear();

  /// Adds the shape that a part of `lines` encloses. Their points must be finite.
  ChainShape add(const Polylines& lines, Polylines::Part part, const Affine& to_pixels, Size picture);

  std::span<const MonotoneChain> chains(const ChainShape& shape) const {
    return std::span(chains_).subspan(shape.first, shape.count);
  }
  std::span<const ChainPoint> points() const { return points_; }

  /// Starts to bring the first of a shape's chains and points into the cache.
  [[gnu::always_inline]] void prefetch(const ChainShape& shape) const {
    if (shape.count == 0) return;
    // Enough for a quadrilateral.
    __builtin_prefetch(&chains_[shape.first]);
    __builtin_prefetch(&chains_[shape.first + shape.count - 1].winding);
    __builtin_prefetch(&points_[shape.first_point]);
    __builtin_prefetch(&points_[std::min<std::size_t>(shape.first_point + 5, points_.size() - 1)]);
  }

 private:
  void cut_polygon(double Vec2::* axis, double limit, double side);
  void split_polygon(double top);
  void add_chain(std::span<const ChainPoint> corners, int winding);

  std::vector<MonotoneChain> chains_;
  std::vector<ChainPoint> points_;
  std::vector<Vec2> polygon_;  // the one being added
  std::vector<Vec2> spare_;
  std::vector<ChainPoint> circuit_;  // its corners, from the top round to the top
};

}  // namespace wobble
