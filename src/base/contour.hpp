#pragma once

#include <span>
#include <vector>

#include "base/aabb.hpp"

namespace wobble {

/// A closed polygon, whose last point is joined to its first.
using Contour = std::vector<Vec2>;

/// A point of an outline, with the number of what that outline belongs to, such as a letter.
struct OutlineMark {
  Vec2 point;
  std::size_t number = 0;
};

/// Calls `visit(from, to)`, starting with the edge that ends at the first point.
template <class Visit>
void for_each_edge(std::span<const Contour> contours, const Visit& visit) {
  for (const Contour& contour : contours) {
    for (std::size_t i = 0, before = contour.size() - 1; i < contour.size(); before = i++)
      visit(contour[before], contour[i]);
  }
}

Aabb bounds_of(std::span<const Contour> contours);
/// Positive for those that run clockwise on screen.
double area_of(std::span<const Contour> contours);
double perimeter_of(std::span<const Contour> contours);
/// How often they wind clockwise round the point.
int winding_number(std::span<const Contour> contours, Vec2 point);
/// The point of their edges that is nearest. There must be an edge.
Vec2 nearest_on(std::span<const Contour> contours, Vec2 point);

/// Cut off at the sides of a box, by the method of Sutherland and Hodgman. Inside it the winding numbers stay.
std::vector<Contour> clipped_to(std::vector<Contour> contours, const Aabb& box);

/// Without the corners that change them by less than `tolerance`, by the method of Douglas and Peucker.
std::vector<Contour> simplified(std::span<const Contour> contours, double tolerance);

}  // namespace wobble
