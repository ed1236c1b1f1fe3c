#include "draw/outlines.hpp"

namespace wobble {

void OutlineStore::clear() {
  outlines_.clear();
  lines_.clear();
}

OutlineStore::Added OutlineStore::add(const Polylines& lines, const OutlineStyle& style, Size picture) {
  Extent extent;
  for (const Vec2 point : lines.points()) extent.include(style.to_pixels * point);
  const Vec2 margin = style.stroke ? reach_of(style.to_pixels) * (style.stroke->reach() + style.tolerance) : Vec2{};
  const PixelBox box = PixelBox::touched(extent.min - margin, extent.max + margin, picture);
  if (box.empty()) return {};
  outlines_.push_back({lines_.append(lines), style});
  return {{static_cast<std::uint32_t>(outlines_.size() - 1)}, box};
}

}  // namespace wobble
