#include "sim/soft/cutting/plot.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/union_find.hpp"
#include "sim/soft/cutting/cells.hpp"

namespace wobble::cutting {
namespace {

/// An edge of what is still to be triangulated.
struct FrontEdge {
  CellPoint from;
  CellPoint to;
  /// The outline's edge that it is, or that the triangle behind it grew from.
  std::uint32_t source = 0;
};

bool is_clear(CellPoint a, CellPoint b, CellPoint c, std::span<const FrontEdge> front) {
  return std::ranges::none_of(front, [&](const FrontEdge& edge) {
    const CellPoint p = edge.from;
    if (p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return true;
    return cross_over(a, c, p, edge.to) || cross_over(b, c, p, edge.to);
  });
}

/// Of the vertices that can complete a triangle on this edge, the one that sees it widest, which is Delaunay's choice.
CellPoint apex(CellPoint a, CellPoint b, std::span<const FrontEdge> front, std::vector<CellPoint>& candidates) {
  candidates.clear();
  for (const FrontEdge& edge : front)
    if (turn(a, b, edge.from) > 0) candidates.push_back(edge.from);
  const auto narrower = [&](CellPoint p, CellPoint q) {
    const std::int64_t order =
        inner_product(a - p, b - p) * turn(a, b, q) - inner_product(a - q, b - q) * turn(a, b, p);
    return order != 0 ? order > 0 : p < q;
  };
  std::ranges::make_heap(candidates, narrower);
  for (; !candidates.empty(); candidates.pop_back()) {
    std::ranges::pop_heap(candidates, narrower);
    if (is_clear(a, b, candidates.back(), front)) return candidates.back();
  }
  throw std::logic_error("an outline within a cell is not closed");
}

std::uint16_t number_in(Patch& patch, CellPoint vertex) {
  const auto number = static_cast<std::uint16_t>(std::ranges::find(patch.vertices, vertex) - patch.vertices.begin());
  if (number == patch.vertices.size()) patch.vertices.push_back(vertex);
  return number;
}

/// Advances a front from the outline, one triangle at a time.
void add_patches(Plot& plot, std::span<const Line> outline) {
  std::vector<FrontEdge> front;
  front.reserve(2 * outline.size());
  for (std::uint32_t i = 0; i < outline.size(); ++i) front.push_back({outline[i].from, outline[i].to, i});
  UnionFind connected(outline.size());
  std::vector<std::pair<FrontEdge, CellPoint>> triangles;
  std::vector<CellPoint> candidates;
  while (!front.empty()) {
    const FrontEdge base = front.back();
    front.pop_back();
    const CellPoint tip = apex(base.from, base.to, front, candidates);
    triangles.emplace_back(base, tip);
    for (const FrontEdge side : {FrontEdge{base.to, tip}, FrontEdge{tip, base.from}}) {
      const auto met = std::ranges::find_if(
          front, [&](const FrontEdge& edge) { return edge.from == side.from && edge.to == side.to; });
      if (met == front.end()) {
        front.push_back({side.to, side.from, base.source});
      } else {
        connected.join(met->source, base.source);
        front.erase(met);
      }
    }
  }

  std::vector<std::size_t> patch_of(outline.size());
  for (std::uint32_t i = 0; i < outline.size(); ++i) {
    patch_of[i] = connected.group(i) == i ? plot.size() : patch_of[connected.group(i)];
    if (patch_of[i] == plot.size()) plot.push_back({.label = outline[i].weight.material});
    Patch& patch = plot[patch_of[i]];
    const auto [from, to, weight, kind] = outline[i];
    const auto [dx, dy] = side_of(from, to);
    patch.rims.push_back({number_in(patch, from), number_in(patch, to), kind, static_cast<std::int8_t>(dx),
                          static_cast<std::int8_t>(dy)});
  }
  for (const auto& [base, tip] : triangles) {
    Patch& patch = plot[patch_of[base.source]];
    patch.triangles.push_back({number_in(patch, base.from), number_in(patch, base.to), number_in(patch, tip)});
    patch.area += static_cast<double>(turn(base.from, base.to, tip)) / (2.0 * cell_units * cell_units);
  }
}

bool lies_inside(const Patch& patch, const Patch::Rim& rim, CellPoint vertex) {
  const CellPoint from = patch.vertices[rim.from];
  const CellPoint to = patch.vertices[rim.to];
  return turn(from, to, vertex) == 0 && inner_product(from - vertex, to - vertex) < 0;
}

void split_rim(Patch& patch, Patch::Rim& rim, CellPoint vertex) {
  const Patch::Rim old = rim;
  const std::uint16_t middle = number_in(patch, vertex);
  rim.to = middle;
  patch.rims.push_back({middle, old.to, old.kind, old.dx, old.dy});
  for (auto& triangle : patch.triangles) {
    for (int i = 0; i < 3; ++i) {
      if (triangle[i] != old.from || triangle[(i + 1) % 3] != old.to) continue;
      triangle[(i + 1) % 3] = middle;
      patch.triangles.push_back({middle, old.to, triangle[(i + 2) % 3]});
      return;
    }
  }
}

}  // namespace

CellPoint Patch::centre() const {
  CellPoint sum;
  for (const CellPoint vertex : vertices) sum = sum + vertex;
  const int count = static_cast<int>(vertices.size());
  return {sum.x / count, sum.y / count};
}

Plot plot_within(std::span<const Line> outlines) {
  std::vector<Line> sorted(outlines.begin(), outlines.end());
  std::ranges::sort(sorted, {}, [](const Line& line) { return std::tuple(line.weight.material, line.from, line.to); });
  Plot plot;
  for (auto first = sorted.begin(); first != sorted.end();) {
    const auto end = std::find_if(first, sorted.end(),
                                  [&](const Line& line) { return line.weight.material != first->weight.material; });
    add_patches(plot, {first, end});
    first = end;
  }
  return plot;
}

std::vector<Line> square_outline(Winding weight) {
  const auto side = [&](int from, int to) { return Line{corner_point(from), corner_point(to), weight}; };
  return {side(0, 1), side(1, 3), side(3, 2), side(2, 0)};
}

std::vector<Line> outlines_of(const Plot& plot) {
  std::vector<Line> lines;
  int number = 0;
  for (const Patch& patch : plot) {
    ++number;
    for (const Patch::Rim& rim : patch.rims)
      lines.push_back({patch.vertices[rim.from], patch.vertices[rim.to], {number}, rim.kind});
  }
  return lines;
}

double area_of(const Plot& plot) {
  double area = 0;
  for (const Patch& patch : plot) area += patch.area;
  return area;
}

void add_vertex(Plot& plot, CellPoint vertex) {
  for (Patch& patch : plot) {
    const auto rim =
        std::ranges::find_if(patch.rims, [&](const Patch::Rim& r) { return lies_inside(patch, r, vertex); });
    if (rim != patch.rims.end()) split_rim(patch, *rim, vertex);
  }
}

bool lacks_vertex(const Plot& plot, CellPoint vertex) {
  return std::ranges::any_of(plot, [&](const Patch& patch) {
    return std::ranges::any_of(patch.rims, [&](const Patch::Rim& rim) { return lies_inside(patch, rim, vertex); });
  });
}

}  // namespace wobble::cutting
