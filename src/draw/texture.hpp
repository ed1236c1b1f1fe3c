#pragma once

#include <vector>

#include "image/image.hpp"

namespace wobble {

/// A picture prepared for filtered sampling. It never changes, so frames and threads share it.
class Texture {
 public:
  explicit Texture(const Image& image);

  Size size() const { return levels_.front().size; }
  bool opaque() const { return opaque_; }

  struct Level {
    Size size;
    std::vector<Pixel> premultiplied;
  };
  /// The picture, then ever smaller copies down to one pixel. Each spans the whole picture.
  const std::vector<Level>& levels() const { return levels_; }

 private:
  std::vector<Level> levels_;
  bool opaque_ = false;
};

}  // namespace wobble
