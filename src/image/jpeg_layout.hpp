#pragma once

#include <string_view>

#include "base/size.hpp"

namespace wobble {

/// How stored pixels become the picture: first the reversals, then rows and columns change places.
struct Orientation {
  bool columns_reversed = false;
  bool rows_reversed = false;
  bool transposed = false;
};

/// What the decoder does not tell about a JPEG file.
struct JpegLayout {
  /// As stored.
  Size size;
  /// From the EXIF record that cameras write instead of turning the pixels.
  Orientation orientation;
  /// Whether the end marker is there.
  bool complete = false;
};

/// Walks the segments of a JPEG file. Any bytes are safe.
JpegLayout survey_jpeg(std::string_view bytes);

}  // namespace wobble
