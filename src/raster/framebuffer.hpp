#pragma once

#include <algorithm>
#include <vector>

#include "base/line_aligned.hpp"
#include "raster/band.hpp"

namespace wobble {

/// A whole picture in a band's form: premultiplied, with rows padded to whole blocks. It starts transparent.
class Framebuffer {
 public:
  Framebuffer() = default;
  explicit Framebuffer(Size size)
      : size_(size), pixels_(static_cast<std::size_t>(Band::round_up(size.width)) * size.height) {}

  Size size() const { return size_; }
  bool empty() const { return pixels_.empty(); }
  int stride() const { return Band::round_up(size_.width); }
  Pixel* row(int y) { return &pixels_[static_cast<std::size_t>(y) * stride()]; }
  const Pixel* row(int y) const { return &pixels_[static_cast<std::size_t>(y) * stride()]; }

  /// Copies the whole rows of `box`.
  void copy_to(const PixelBox& box, const Band& band) const {
    std::copy_n(row(box.top), static_cast<std::size_t>(stride()) * box.height(), band.row(box.top));
  }

 private:
  Size size_;
  std::vector<Pixel, LineAligned<Pixel>> pixels_;
};

}  // namespace wobble
