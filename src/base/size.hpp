#pragma once

#include <cstddef>

#include "base/vec.hpp"

namespace wobble {

/// A picture's size in pixels.
struct Size {
  /// The longest side of any picture, read or drawn.
  static constexpr int max_side = 16384;

  int width = 0;
  int height = 0;

  constexpr std::size_t pixel_count() const { return static_cast<std::size_t>(width) * height; }
  constexpr Vec2 extent() const { return {static_cast<double>(width), static_cast<double>(height)}; }
  friend constexpr bool operator==(Size, Size) = default;
};

}  // namespace wobble
