#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/line_aligned.hpp"
#include "base/size.hpp"

namespace wobble {

struct Pixel {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// A picture as files hold it: 8-bit sRGB with straight alpha, top row first, no gaps between rows.
class Image {
 public:
  Image() = default;
  explicit Image(Size size, Pixel fill = {}) : size_(size), pixels_(size.pixel_count(), fill) {}

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }

  std::span<Pixel> pixels() { return pixels_; }
  std::span<const Pixel> pixels() const { return pixels_; }
  std::span<Pixel> row(int y) { return pixels().subspan(offset(0, y), size_.width); }
  std::span<const Pixel> row(int y) const { return pixels().subspan(offset(0, y), size_.width); }
  Pixel& at(int x, int y) { return pixels_[offset(x, y)]; }
  Pixel at(int x, int y) const { return pixels_[offset(x, y)]; }

  /// Keeps the memory where it can. The pixels' values are then unspecified.
  void resize(Size size);

  bool opaque() const;

  friend bool operator==(const Image&, const Image&) = default;

 private:
  std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * size_.width + x; }

  Size size_;
  std::vector<Pixel, LineAligned<Pixel>> pixels_;
};

}  // namespace wobble
