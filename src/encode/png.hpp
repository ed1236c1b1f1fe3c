#pragma once

#include <string>

#include "image/image.hpp"

namespace wobble {

enum class PngEffort {
  /// For frames: RGBA in about a millisecond a megapixel. The bytes may differ between CPUs; the pixels do not.
  fast,
  /// For files that are kept, such as goldens: the leanest colour type and filter, and the hardest compression.
  small,
};

/// The bytes of a PNG file that holds exactly these pixels. Several threads may call it at once.
std::string encode_png(const Image& image, PngEffort effort);

}  // namespace wobble
