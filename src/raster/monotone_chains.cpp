#include "raster/monotone_chains.hpp"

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

bool inside(const Extent& extent, Size picture) {
  return extent.min.x >= 0 && extent.min.y >= 0 && extent.max.x <= picture.width && extent.max.y <= picture.height;
}

ChainPoint narrowed(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

}  // namespace

void ChainStore::clear() {
  chains_.clear();
  points_.clear();
}

ChainShape ChainStore::add(const Polylines& lines, Polylines::Part part, const Affine& to_pixels, Size picture) {
  const std::size_t first = chains_.size();
  const auto first_point = static_cast<std::uint32_t>(points_.size());
  PixelBox box;
  for (std::size_t i = part.first; i < part.end; ++i) {
    polygon_.resize(lines[i].size());
    Extent extent;
    std::ranges::transform(lines[i], polygon_.begin(), [&extent, to_pixels](Vec2 point) {
      const Vec2 placed = to_pixels * point;
      extent.include(placed);
      return placed;
    });
    if (PixelBox::touched(extent.min, extent.max, picture).empty()) continue;
    if (!inside(extent, picture)) {
      if (extent.min.x < 0) cut_polygon(&Vec2::x, 0, 1);
      if (extent.min.y < 0) cut_polygon(&Vec2::y, 0, 1);
      if (extent.max.x > picture.width) cut_polygon(&Vec2::x, picture.width, -1);
      if (extent.max.y > picture.height) cut_polygon(&Vec2::y, picture.height, -1);
      extent = {};
      for (const Vec2 point : polygon_) extent.include(point);
    }
    if (polygon_.size() < 3) continue;
    box = box.joined(PixelBox::touched(extent.min, extent.max, picture));
    split_polygon(extent.min.y);
  }
  std::sort(chains_.begin() + first, chains_.end(), [](const MonotoneChain& a, const MonotoneChain& b) {
    return std::tie(a.top, a.first_point) < std::tie(b.top, b.first_point);
  });
  return {this, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(chains_.size() - first), first_point,
          box};
}

void ChainStore::cut_polygon(double Vec2::* axis, double limit, double side) {
  cut(polygon_, axis, limit, side, spare_);
  polygon_.swap(spare_);
}

void ChainStore::split_polygon(double top) {
  // A chain starts at the top anyway, so starting there splits none in two.
  const auto start = std::ranges::find(polygon_, top, &Vec2::y);
  circuit_.resize(polygon_.size() + 1);
  std::transform(polygon_.begin(), start + 1, std::transform(start, polygon_.end(), circuit_.begin(), narrowed),
                 narrowed);

  const ChainPoint* const last = &circuit_.back();
  for (const ChainPoint* from = circuit_.data(); from != last;) {
    const ChainPoint* to = from + 1;
    if (to->y > from->y) {
      while (to != last && to[1].y > to->y) ++to;
      add_chain({from, to + 1}, 1);
    } else if (to->y < from->y) {
      while (to != last && to[1].y < to->y) ++to;
      add_chain({from, to + 1}, -1);
    }
    from = to;
  }
}

void ChainStore::add_chain(std::span<const ChainPoint> corners, int winding) {
  const std::size_t first = points_.size();
  if (winding > 0) {
    points_.insert(points_.end(), corners.begin(), corners.end());
  } else {
    points_.insert(points_.end(), corners.rbegin(), corners.rend());
  }
  chains_.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(points_.size() - 1),
                     points_[first].y, points_.back().y, winding});
}

}  // namespace wobble
