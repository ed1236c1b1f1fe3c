// Polygons as edges between the points of a grid, so that every test on them is exact.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "base/contour.hpp"

namespace wobble::arrangement {

/// They are ordered by x and then by y, which is the order of the sweep.
struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr auto operator<=>(Point, Point) = default;
};

constexpr std::int64_t cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
constexpr std::int64_t dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

/// One for each of two sets of polygons.
using Windings = std::array<int, 2>;

/// `from` comes before `to`.
struct Edge {
  Point from;
  Point to;
  /// How much greater the winding numbers are below it on screen than above it.
  Windings weight{};

  /// Positive below it, and 0 on its line.
  constexpr std::int64_t side_of(Point point) const { return cross(to - from, point - from); }
};

struct Arrangement {
  /// They meet only at their ends, and are sorted by `from` and then from the top down.
  std::vector<Edge> edges;
  /// The side of the grid's squares: a power of two, and about a ten-millionth of the largest coordinate.
  double unit = 1;

  Vec2 place_of(Point point) const { return Vec2{static_cast<double>(point.x), static_cast<double>(point.y)} * unit; }
};

/// Throws InputError if there are millions of edges or crossings, or a point is not finite.
Arrangement arranged(std::span<const Contour> first, std::span<const Contour> second);

/// A point that the sweep line has reached, and the edges that the line crosses there, each from the top down.
struct Event {
  static constexpr std::uint32_t none = ~0U;

  Point point;
  /// The nearest edge above the point.
  std::uint32_t above = none;
  std::span<const std::uint32_t> ending;
  /// The edges from `first` up to `end` start here.
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

/// Calls `visit(const Event&)` for each end of an edge, in order.
template <class Visit>
void sweep(std::span<const Edge> edges, const Visit& visit) {
  std::vector<Point> points;
  for (const Edge& edge : edges) points.insert(points.end(), {edge.from, edge.to});
  std::ranges::sort(points, std::less{});
  points.erase(std::unique(points.begin(), points.end()), points.end());

  std::vector<std::uint32_t> crossed;
  std::uint32_t next = 0;
  for (const Point point : points) {
    auto at = std::ranges::partition_point(crossed, [&](std::uint32_t edge) { return edges[edge].side_of(point) > 0; });
    const auto past = std::find_if(at, crossed.end(), [&](std::uint32_t edge) { return edges[edge].to != point; });
    const std::uint32_t first = next;
    while (next < edges.size() && edges[next].from == point) ++next;
    visit(Event{point, at == crossed.begin() ? Event::none : at[-1], {at, past}, first, next});
    at = crossed.insert(crossed.erase(at, past), next - first, 0);
    for (std::uint32_t edge = first; edge < next; ++edge) *at++ = edge;
  }
}

}  // namespace wobble::arrangement
