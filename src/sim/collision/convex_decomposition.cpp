// Vertical cuts at every corner and crossing leave trapezoids, whatever the polygon. From left to right, each joins the
// part before it if that stays convex.
#include "sim/collision/convex_decomposition.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"

namespace wobble::physics {
namespace {

constexpr double same_place = 1e-6;

struct Edge {
  Vec2 left;
  Vec2 right;
  int winding = 0;

  double y_at(double x) const { return mix(left.y, right.y, (x - left.x) / (right.x - left.x)); }
};

struct Trapezoid {
  Vec2 top_left, top_right, bottom_left, bottom_right;
};

/// Its two chains run from left to right.
struct Part {
  std::vector<Vec2> top;
  std::vector<Vec2> bottom;
  bool left_is_inner = false;
  bool right_is_inner = false;
};

void require_simple_enough(std::size_t edges, std::size_t cuts) {
  if (edges * cuts <= 50'000'000 && cuts <= 20'000) return;
  throw InputError(
      "this polygon has too many corners or crossings to collide with; simplify it, or give it 'motion: none'");
}

std::vector<double> cuts_through(const std::vector<Edge>& edges) {
  require_simple_enough(edges.size(), edges.size());
  std::vector<double> cuts;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    cuts.insert(cuts.end(), {edges[i].left.x, edges[i].right.x});
    for (std::size_t k = 0; k < i; ++k) {
      const double from = std::max(edges[i].left.x, edges[k].left.x);
      const double to = std::min(edges[i].right.x, edges[k].right.x);
      if (from >= to) continue;
      const double before = edges[i].y_at(from) - edges[k].y_at(from);
      const double after = edges[i].y_at(to) - edges[k].y_at(to);
      if (before * after < 0) cuts.push_back(mix(from, to, before / (before - after)));
    }
    require_simple_enough(edges.size(), cuts.size() - i);
  }
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end(), [](double a, double b) { return b - a < same_place; }), cuts.end());
  return cuts;
}

std::vector<Trapezoid> filled_between(double left, double right, const std::vector<Edge>& edges) {
  const double middle = (left + right) / 2;
  std::vector<std::pair<double, const Edge*>> crossed;
  for (const Edge& edge : edges) {
    if (edge.left.x < middle && middle < edge.right.x) crossed.emplace_back(edge.y_at(middle), &edge);
  }
  std::ranges::sort(crossed);

  std::vector<Trapezoid> filled;
  int winding = 0;
  std::size_t top = 0;
  for (std::size_t i = 0; i < crossed.size(); ++i) {
    if (winding == 0) top = i;
    winding += crossed[i].second->winding;
    if (winding != 0 || crossed[i].first - crossed[top].first < same_place) continue;
    const Edge& above = *crossed[top].second;
    const Edge& below = *crossed[i].second;
    filled.push_back(
        {{left, above.y_at(left)}, {right, above.y_at(right)}, {left, below.y_at(left)}, {right, below.y_at(right)}});
  }
  return filled;
}

/// The sine of the clockwise turn that `next` would add to the chain.
double turn_to(const std::vector<Vec2>& chain, Vec2 next) {
  return cross(normalized(chain.back() - chain[chain.size() - 2]), normalized(next - chain.back()));
}

void extend(std::vector<Vec2>& chain, Vec2 next) {
  if (std::abs(turn_to(chain, next)) < 1e-9) chain.pop_back();
  chain.push_back(next);
}

/// Joins the trapezoid to one of the `open` parts or starts another, and returns which.
std::size_t place(const Trapezoid& next, const std::vector<std::size_t>& open, std::vector<Part>& parts) {
  bool left_is_inner = false;
  for (const std::size_t index : open) {
    Part& part = parts[index];
    if (part.top.back().x != next.top_left.x) continue;  // it has been extended already
    const double above = next.top_left.y - part.top.back().y;
    const double below = part.bottom.back().y - next.bottom_left.y;
    const bool covers_next = above > -same_place && below > -same_place;
    const bool covered = above < same_place && below < same_place;
    if (covers_next && covered && turn_to(part.top, next.top_right) > -1e-9 &&
        turn_to(part.bottom, next.bottom_right) < 1e-9) {
      extend(part.top, next.top_right);
      extend(part.bottom, next.bottom_right);
      return index;
    }
    left_is_inner = left_is_inner || covers_next;
    part.right_is_inner = part.right_is_inner || covered;
  }
  parts.push_back({{next.top_left, next.top_right}, {next.bottom_left, next.bottom_right}, left_is_inner});
  return parts.size() - 1;
}

ConvexPolygon outline_of(const Part& part) {
  const bool has_right = part.bottom.back().y - part.top.back().y > same_place;
  const bool has_left = part.bottom.front().y - part.top.front().y > same_place;
  std::vector<Vec2> corners = part.top;
  corners.insert(corners.end(), part.bottom.rbegin() + (has_right ? 0 : 1), part.bottom.rend() - (has_left ? 0 : 1));
  ConvexPolygon outline = ConvexPolygon::through(corners);
  if (has_right) outline.sides[part.top.size() - 1].inner = part.right_is_inner;
  if (has_left) outline.sides.back().inner = part.left_is_inner;
  outline.has_inner_side = std::ranges::any_of(outline.sides, &ConvexPolygon::Side::inner);
  return outline;
}

}  // namespace

std::vector<ConvexPolygon> convex_decomposition(std::span<const Contour> contours) {
  std::vector<Edge> edges;
  for (const Contour& corners : contours) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 from = corners[i];
      const Vec2 to = corners[(i + 1) % corners.size()];
      if (from.x != to.x) edges.push_back(from.x < to.x ? Edge{from, to, 1} : Edge{to, from, -1});
    }
  }

  const std::vector<double> cuts = cuts_through(edges);
  std::vector<Part> parts;
  std::vector<std::size_t> open;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    std::vector<std::size_t> still_open;
    for (const Trapezoid& next : filled_between(cuts[i - 1], cuts[i], edges))
      still_open.push_back(place(next, open, parts));
    open = std::move(still_open);
  }

  std::vector<ConvexPolygon> outlines;
  outlines.reserve(parts.size());
  for (const Part& part : parts) outlines.push_back(outline_of(part));
  return outlines;
}

std::vector<ConvexPolygon> convex_decomposition(std::span<const Vec2> corners) {
  std::vector<ConvexPolygon> outlines = convex_decomposition(std::array{Contour(corners.begin(), corners.end())});
  if (!outlines.empty()) return outlines;
  for (std::size_t i = 1; i < corners.size(); ++i)
    outlines.push_back(ConvexPolygon::through({corners[i - 1], corners[i]}));
  return outlines;
}

}  // namespace wobble::physics
