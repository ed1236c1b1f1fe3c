#include "draw/strands.hpp"

#include <algorithm>
#include <tuple>

namespace wobble {
namespace {

/// One step of Sutherland and Hodgman's clipping, which keeps the winding number of every point that stays: the part of
/// `polygon` where `axis` is on the given `side` (1 or -1) of `limit`.
void cut(const std::vector<Vec2>& polygon, double Vec2::* axis, double limit, double side, std::vector<Vec2>& kept) {
  kept.clear();
  if (polygon.empty()) return;
  Vec2 from = polygon.back();
  for (const Vec2 to : polygon) {
    const double from_depth = (from.*axis - limit) * side;
    const double to_depth = (to.*axis - limit) * side;
    if ((from_depth < 0) != (to_depth < 0)) {
      const Vec2 crossing = mix(from, to, from_depth / (from_depth - to_depth));
      // Rounding must not take it beyond the ends, and so perhaps out of the picture.
      const auto between_ends = [](double value, double a, double b) {
        return std::clamp(value, std::min(a, b), std::max(a, b));
      };
      kept.push_back({between_ends(crossing.x, from.x, to.x), between_ends(crossing.y, from.y, to.y)});
      kept.back().*axis = limit;
    }
    if (to_depth >= 0) kept.emplace_back() = to;
    from = to;
  }
}

struct Extent {
  Vec2 min{Area::endless, Area::endless};
  Vec2 max = -min;

  explicit Extent(std::span<const Vec2> points) {
    for (const Vec2 point : points) {
      min = {std::min(min.x, point.x), std::min(min.y, point.y)};
      max = {std::max(max.x, point.x), std::max(max.y, point.y)};
    }
  }

  bool inside(Size picture) const {
    return min.x >= 0 && min.y >= 0 && max.x <= picture.width && max.y <= picture.height;
  }
};

StrandPoint narrowed(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

}  // namespace

void StrandStore::clear() {
  strands_.clear();
  points_.clear();
}

StrandStore::Added StrandStore::add(const Polylines& lines, const Affine& to_pixels, Size picture) {
  const std::size_t first = strands_.size();
  PixelBox box;
  for (std::size_t i = 0; i < lines.count(); ++i) {
    polygon_.resize(lines[i].size());
    std::ranges::transform(lines[i], polygon_.begin(), [&](Vec2 point) { return to_pixels * point; });
    Extent extent(polygon_);
    if (PixelBox::touched(extent.min, extent.max, picture).empty()) continue;
    if (!extent.inside(picture)) {
      if (extent.min.x < 0) cut_polygon(&Vec2::x, 0, 1);
      if (extent.min.y < 0) cut_polygon(&Vec2::y, 0, 1);
      if (extent.max.x > picture.width) cut_polygon(&Vec2::x, picture.width, -1);
      if (extent.max.y > picture.height) cut_polygon(&Vec2::y, picture.height, -1);
      extent = Extent(polygon_);
    }
    if (polygon_.size() < 3) continue;
    box = box.joined(PixelBox::touched(extent.min, extent.max, picture));
    split_polygon(extent.min.y);
  }
  std::sort(strands_.begin() + first, strands_.end(), [](const Strand& a, const Strand& b) {
    return std::tie(a.top, a.first_point) < std::tie(b.top, b.first_point);
  });
  return {{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(strands_.size() - first)}, box};
}

void StrandStore::cut_polygon(double Vec2::* axis, double limit, double side) {
  cut(polygon_, axis, limit, side, spare_);
  polygon_.swap(spare_);
}

void StrandStore::split_polygon(double top) {
  // A strand starts at the top anyway, so starting there splits none in two.
  std::ranges::rotate(polygon_, std::ranges::find(polygon_, top, &Vec2::y));
  polygon_.push_back(polygon_.front());

  StrandPoint from = narrowed(polygon_.front());
  std::size_t first_point = 0;
  int winding = 0;
  for (const Vec2 corner : polygon_) {
    const StrandPoint to = narrowed(corner);
    const int heading = static_cast<int>(to.y > from.y) - static_cast<int>(to.y < from.y);
    if (heading != winding) {
      finish_strand(first_point, winding);
      first_point = points_.size();
      winding = heading;
      if (winding != 0) points_.emplace_back() = from;
    }
    if (winding != 0) points_.emplace_back() = to;
    from = to;
  }
  finish_strand(first_point, winding);
}

void StrandStore::finish_strand(std::size_t first_point, int winding) {
  if (winding == 0) return;
  if (winding < 0) std::reverse(points_.begin() + first_point, points_.end());
  strands_.push_back({static_cast<std::uint32_t>(first_point), static_cast<std::uint32_t>(points_.size() - 1),
                      points_[first_point].y, points_.back().y, winding});
}

}  // namespace wobble
