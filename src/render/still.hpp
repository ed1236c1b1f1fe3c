// What outputs share that gather many frames into one picture.
#pragma once

#include <algorithm>
#include <memory>

#include "base/pixel_box.hpp"
#include "encode/output.hpp"

namespace wobble {

/// A single PNG, opened before the picture or even its size is known.
class Still {
 public:
  explicit Still(const Destination& destination)
      : output_(open_output(destination, {.frames = {0}, .transparent = true})) {}

  void write(const Image& image) {
    OutgoingFrame frame{.image = &image};
    output_->prepare(frame);
    output_->write(frame);
    output_->finish();
  }

 private:
  std::unique_ptr<Output> output_;
};

/// Copies `part` of `from` to where its top left pixel is at (x, y).
inline void copy_pixels(const Image& from, const PixelBox& part, Image& to, int x, int y) {
  for (int row = 0; row < part.height(); ++row) {
    std::ranges::copy(from.row(part.top + row).subspan(part.left, part.width()), to.row(y + row).begin() + x);
  }
}

}  // namespace wobble
