#pragma once

#include <algorithm>

#include "base/size.hpp"
#include "base/vec.hpp"

namespace wobble {

/// The pixels from (left, top) up to, but not including, (right, bottom).
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  static constexpr PixelBox whole(Size picture) { return {0, 0, picture.width, picture.height}; }

  /// The pixels of a picture that a rectangle touches. Its corners may be anywhere, but must be numbers.
  static constexpr PixelBox touched(Vec2 min, Vec2 max, Size picture) {
    const auto down = [](double value, double limit) { return static_cast<int>(std::clamp(value, 0.0, limit)); };
    const auto up = [&](double value, int limit) { return limit - down(limit - value, limit); };
    return {down(min.x, picture.width), down(min.y, picture.height), up(max.x, picture.width),
            up(max.y, picture.height)};
  }

  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr bool empty() const { return left >= right || top >= bottom; }

  constexpr PixelBox within(const PixelBox& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }

  /// The smallest box round both.
  constexpr PixelBox joined(const PixelBox& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }

  friend constexpr bool operator==(const PixelBox&, const PixelBox&) = default;
};

}  // namespace wobble
