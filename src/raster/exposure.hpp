#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "draw/display_list.hpp"
#include "image/image.hpp"

namespace wobble {

/// The mean of several pictures of one size. It sums premultiplied pixels in whole numbers, so transparency is right,
/// nothing is rounded before the end, and the order of the pictures does not matter.
class Exposure {
 public:
  /// As many as 16 bits can sum.
  static constexpr int max_pictures = 256;

  explicit Exposure(Size size);

  /// Draws one or more pictures. Several threads may add at once.
  void add(std::span<const DisplayList> lists);

  /// Puts the mean of at least one picture in `image`, and starts afresh.
  void develop(Image& image);

 private:
  Size size_;
  /// Four for each pixel of a band's padded rows, band after band.
  std::vector<std::uint16_t> sums_;
  /// One for each band.
  std::vector<std::mutex> locks_;
  std::atomic<int> pictures_ = 0;
};

}  // namespace wobble
