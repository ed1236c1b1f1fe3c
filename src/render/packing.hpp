#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/pixel_box.hpp"

namespace wobble {

struct Packing {
  Size sheet;
  /// One for each size, in their order.
  std::vector<PixelBox> boxes;
};

/// Fits rectangles, unturned, into a small and roughly square sheet, `padding` apart and as far from its edges. None if
/// a side would be past Size::max_side.
std::optional<Packing> pack_rectangles(std::span<const Size> sizes, int padding);

}  // namespace wobble
