#include "image/image.hpp"

#include <algorithm>

namespace wobble {

void Image::resize(Size size) {
  size_ = size;
  pixels_.resize(size.pixel_count());
}

bool Image::opaque() const {
  return std::ranges::all_of(pixels_, [](Pixel pixel) { return pixel.a == 255; });
}

}  // namespace wobble
