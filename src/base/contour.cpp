#include "base/contour.hpp"

#include <utility>

namespace wobble {
namespace {

Contour simplified_contour(const Contour& contour, double tolerance) {
  const auto at = [&](std::size_t i) { return contour[i % contour.size()]; };
  // It starts from a corner of the convex hull, which is certain to be needed.
  const auto leftmost = std::ranges::min_element(contour, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
  const auto first = static_cast<std::size_t>(leftmost - contour.begin());
  Contour kept;
  std::vector<std::size_t> ends{first + contour.size()};
  for (std::size_t from = first; !ends.empty();) {
    std::size_t farthest = from;
    double distance = tolerance;
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      const double own = length(at(i) - nearest_on_segment(at(from), at(ends.back()), at(i)));
      if (own > distance) std::tie(farthest, distance) = std::pair(i, own);
    }
    if (farthest != from) {
      ends.push_back(farthest);
      continue;
    }
    kept.push_back(at(from));
    from = ends.back();
    ends.pop_back();
  }
  return kept;
}

}  // namespace

Aabb bounds_of(std::span<const Contour> contours) {
  Aabb box;
  for (const Contour& contour : contours) {
    for (const Vec2 point : contour) box.include(to_vec3(point));
  }
  return box;
}

double area_of(std::span<const Contour> contours) {
  double twice = 0;
  for_each_edge(contours, [&](Vec2 from, Vec2 to) { twice += cross(from, to); });
  return twice / 2;
}

double perimeter_of(std::span<const Contour> contours) {
  double sum = 0;
  for_each_edge(contours, [&](Vec2 from, Vec2 to) { sum += length(to - from); });
  return sum;
}

int winding_number(std::span<const Contour> contours, Vec2 point) {
  int winding = 0;
  for_each_edge(contours, [&](Vec2 from, Vec2 to) {
    const bool falls = from.y <= point.y;
    if (falls != (to.y <= point.y) && falls == (cross(to - from, point - from) > 0)) winding += falls ? 1 : -1;
  });
  return winding;
}

Vec2 nearest_on(std::span<const Contour> contours, Vec2 point) {
  Vec2 nearest;
  double least = Aabb::endless;
  for_each_edge(contours, [&](Vec2 from, Vec2 to) {
    const Vec2 own = nearest_on_segment(from, to, point);
    if (const double squared = dot(own - point, own - point); squared < least)
      std::tie(nearest, least) = std::pair(own, squared);
  });
  return nearest;
}

std::vector<Contour> simplified(std::span<const Contour> contours, double tolerance) {
  std::vector<Contour> result;
  for (const Contour& contour : contours) {
    if (contour.empty()) continue;
    if (Contour kept = simplified_contour(contour, tolerance); kept.size() >= 3) result.push_back(std::move(kept));
  }
  return result;
}

}  // namespace wobble
