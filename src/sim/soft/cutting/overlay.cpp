// Snap rounding: every end and crossing makes the unit square round it hot, and every line is bent through the centres
// of the hot squares that it passes. That makes no new crossings.
#include "sim/soft/cutting/overlay.hpp"

#include <algorithm>
#include <tuple>

#include "base/error.hpp"

namespace wobble::cutting {
namespace {

/// The work grows with the square of this.
constexpr std::size_t max_corners = 6000;

CellPoint crossing(const Line& a, const Line& b) {
  const std::int64_t near = std::abs(turn(b.from, b.to, a.from));
  const std::int64_t far = std::abs(turn(b.from, b.to, a.to));
  const auto between = [&](int from, int to) {
    return static_cast<int>((2 * (from * far + to * near) + near + far) / (2 * (near + far)));
  };
  return {between(a.from.x, a.to.x), between(a.from.y, a.to.y)};
}

std::vector<CellPoint> hot_spots(std::span<const Line> lines) {
  std::vector<CellPoint> vertices;
  vertices.reserve(3 * lines.size());
  const auto tidy = [&] {
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    if (vertices.size() > max_corners) refuse_as_too_intricate();
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    vertices.push_back(line.from);
    vertices.push_back(line.to);
    for (const Line& other : lines.first(i))
      if (cross_over(line.from, line.to, other.from, other.to)) vertices.push_back(crossing(line, other));
    if (vertices.size() > 4 * max_corners) tidy();
  }
  tidy();
  return vertices;
}

/// Of its corners a square holds only the lowest, as `crossing` rounds halves up.
bool passes(CellPoint from, CellPoint to, CellPoint hot) {
  if (hot.y < std::min(from.y, to.y) || hot.y > std::max(from.y, to.y)) return false;
  const CellPoint along = to - from;
  const std::int64_t offset = 2 * turn(from, to, hot);
  return std::abs(offset) < std::abs(along.x) + std::abs(along.y) || offset == along.x - along.y;
}

/// The lines in pieces that meet only at their ends, each from its lower end.
std::vector<Line> snapped(std::span<const Line> lines) {
  const std::vector<CellPoint> hot = hot_spots(lines);
  std::vector<Line> pieces;
  pieces.reserve(2 * lines.size());
  std::vector<CellPoint> route;
  for (const Line& line : lines) {
    if (line.from == line.to) continue;
    const auto [low, high] = std::minmax(line.from, line.to);
    route.clear();
    for (auto vertex = std::ranges::lower_bound(hot, CellPoint{low.x, 0}); vertex != hot.end() && vertex->x <= high.x;
         ++vertex)
      if (passes(low, high, *vertex)) route.push_back(*vertex);
    std::ranges::sort(route, {},
                      [along = line.to - line.from](CellPoint vertex) { return inner_product(vertex, along); });
    for (std::size_t i = 1; i < route.size(); ++i) {
      if (route[i - 1] < route[i]) {
        pieces.push_back({route[i - 1], route[i], line.weight, line.kind});
      } else {
        pieces.push_back({route[i], route[i - 1], {-line.weight.material, -line.weight.cutter}, line.kind});
      }
    }
    if (pieces.size() > 100 * max_corners) refuse_as_too_intricate();
  }
  return pieces;
}

/// Where a cutter runs along an edge of the material, the edge keeps its kind.
std::vector<Line> merged(std::vector<Line> pieces) {
  std::ranges::sort(pieces, {}, [](const Line& line) {
    return std::tuple(line.from, line.to, line.weight.material == 0, line.kind);
  });
  std::vector<Line> result;
  result.reserve(pieces.size());
  for (const Line& piece : pieces) {
    if (result.empty() || result.back().from != piece.from || result.back().to != piece.to) {
      result.push_back(piece);
    } else {
      result.back().weight.material += piece.weight.material;
      result.back().weight.cutter += piece.weight.cutter;
    }
  }
  return result;
}

/// Just left of the middle of `edge`, and a hair below it or above it.
Winding winding_beside(const Line& edge, std::span<const Line> edges, bool below) {
  const CellPoint middle = edge.from + edge.to;
  const int height = 2 * middle.y + (below ? 1 : -1);
  Winding sum;
  for (const Line& other : edges) {
    if (2 * other.from.x > middle.x) break;
    const bool rises = 4 * other.to.y < height;
    if (rises == (4 * other.from.y < height)) continue;
    const int sign = rises ? 1 : -1;
    if (sign * turn(other.from + other.from, other.to + other.to, middle) <= 0) continue;
    sum.material += sign * other.weight.material;
    sum.cutter += sign * other.weight.cutter;
  }
  return sum;
}

/// Inside it and outside it.
std::pair<Winding, Winding> windings(const Line& edge, std::span<const Line> edges) {
  const Winding left = winding_beside(edge, edges, true);
  if (edge.from.y == edge.to.y) return {left, winding_beside(edge, edges, false)};
  const auto [material, cutter] = edge.weight;
  if (edge.to.y < edge.from.y) return {{left.material + material, left.cutter + cutter}, left};
  return {left, {left.material - material, left.cutter - cutter}};
}

}  // namespace

std::vector<Line> overlay(std::span<const Line> lines, FunctionRef<int(Winding)> label) {
  const std::vector<Line> edges = merged(snapped(lines));
  std::vector<Line> outlines;
  outlines.reserve(edges.size());
  for (const Line& edge : edges) {
    const auto [within, without] = windings(edge, edges);
    const int inside = label(within);
    const int outside = label(without);
    if (inside == outside) continue;
    if (inside != 0) outlines.push_back({edge.from, edge.to, {inside}, edge.kind});
    if (outside != 0) outlines.push_back({edge.to, edge.from, {outside}, edge.kind});
  }
  return outlines;
}

void refuse_as_too_intricate() {
  throw InputError("the outline has too many corners and crossings for its cells; simplify it or lower the spacing");
}

}  // namespace wobble::cutting
