#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/pixel_box.hpp"
#include "base/size.hpp"
#include "encode/bytes.hpp"
#include "encode/palette/rgb.hpp"

struct GifFileType;

namespace wobble {

struct GifFrame {
  PixelBox area;
  /// In hundredths of a second.
  int delay = 0;
  /// The index that leaves a pixel as it was.
  std::optional<std::uint8_t> see_through;
  /// Whether the area is made clear before the next frame.
  bool cleared_after = false;
};

/// Makes the pieces of a looping GIF file in memory, through giflib. Pieces from writers with the same size and palette
/// can be mixed.
class GifWriter {
 public:
  /// The colour table has room for one index more than the palette, unless that is full.
  GifWriter(Size size, const Palette& palette);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  const std::string& header() const { return header_; }
  /// `indices` fill the frame's area.
  std::string encode(const GifFrame& frame, Bytes& indices);
  static constexpr std::string_view trailer = ";";

 private:
  struct Closer {
    void operator()(GifFileType* file) const;
  };

  void check(int status) const;

  std::string written_;
  std::string header_;
  std::unique_ptr<GifFileType, Closer> file_;
};

}  // namespace wobble
