#pragma once

#include <cstddef>

namespace wobble {

/// A picture's size in pixels.
struct Size {
  /// The longest side of any picture, read or drawn.
  static constexpr int max_side = 16384;

  int width = 0;
  int height = 0;

  constexpr std::size_t pixel_count() const { return static_cast<std::size_t>(width) * height; }
  friend constexpr bool operator==(Size, Size) = default;
};

}  // namespace wobble
