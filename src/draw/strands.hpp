// Outlines as the rasterizer wants them: in pixels, cut to the picture, and split wherever they turn up or down.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/pixel_box.hpp"
#include "draw/flatten.hpp"

namespace wobble {

struct StrandPoint {
  float x = 0;
  float y = 0;
};

/// A part of an outline that only falls or only rises. Either way its points are kept from the top down, each strictly
/// below the one before: level edges enclose nothing, and are left out.
struct Strand {
  std::uint32_t first_point = 0;
  std::uint32_t last_point = 0;
  float top = 0;
  float bottom = 0;
  /// What crossing it from left to right adds to the winding number.
  int winding = 0;
};

/// The strands of one shape in a StrandStore, sorted by their tops.
struct StrandRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

class StrandStore {
 public:
  struct Added {
    StrandRange strands;
    PixelBox box;
  };

  void clear();

  /// Adds the shape that `lines` enclose. Their points must be finite.
  Added add(const Polylines& lines, const Affine& to_pixels, Size picture);

  std::span<const Strand> strands(StrandRange range) const {
    return std::span(strands_).subspan(range.first, range.count);
  }
  std::span<const StrandPoint> points() const { return points_; }

 private:
  void cut_polygon(double Vec2::* axis, double limit, double side);
  void split_polygon(double top);
  void finish_strand(std::size_t first_point, int winding);

  std::vector<Strand> strands_;
  std::vector<StrandPoint> points_;
  std::vector<Vec2> polygon_;  // the one being added
  std::vector<Vec2> spare_;
};

}  // namespace wobble
