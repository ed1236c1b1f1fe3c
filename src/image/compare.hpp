#pragma once

#include <cstdint>
#include <string>

#include "base/pixel_box.hpp"
#include "image/image.hpp"

namespace wobble {

/// How far two pictures may be apart and still count as equal.
struct Allowance {
  /// For each channel of a pixel.
  int tolerance = 0;
  /// How many pixels may be further apart than that.
  std::int64_t max_pixels = 0;
};

struct Difference {
  Size expected_size;
  Size actual_size;
  /// Those beyond the tolerance. Nothing is counted if the sizes differ.
  std::int64_t pixels = 0;
  /// The largest difference in a channel of one of them, and the first place where it occurs.
  int largest = 0;
  int worst_x = 0;
  int worst_y = 0;
  /// Round all of them.
  PixelBox box;

  bool exceeds(Allowance allowance) const { return expected_size != actual_size || pixels > allowance.max_pixels; }
  /// Such as "12 pixels (0.02%) differ by up to 5 levels, in 4x3 at (10, 20)".
  std::string to_string() const;

  friend bool operator==(const Difference&, const Difference&) = default;
};

/// Fully transparent pixels are equal whatever colour they hide.
Difference compare(const Image& expected, const Image& actual, int tolerance = 0);

/// A dim grey copy of `expected`, with the pixels beyond the tolerance from yellow (slight) to red, and those within
/// it blue. It is large enough for both pictures, and magenta where only one of them reaches.
Image draw_difference(const Image& expected, const Image& actual, int tolerance = 0);

/// Expected, actual and their difference, from left to right with a gap between.
Image draw_comparison(const Image& expected, const Image& actual, int tolerance = 0);

}  // namespace wobble
