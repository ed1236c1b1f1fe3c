#pragma once

#include <array>
#include <memory>
#include <string>

#include "encode/gif_writer.hpp"

namespace wobble {

/// Encodes a run of whole pictures, of one index a pixel, as GIF frames that hold only what changed.
class GifChanges {
 public:
  /// With `has_clear_pixels`, the index after the palette's last is transparent.
  GifChanges(Size size, const Palette& palette, bool has_clear_pixels);

  const std::string& header() const { return writers_.front()->header(); }

  /// A frame can paint but not erase, so it needs to know the `next` picture, to have itself cleared where that is
  /// clear.
  std::string encode(const Bytes& picture, const Bytes& next, int delay);

 private:
  /// Pixels that are already right can be stored as see-through, but a short gap between changes often packs better as
  /// it is. How short depends on the scene, so there are several ways: each is the shortest gap that is see-through.
  static constexpr std::array<std::size_t, 3> ways{3, 40, SIZE_MAX};

  PixelBox changed_area(const Bytes& picture) const;
  PixelBox vanishing_area(const Bytes& picture, const Bytes& next) const;
  std::optional<std::uint8_t> free_index(const Bytes& picture) const;
  Bytes cropped(const Bytes& picture, const PixelBox& area) const;
  std::string encode_as(std::size_t way, const GifFrame& frame, const Bytes& picture);
  std::string encode_smallest(const GifFrame& frame, const Bytes& picture);

  Size size_;
  std::size_t palette_size_;
  bool has_clear_pixels_;
  /// One for each way, so that they can be tried at once.
  std::array<std::unique_ptr<GifWriter>, ways.size()> writers_;
  /// What a player shows before the coming frame.
  Bytes screen_;
  std::size_t best_way_ = 0;
  int frames_done_ = 0;
};

}  // namespace wobble
