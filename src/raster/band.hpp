#pragma once

#include <cstddef>

#include "base/pixel_box.hpp"
#include "image/image.hpp"

namespace wobble {

/// Some whole rows of a picture or of a layer, in premultiplied RGBA8: what one thread paints at a time.
struct Band {
  /// Bands start at multiples of this, and only the last is shorter. At 1080p one takes 240 KB, so it stays cached.
  static constexpr int max_rows = 32;
  /// Kernels paint this many pixels at a time, whatever their vectors hold.
  static constexpr int block = 8;

  static constexpr int round_down(int x) { return x & -block; }
  static constexpr int round_up(int x) { return round_down(x + block - 1); }

  Pixel* pixels = nullptr;
  /// The picture's width and the band's rows.
  PixelBox box;

  /// Rows are padded to whole blocks. The padding may be painted, and is never shown.
  int stride() const { return round_up(box.right); }
  std::size_t pixel_count() const { return static_cast<std::size_t>(stride()) * box.height(); }

  /// `y` counts from the top of the picture.
  Pixel* row(int y) const { return pixels + static_cast<std::ptrdiff_t>(y - box.top) * stride(); }
};

}  // namespace wobble
