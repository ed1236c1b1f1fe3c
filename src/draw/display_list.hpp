#pragma once

#include "base/size.hpp"

namespace wobble {

/// One picture's drawing commands, in pixels. A Canvas records them and the rasterizer plays them.
class DisplayList {
 public:
  explicit DisplayList(Size size = {}) : size_(size) {}

  /// Starts another picture, transparent all over, keeping the memory.
  void reset(Size size) { size_ = size; }

  Size size() const { return size_; }

 private:
  Size size_;
};

}  // namespace wobble
