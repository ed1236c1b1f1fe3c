#include "draw/region/region.hpp"

#include "base/union_find.hpp"
#include "draw/region/arrangement.hpp"

namespace wobble {
namespace {

using arrangement::Edge;
using arrangement::Event;
using arrangement::Point;

/// The edges that have the inside on one side only. Their first weight is 1 if that is below, and otherwise -1.
std::vector<Edge> boundary_of(std::span<const Edge> edges, FunctionRef<bool(int, int)> is_inside) {
  std::vector<arrangement::Windings> below(edges.size());
  std::vector<Edge> boundary;
  arrangement::sweep(edges, [&](const Event& event) {
    arrangement::Windings windings = event.above == Event::none ? arrangement::Windings{} : below[event.above];
    for (std::uint32_t edge = event.first; edge < event.end; ++edge) {
      const bool was_inside = is_inside(windings[0], windings[1]);
      for (const int set : {0, 1}) windings[set] += edges[edge].weight[set];
      below[edge] = windings;
      if (was_inside != is_inside(windings[0], windings[1]))
        boundary.push_back({edges[edge].from, edges[edge].to, {was_inside ? -1 : 1, 0}});
    }
  });
  return boundary;
}

/// Which edge of a boundary follows each on its way round, and which edges bound one island.
struct Linking {
  std::vector<std::uint32_t> next;
  UnionFind islands;

  explicit Linking(std::span<const Edge> edges) : next(edges.size()), islands(edges.size()) {
    std::vector<std::uint32_t> around;
    arrangement::sweep(edges, [&](const Event& event) {
      if (event.above != Event::none && event.first < event.end && edges[event.above].weight[0] > 0)
        islands.join(event.above, event.first);
      // Anticlockwise on screen, the inside lies between an edge that arrives and the next, which leaves.
      around.assign(event.ending.begin(), event.ending.end());
      for (std::uint32_t edge = event.end; edge > event.first; --edge) around.push_back(edge - 1);
      for (std::size_t i = 0; i < around.size(); ++i) {
        if ((edges[around[i]].weight[0] > 0) != (i < event.ending.size())) continue;
        next[around[i]] = around[(i + 1) % around.size()];
        islands.join(around[i], next[around[i]]);
      }
    });
  }
};

std::vector<Contour> closed_runs(const Polylines& lines) {
  std::vector<Contour> contours;
  for (std::size_t i = 0; i < lines.count(); ++i) {
    if (lines[i].size() >= 3) contours.emplace_back(lines[i].begin(), lines[i].end());
  }
  return contours;
}

/// No finer than keeps the number of points to a few million.
Flattener flattener_for(const Path& path, double reach, double tolerance) {
  Aabb box;
  for (const Vec2 point : path.points()) box.include(to_vec3(point));
  const double extent = box.empty() ? 0 : length(box.size()) + reach;
  const double coarseness = std::max(1e-7, square(static_cast<double>(path.points().size()) / 1e6));
  return Flattener(std::max({tolerance, extent * coarseness, 1e-30}));
}

}  // namespace

Region::Region(std::span<const Contour> first, std::span<const Contour> second, FunctionRef<bool(int, int)> is_inside) {
  const arrangement::Arrangement arranged = arrangement::arranged(first, second);
  const std::vector<Edge> edges = boundary_of(arranged.edges, is_inside);
  Linking linking(edges);
  std::vector<std::uint32_t> island_of(edges.size(), Event::none);
  std::uint32_t island_count = 0;
  for (std::uint32_t start = 0; start < edges.size(); ++start) {
    if (island_of[start] != Event::none) continue;
    const std::uint32_t lowest = linking.islands.group(start);
    islands_.push_back(lowest == start ? island_count++ : island_of[lowest]);
    Contour& contour = contours_.emplace_back();
    for (std::uint32_t edge = start; island_of[edge] == Event::none; edge = linking.next[edge]) {
      island_of[edge] = islands_.back();
      contour.push_back(arranged.place_of(edges[edge].weight[0] > 0 ? edges[edge].from : edges[edge].to));
    }
  }
}

Region::Region(std::span<const Contour> contours, FillRule rule)
    : Region(contours, {}, [rule](int winding, int /*none*/) { return is_filled(winding, rule); }) {}

Region Region::wound_clockwise(std::span<const Contour> contours) {
  return {contours, {}, [](int winding, int /*none*/) { return winding > 0; }};
}

Region Region::union_of(std::span<const Region> regions) {
  if (regions.size() == 1) return regions.front();
  std::vector<Contour> all;
  for (const Region& region : regions) all.insert(all.end(), region.contours_.begin(), region.contours_.end());
  return wound_clockwise(all);
}

Region Region::within(const Region& other) const {
  return {contours_, other.contours_, [](int own, int others) { return own > 0 && others > 0; }};
}

Region Region::without(const Region& other) const {
  return {contours_, other.contours_, [](int own, int others) { return own > 0 && others <= 0; }};
}

Region Region::grown(double margin) const {
  const double tolerance = margin / 20;
  return {contours_, contours_of(path_of(simplified(contours_, tolerance)), {.width = 2 * margin}, tolerance),
          [](int own, int rim) { return own > 0 || rim != 0; }};
}

Region Region::thickened(double margin) const {
  std::vector<Contour> moved = contours_;
  for (std::size_t k = 0; k < moved.size(); ++k) {
    const Contour& own = contours_[k];
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Vec2 before = normalized(own[i] - own[(i + own.size() - 1) % own.size()]);
      const Vec2 after = normalized(own[(i + 1) % own.size()] - own[i]);
      moved[k][i] -= perpendicular(before + after) * (margin / std::max(1 + dot(before, after), 0.25));
    }
  }
  return wound_clockwise(moved);
}

std::vector<Region> Region::islands() const {
  std::vector<Region> parts(empty() ? 0 : std::ranges::max(islands_) + 1);
  for (std::size_t i = 0; i < contours_.size(); ++i) {
    parts[islands_[i]].contours_.push_back(contours_[i]);
    parts[islands_[i]].islands_.push_back(0);
  }
  return parts;
}

std::vector<Contour> contours_of(const Path& path, double tolerance) {
  Polylines lines;
  flattener_for(path, 0, tolerance).flatten(path, lines);
  return closed_runs(lines);
}

std::vector<Contour> contours_of(const Path& path, const Stroke& stroke, double tolerance) {
  const Flattener flattener = flattener_for(path, stroke.width, tolerance);
  Polylines lines;
  flattener.flatten(path, lines);
  Polylines outline;
  outline_stroke(lines, lines.whole(), stroke, flattener.tolerance(), outline);
  return closed_runs(outline);
}

Path path_of(std::span<const Contour> contours) {
  Path path;
  for (const Contour& contour : contours) path.append(Path::polygon(contour));
  return path;
}

std::vector<Contour> transformed(std::vector<Contour> contours, const Affine& transform) {
  for (Contour& contour : contours) {
    for (Vec2& point : contour) point = transform * point;
  }
  return contours;
}

}  // namespace wobble
