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

/// In cells.
std::vector<Vec2> places_of(const Grid& grid, const RenderMesh& render_mesh, std::span<const std::uint32_t> vertices) {
  std::vector<Vec2> places;
  places.reserve(vertices.size() + 1);
  for (const std::uint32_t vertex : vertices) {
    const Anchor& anchor = render_mesh.vertices[vertex];
    const auto [i, j, k] = grid.coordinates(anchor.cell);
    places.push_back({i + double{anchor.at[0]}, j + double{anchor.at[1]}});
  }
  return places;
}

double length_along(std::span<const Vec2> places) {
  double sum = 0;
  for (std::size_t i = 1; i < places.size(); ++i) sum += length(places[i] - places[i - 1]);
  return sum;
}

double area_within(std::span<const Vec2> places) {
  double twice = 0;
  for (std::size_t i = 1; i < places.size(); ++i) twice += cross(places[i - 1] - places[0], places[i] - places[0]);
  return std::abs(twice) / 2;
}

/// Picks vertices from a run: its ends, those where the lattice can bend it, and between them those that Douglas and
/// Peucker's method keeps.
class Thinning {
 public:
  /// The `thickness` of the material bounds the tolerance, so that a speck or a hair keeps an inside.
  Thinning(std::span<const Vec2> places, double spacing, double thickness)
      : places_(places), keeps_(places.size()), tolerance_(std::min(collision_tolerance / spacing, thickness / 4)) {
    std::size_t last = 0;
    for (std::size_t i = 1; i + 1 < places.size(); ++i) {
      if (!crosses_line(i) || length(places_[i] - places_[last]) < shortest_edge) continue;
      thin(last, i);
      last = i;
    }
    thin(last, places.size() - 1);
    keeps_.back() = 1;
  }

  bool keeps(std::size_t i) const { return keeps_[i] != 0; }

 private:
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

  std::span<const Vec2> places_;
  std::vector<std::uint8_t> keeps_;
  double tolerance_;
};

}  // namespace

CollisionMesh sheet_collision_mesh(const Grid& grid, const RenderMesh& render_mesh, double area, bool cloth) {
  CollisionMesh collision_mesh;
  std::vector<std::uint32_t> numbers(render_mesh.vertices.size(), none);
  const auto number = [&](std::uint32_t vertex) {
    if (numbers[vertex] == none) numbers[vertex] = appended(collision_mesh.vertices, render_mesh.vertices[vertex]);
    return numbers[vertex];
  };
  const auto add_run = [&](std::span<const std::uint32_t> run, const Thinning& thinning) {
    std::uint32_t last = number(run.front());
    for (std::size_t i = 1; i < run.size(); ++i) {
      if (thinning.keeps(i)) {
        if (!cloth && number(run[i]) != last) collision_mesh.edges.push_back({last, number(run[i])});
        last = number(run[i]);
      } else if (cloth && numbers[run[i]] == none) {
        // Its triangles close up on the last vertex that is kept.
        numbers[run[i]] = last;
      }
    }
  };

  double perimeter = 0;
  for (const RenderMesh::Loop& loop : render_mesh.loops) {
    std::vector<std::uint32_t> run = loop.vertices;
    std::vector<Vec2> places = places_of(grid, render_mesh, run);
    // The least place is a corner, so starting there adds no vertex.
    const auto start =
        std::ranges::min_element(places, {}, [](Vec2 p) { return std::pair(p.x, p.y); }) - places.begin();
    std::ranges::rotate(run, run.begin() + start);
    std::ranges::rotate(places, places.begin() + start);
    run.push_back(run.front());
    places.push_back(places.front());
    add_run(run, Thinning(places, grid.spacing, 2 * area_within(places) / length_along(places)));
    perimeter += length_along(places);
  }
  for (const auto& run : render_mesh.runs) perimeter += length_along(places_of(grid, render_mesh, run));
  for (const auto& run : render_mesh.runs)
    add_run(run, Thinning(places_of(grid, render_mesh, run), grid.spacing, 2 * area / perimeter));
  if (!cloth) return collision_mesh;
  for (const auto& [a, b, c] : render_mesh.triangles) {
    const Triangle made{number(a), number(b), number(c)};
    if (!is_degenerate(made)) collision_mesh.triangles.push_back(made);
  }
  return collision_mesh;
}

}  // namespace wobble::cutting
