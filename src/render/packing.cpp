#include "render/packing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_rect_pack.h>

namespace wobble {
namespace {

std::optional<Packing> pack_in_width(std::span<const Size> sizes, std::span<const int> order, int padding, int width) {
  stbrp_context skyline;
  std::vector<stbrp_node> nodes(width);
  stbrp_init_target(&skyline, width, Size::max_side - padding, nodes.data(), width);
  Packing packing{.boxes = std::vector<PixelBox>(sizes.size())};
  // One at a time, because stb would sort them with qsort, whose order of equals differs between C libraries.
  for (const int i : order) {
    stbrp_rect room{.w = sizes[i].width + padding, .h = sizes[i].height + padding};
    if (stbrp_pack_rects(&skyline, &room, 1) == 0) return std::nullopt;
    const PixelBox box{room.x + padding, room.y + padding, room.x + room.w, room.y + room.h};
    packing.boxes[i] = box;
    packing.sheet = {std::max(packing.sheet.width, box.right + padding),
                     std::max(packing.sheet.height, box.bottom + padding)};
  }
  return packing;
}

/// A GPU limits the longer side, so a squarer sheet is worth a little area.
std::size_t cost_of(Size sheet) {
  const std::size_t side = std::max(sheet.width, sheet.height);
  return 4 * sheet.pixel_count() + side * side;
}

}  // namespace

std::optional<Packing> pack_rectangles(std::span<const Size> sizes, int padding) {
  std::vector<int> tallest_first(sizes.size());
  std::iota(tallest_first.begin(), tallest_first.end(), 0);
  std::ranges::sort(tallest_first, {}, [&](int i) { return std::tuple(-sizes[i].height, -sizes[i].width, i); });

  double area = 0;
  int widest = 1;
  for (const Size size : sizes) {
    area += static_cast<double>(size.width + padding) * (size.height + padding);
    widest = std::max(widest, size.width + padding);
  }
  std::optional<Packing> best;
  for (int tenths = 7; tenths <= 20; ++tenths) {
    const double wanted = std::max<double>(widest, std::sqrt(area) * tenths / 10);
    const int width = static_cast<int>(std::min<double>(wanted, Size::max_side - padding));
    std::optional<Packing> tried = pack_in_width(sizes, tallest_first, padding, width);
    if (tried && (!best || cost_of(tried->sheet) < cost_of(best->sheet))) best = std::move(tried);
  }
  return best;
}

}  // namespace wobble
