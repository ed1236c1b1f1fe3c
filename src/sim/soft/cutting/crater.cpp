// Marching squares, which need no inverse of the cell's deformation, and so cope with one that is crushed or folded.
#include "sim/soft/cutting/crater.hpp"

#include <algorithm>

#include "base/math.hpp"

namespace wobble::cutting {
namespace {

/// Keeps the verdict on a whole square from contradicting that on a point in it through rounding.
constexpr double margin = 1e-6;

}  // namespace

bool Crater::misses(const std::array<Vec2, 4>& quad) const {
  const auto gap = [&](double Vec2::* axis) {
    const auto [low, high] = std::minmax({quad[0].*axis, quad[1].*axis, quad[2].*axis, quad[3].*axis});
    return std::max({low, -high, 0.0});
  };
  return !(square(gap(&Vec2::x)) + square(gap(&Vec2::y)) < square(radius_ + margin));
}

bool Crater::covers(const std::array<Vec2, 4>& quad) const {
  return std::ranges::all_of(quad, [&](Vec2 corner) { return length(corner) < radius_ - margin; });
}

Vec2 Crater::place(CellPoint vertex) const {
  const double u = static_cast<double>(vertex.x) / cell_units;
  return mix(mix(corners_[0], corners_[1], u), mix(corners_[2], corners_[3], u),
             static_cast<double>(vertex.y) / cell_units);
}

bool Crater::holds(CellPoint vertex) const {
  const Vec2 offset = place(vertex);
  return dot(offset, offset) < square(radius_);
}

CellPoint Crater::rim_between(CellPoint inside, CellPoint outside) const {
  while (std::abs(inside.x - outside.x) + std::abs(inside.y - outside.y) > 1) {
    const CellPoint middle{(inside.x + outside.x) / 2, (inside.y + outside.y) / 2};
    (holds(middle) ? inside : outside) = middle;
  }
  return outside;
}

void Crater::trace(double spacing, std::vector<Line>& lines) const {
  // A chord across a square of this size strays a tenth of a pixel from the circle, or less if the circle is small.
  const double pixels = std::clamp(std::sqrt(0.4 * radius_), radius_ / 100, radius_ / 3);
  int finest = cell_units;
  while (finest > 16 && finest * spacing > pixels * cell_units) finest /= 2;
  trace_square({}, cell_units, finest, lines);
}

void Crater::trace_square(CellPoint low, int size, int finest, std::vector<Line>& lines) const {
  const std::array<CellPoint, 4> ring{low, low + CellPoint{size, 0}, low + CellPoint{size, size},
                                      low + CellPoint{0, size}};
  const std::array<Vec2, 4> quad{place(ring[0]), place(ring[1]), place(ring[2]), place(ring[3])};
  if (misses(quad)) return;
  if (size > finest && !covers(quad)) {
    const int half = size / 2;
    for (int i = 0; i < 4; ++i) trace_square(low + CellPoint{(i & 1) * half, (i >> 1) * half}, half, finest, lines);
    return;
  }
  const auto add = [&](CellPoint from, CellPoint to) { lines.push_back({from, to, {0, 1}, RenderMesh::Edge::carved}); };
  const std::array<bool, 4> in{holds(ring[0]), holds(ring[1]), holds(ring[2]), holds(ring[3])};
  for (int i = 0; i < 4; ++i) {
    if (!in[i] || in[(i + 1) % 4]) continue;
    int back = i + 2;
    while (!in[back % 4]) ++back;
    add(rim_between(ring[i], ring[(i + 1) % 4]), rim_between(ring[back % 4], ring[(back - 1) % 4]));
  }
  if (low.x == 0 && (in[0] || in[3]))
    add(in[3] ? ring[3] : rim_between(ring[0], ring[3]), in[0] ? ring[0] : rim_between(ring[3], ring[0]));
}

}  // namespace wobble::cutting
