#include "assets/mesh_repair.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "base/aabb.hpp"

namespace wobble {
namespace {

/// One triangle's use of an edge.
struct Side {
  std::pair<std::uint32_t, std::uint32_t> edge;
  std::uint32_t triangle = 0;
  bool rising = false;

  friend auto operator<=>(const Side&, const Side&) = default;
};

/// Calls `visit` with the sides of each edge.
template <class Visit>
void for_each_edge(const SurfaceMesh& mesh, const Visit& visit) {
  std::vector<Side> sides;
  sides.reserve(3 * mesh.triangles.size());
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = mesh.triangles[i][corner];
      const std::uint32_t to = mesh.triangles[i][(corner + 1) % 3];
      sides.push_back({std::minmax(from, to), i, from < to});
    }
  }
  std::ranges::sort(sides, std::less{});
  for (auto first = sides.begin(); first != sides.end();) {
    const auto end = std::find_if(first, sides.end(), [&](const Side& side) { return side.edge != first->edge; });
    visit(std::span<const Side>(first, end));
    first = end;
  }
}

template <class Test>
bool any_edge(const SurfaceMesh& mesh, const Test& test) {
  bool found = false;
  for_each_edge(mesh, [&](std::span<const Side> sides) { found = found || test(sides); });
  return found;
}

/// That of the cones from their middle to these triangles, which for an open shell is about what it would hold.
double volume_of(const SurfaceMesh& mesh, std::span<const std::uint32_t> shell) {
  Aabb box;
  for (const std::uint32_t triangle : shell) {
    for (const std::uint32_t corner : mesh.triangles[triangle]) box.include(mesh.points[corner]);
  }
  double sum = 0;
  for (const std::uint32_t triangle : shell) {
    const auto at = [&](int corner) { return mesh.points[mesh.triangles[triangle][corner]] - box.centre(); };
    sum += dot(at(0), cross(at(1), at(2))) / 6;
  }
  return sum;
}

void flip(Triangle& triangle) { std::swap(triangle[1], triangle[2]); }

/// Whether the corner `tip` is convex, and its triangle holds no other.
bool is_ear(std::span<const Vec3> points, std::span<const std::uint32_t> corners, std::size_t tip, Vec3 normal) {
  const std::size_t count = corners.size();
  const Triangle ear{corners[(tip + count - 1) % count], corners[tip], corners[(tip + 1) % count]};
  const auto side = [&](int edge, std::uint32_t point) {
    const Vec3 from = points[ear[edge]];
    return dot(cross(points[ear[(edge + 1) % 3]] - from, points[point] - from), normal);
  };
  return side(0, ear[2]) > 0 && std::ranges::none_of(corners, [&](std::uint32_t other) {
           return std::ranges::find(ear, other) == ear.end() && side(0, other) >= 0 && side(1, other) >= 0 &&
                  side(2, other) >= 0;
         });
}

}  // namespace

std::vector<std::uint32_t> weld(std::span<const Vec3> points) {
  Aabb box;
  for (const Vec3 point : points) box.include(point);
  const double tolerance = length(box.size()) * 1e-6;
  // Sorted along a slanted line, on which no rows of a regular model fall together.
  const auto along = [&](std::uint32_t point) { return dot(points[point], {0.4871, 0.5639, 0.6668}); };
  std::vector<std::uint32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t point) { return std::pair(along(point), point); });

  std::vector<std::uint32_t> welded(points.size());
  std::vector<std::uint32_t> kept;
  for (const std::uint32_t point : order) {
    welded[point] = point;
    for (auto other = kept.rbegin(); other != kept.rend() && along(point) - along(*other) <= tolerance; ++other) {
      if (length(points[point] - points[*other]) <= tolerance) welded[point] = *other;
    }
    if (welded[point] == point) kept.push_back(point);
  }
  return welded;
}

void add_face(SurfaceMesh& mesh, std::vector<std::uint32_t> corners) {
  Vec3 normal;
  const Vec3 first = mesh.points[corners.front()];
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += cross(mesh.points[corners[i - 1]] - first, mesh.points[corners[i]] - first);
  }
  // A face that crosses itself or has no area runs out of ears, and the rest of it becomes a fan.
  bool has_ears = true;
  for (std::size_t tip = 1; corners.size() >= 3; tip %= corners.size()) {
    const std::size_t count = corners.size();
    for (std::size_t tried = 1; has_ears && count > 3 && !is_ear(mesh.points, corners, tip, normal); ++tried) {
      tip = (tip + 1) % count;
      has_ears = tried < count;
    }
    const Triangle ear{corners[(tip + count - 1) % count], corners[tip], corners[(tip + 1) % count]};
    if (ear[0] != ear[1] && ear[1] != ear[2] && ear[2] != ear[0]) mesh.triangles.push_back(ear);
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(tip));
  }
}

bool has_loose_edge(const SurfaceMesh& mesh) {
  return any_edge(mesh, [](std::span<const Side> sides) { return sides.size() % 2 == 1; });
}

void drop_repeated_triangles(SurfaceMesh& mesh) {
  std::set<Triangle> seen;
  std::erase_if(mesh.triangles, [&](Triangle corners) {
    std::ranges::sort(corners);
    return !seen.insert(corners).second;
  });
}

bool is_closed(const SurfaceMesh& mesh) {
  return !any_edge(mesh, [](std::span<const Side> sides) {
    return 2 * std::ranges::count_if(sides, &Side::rising) != std::ssize(sides);
  });
}

double turn_outwards(SurfaceMesh& mesh) {
  struct Neighbour {
    std::uint32_t triangle;
    bool disagrees;
  };
  std::vector<std::vector<Neighbour>> neighbours(mesh.triangles.size());
  for_each_edge(mesh, [&](std::span<const Side> sides) {
    if (sides.size() != 2) return;
    for (const int i : {0, 1}) {
      neighbours[sides[i].triangle].push_back({sides[1 - i].triangle, sides[0].rising == sides[1].rising});
    }
  });

  std::vector<std::uint32_t> all(mesh.triangles.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::optional<bool>> flipped(mesh.triangles.size());
  for (std::uint32_t seed = 0; seed < flipped.size(); ++seed) {
    if (flipped[seed].has_value()) continue;
    flipped[seed] = false;
    std::vector<std::uint32_t> shell{seed};
    bool mended = false;
    for (std::size_t i = 0; i < shell.size(); ++i) {
      const bool turned = flipped[shell[i]] == true;
      if (turned) flip(mesh.triangles[shell[i]]);
      mended = mended || turned;
      for (const auto [triangle, disagrees] : neighbours[shell[i]]) {
        if (flipped[triangle].has_value()) continue;
        flipped[triangle] = turned != disagrees;
        shell.push_back(triangle);
      }
    }
    const double volume = volume_of(mesh, shell);
    // A shell that faces inwards throughout is left alone: it is a cavity, or the whole model is mirrored.
    if (mended && volume < 0) {
      for (const std::uint32_t triangle : shell) flip(mesh.triangles[triangle]);
    }
  }
  const double total = volume_of(mesh, all);
  if (total < 0) std::ranges::for_each(mesh.triangles, flip);
  return std::abs(total);
}

void drop_unused_points(SurfaceMesh& mesh) {
  constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> renumbered(mesh.points.size(), unused);
  std::vector<Vec3> used;
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle) {
      if (renumbered[corner] == unused) {
        renumbered[corner] = static_cast<std::uint32_t>(used.size());
        used.push_back(mesh.points[corner]);
      }
      corner = renumbered[corner];
    }
  }
  mesh.points = std::move(used);
}

}  // namespace wobble
