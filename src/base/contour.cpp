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

/// What lies where `sign` times the coordinate is at most `limit`.
Contour clipped_at(const Contour& contour, double Vec2::* axis, double sign, double limit) {
  Contour kept;
  for_each_edge(std::span(&contour, 1), [&](Vec2 from, Vec2 to) {
    const double before = sign * (from.*axis) - limit;
    const double after = sign * (to.*axis) - limit;
    if ((before > 0) != (after > 0)) kept.emplace_back(mix(from, to, before / (before - after))).*axis = sign * limit;
    if (after <= 0) kept.push_back(to);
  });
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

std::vector<Contour> clipped_to(std::vector<Contour> contours, const Aabb& box) {
  for (Contour& contour : contours) {
    if (std::ranges::all_of(contour, [&](Vec2 point) { return box.contains(to_vec3(point)); })) continue;
    for (const auto axis : {&Vec2::x, &Vec2::y})
      contour = clipped_at(clipped_at(contour, axis, 1, box.max.xy().*axis), axis, -1, -(box.min.xy().*axis));
  }
  std::erase_if(contours, [](const Contour& contour) { return contour.size() < 3; });
  return contours;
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
