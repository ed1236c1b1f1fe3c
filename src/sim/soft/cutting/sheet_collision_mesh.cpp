#include "sim/soft/cutting/sheet_collision_mesh.hpp"

#include "base/math.hpp"
#include "sim/soft/cutting/cells.hpp"

namespace wobble::cutting {
namespace {

/// In cells. Crossings of grid lines that are closer count as one.
constexpr double shortest_edge = 0.4;

double squared_distance(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double share = along == Vec2{} ? 0 : saturate(dot(point - from, along) / dot(along, along));
  const Vec2 off = point - from - along * share;
  return dot(off, off);
}

/// Picks vertices from a loop: those where the lattice can bend it, and between them those that Douglas and Peucker's
/// method keeps.
class Thinning {
 public:
  Thinning(const Grid& grid, const RenderMesh& render_mesh, const RenderMesh::Loop& loop)
      : keeps_(loop.vertices.size()) {
    places_.reserve(loop.vertices.size() + 1);
    for (const std::uint32_t vertex : loop.vertices) {
      const Anchor& anchor = render_mesh.vertices[vertex];
      const auto [i, j, k] = grid.coordinates(anchor.cell);
      places_.push_back({i + double{anchor.at[0]}, j + double{anchor.at[1]}});
    }
    // The least place is a corner, so starting there adds no vertex.
    start_ = std::ranges::min_element(places_, {}, [](Vec2 p) { return std::pair(p.x, p.y); }) - places_.begin();
    std::rotate(places_.begin(), places_.begin() + static_cast<std::ptrdiff_t>(start_), places_.end());
    places_.push_back(places_.front());
    tolerance_ = std::min(collision_tolerance / grid.spacing, thickness() / 4);

    std::size_t last = 0;
    for (std::size_t i = 1; i < keeps_.size(); ++i) {
      if (!crosses_line(i) || length(places_[i] - places_[last]) < shortest_edge) continue;
      thin(last, i);
      last = i;
    }
    thin(last, keeps_.size());
  }

  /// Its index in the loop, which is kept.
  std::size_t start() const { return start_; }
  /// Counted from the start.
  bool keeps(std::size_t i) const { return keeps_[i] != 0; }

 private:
  /// Bounds the tolerance, so that a speck or a hair keeps an inside.
  double thickness() const {
    double twice_area = 0;
    double perimeter = 0;
    for (std::size_t i = 1; i < places_.size(); ++i) {
      twice_area += cross(places_[i - 1] - places_[0], places_[i] - places_[0]);
      perimeter += length(places_[i] - places_[i - 1]);
    }
    return std::abs(twice_area) / perimeter;
  }

  bool crosses_line(std::size_t i) const {
    const auto crosses = [&](double Vec2::* axis) {
      const double here = places_[i].*axis;
      return here == std::floor(here) && (places_[i - 1].*axis != here || places_[i + 1].*axis != here);
    };
    return crosses(&Vec2::x) || crosses(&Vec2::y);
  }

  void thin(std::size_t first, std::size_t last) {
    keeps_[first] = 1;
    std::size_t furthest = first;
    double most = -1;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double distance = squared_distance(places_[i], places_[first], places_[last]);
      if (distance <= most) continue;
      most = distance;
      furthest = i;
    }
    if (furthest == first) return;
    if (most <= square(tolerance_) && length(places_[last] - places_[first]) <= longest_collision_edge) return;
    thin(first, furthest);
    thin(furthest, last);
  }

  /// In cells, and closed by a copy of the first.
  std::vector<Vec2> places_;
  std::vector<std::uint8_t> keeps_;
  std::size_t start_ = 0;
  double tolerance_ = 0;
};

}  // namespace

CollisionMesh sheet_collision_mesh(const Grid& grid, const RenderMesh& render_mesh, bool cloth) {
  CollisionMesh collision_mesh;
  std::vector<std::uint32_t> numbers(render_mesh.vertices.size(), none);
  const auto number = [&](std::uint32_t vertex) {
    if (numbers[vertex] == none) numbers[vertex] = appended(collision_mesh.vertices, render_mesh.vertices[vertex]);
    return numbers[vertex];
  };
  for (const RenderMesh::Loop& loop : render_mesh.loops) {
    const Thinning thinning(grid, render_mesh, loop);
    const std::size_t count = loop.vertices.size();
    std::uint32_t last = number(loop.vertices[thinning.start()]);
    for (std::size_t i = 1; i <= count; ++i) {
      const std::uint32_t vertex = loop.vertices[(thinning.start() + i) % count];
      if (thinning.keeps(i % count)) {
        if (!cloth && number(vertex) != last) collision_mesh.edges.push_back({last, number(vertex)});
        last = number(vertex);
      } else if (cloth && numbers[vertex] == none) {
        // Its triangles close up on the last vertex that is kept.
        numbers[vertex] = last;
      }
    }
  }
  if (!cloth) return collision_mesh;
  for (const auto& [a, b, c] : render_mesh.triangles) {
    const Triangle made{number(a), number(b), number(c)};
    if (!is_degenerate(made)) collision_mesh.triangles.push_back(made);
  }
  return collision_mesh;
}

}  // namespace wobble::cutting
