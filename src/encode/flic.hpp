// Autodesk Animator's FLI and FLC. A file is a header, the frames, and a ring frame that turns the last picture back
// into the first. Only what FFmpeg and Pillow both read correctly is written.
#pragma once

#include <cstdint>
#include <span>

#include "base/size.hpp"
#include "encode/bytes.hpp"
#include "encode/palette/rgb.hpp"

namespace wobble::flic {

enum class Dialect { fli, flc };

struct Header {
  Dialect dialect = Dialect::flc;
  Size size;
  /// Without the ring frame.
  int frame_count = 0;
  /// Per frame: milliseconds in FLC, seventieths of a second in FLI.
  std::uint32_t delay = 0;
  std::uint32_t first_frame_bytes = 0;
  std::uint32_t file_bytes = 0;
};

/// One palette index a pixel, top row first.
using Picture = std::span<const std::uint8_t>;

Bytes encode_header(const Header& header);

/// The palette and the whole picture.
Bytes encode_first_frame(const Header& header, const Palette& palette, Picture picture);

/// The smallest frame that turns one picture into the other.
Bytes encode_change(const Header& header, Picture before, Picture after);

}  // namespace wobble::flic
