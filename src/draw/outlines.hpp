// The paths of a display list. Recording only flattens and bounds them; the rest is left to the rasterizer's threads.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/pixel_box.hpp"
#include "draw/stroke.hpp"

namespace wobble {

/// One of the outlines in an OutlineStore.
struct OutlineId {
  std::uint32_t index = 0;
};

/// How lines become a shape: what they enclose, or else their stroke.
struct OutlineStyle {
  Affine to_pixels;
  std::optional<Stroke> stroke;
  /// For the stroke's curves, in the lines' units.
  double tolerance = 0;
  FillRule rule = FillRule::nonzero;
};

struct PlacedOutline {
  Polylines::Part part;
  OutlineStyle style;
};

class OutlineStore {
 public:
  struct Added {
    OutlineId id;
    /// Holds the shape, perhaps with room to spare. If it is empty, nothing was added.
    PixelBox box;
  };

  void clear();

  /// The points must be finite.
  Added add(const Polylines& lines, const OutlineStyle& style, Size picture);

  std::span<const PlacedOutline> all() const { return outlines_; }
  const Polylines& lines() const { return lines_; }

 private:
  std::vector<PlacedOutline> outlines_;
  Polylines lines_;
};

}  // namespace wobble
