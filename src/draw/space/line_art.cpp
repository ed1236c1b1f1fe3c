#include "draw/space/line_art.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

namespace wobble {
namespace {

/// For each point, the first that is in the same place. Creases and seams in a texture repeat points.
std::vector<std::uint32_t> welded(std::span<const Vec3> points) {
  std::vector<std::uint32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::uint32_t i) { return !is_finite(points[i]); });
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::tuple(points[i].x, points[i].y, points[i].z, i); });
  std::vector<std::uint32_t> firsts(points.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    firsts[order[i]] = i > 0 && points[order[i]] == points[order[i - 1]] ? firsts[order[i - 1]] : order[i];
  return firsts;
}

class LineArt {
 public:
  LineArt(Vec3 eye, double width) : eye_(eye), width_(width) {}

  /// The silhouette of the unit ball is the circle where the cone from the eye touches it.
  void add(const Ellipsoid& ellipsoid) {
    const Vec3 eye = ellipsoid.from_unit_ball.inverse() * eye_;
    const double distance_squared = dot(eye, eye);
    if (!(distance_squared > 1)) return;
    const double radius = std::sqrt(1 - 1 / distance_squared);
    const Vec3 across = normalized(cross(eye, {0, 1, 0}));
    const Vec3 up = normalized(cross(across, eye));
    constexpr int sides = 64;
    const auto corner = [&](int side) {
      const Vec2 turn = direction(Angle::from_turns(1) * side / sides) * radius;
      return ellipsoid.from_unit_ball * (eye / distance_squared + across * turn.x + up * turn.y);
    };
    for (int side = 0; side < sides; ++side) add_line(corner(side), corner(side + 1));
  }

  void add(const Prism& prism) {
    const auto corner = [&](std::size_t i, double height) {
      const Vec2 place = prism.outline[i % prism.outline.size()];
      return prism.placement * Vec3{place.x, height * (1 - prism.bevel_height), place.y};
    };
    for (std::size_t i = 0; i < prism.outline.size(); ++i) {
      add_line(corner(i, 0), corner(i + 1, 0));
      add_line(corner(i, 1), corner(i + 1, 1));
      add_line(corner(i, 0), corner(i, 1));
    }
  }

  void add(const std::shared_ptr<const SolidMesh>& mesh) {
    const std::vector<Side> sides = sides_of(*mesh);
    std::vector<Vec3> normals;
    for (auto first = sides.begin(), last = first; first != sides.end(); first = last) {
      normals.clear();
      for (; last != sides.end() && last->ends == first->ends; ++last) {
        // Where convex parts meet, two faces lie back to back inside the solid.
        const auto facing = std::ranges::find_if(normals, [&](Vec3 one) { return dot(one, last->normal) < -0.9999; });
        if (facing == normals.end()) {
          normals.push_back(last->normal);
        } else {
          normals.erase(facing);
        }
      }
      const Vec3 from = mesh->points[first->ends[0]];
      if (is_drawn(normals, eye_ - from)) add_line(from, mesh->points[first->ends[1]]);
    }
  }

  SolidMesh take() { return std::move(lines_); }

 private:
  /// Of a triangle.
  struct Side {
    std::array<std::uint32_t, 2> ends;
    Vec3 normal;
    std::size_t order = 0;
  };

  /// Those of one edge are together.
  static std::vector<Side> sides_of(const SolidMesh& mesh) {
    const std::vector<std::uint32_t> firsts = welded(mesh.points);
    std::vector<Side> sides;
    for (const Triangle& triangle : mesh.triangles) {
      const auto [a, b, c] = Triangle{firsts[triangle[0]], firsts[triangle[1]], firsts[triangle[2]]};
      if (a == b || b == c || c == a) continue;
      const Vec3 normal = normalized(cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a]));
      for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)})
        sides.push_back({{std::min(from, to), std::max(from, to)}, normal, sides.size()});
    }
    std::ranges::sort(sides, {}, [](const Side& side) { return std::tie(side.ends, side.order); });
    return sides;
  }

  /// An edge, by the normals of its faces.
  static bool is_drawn(std::span<const Vec3> normals, Vec3 to_eye) {
    if (normals.size() != 2) return !normals.empty();
    return dot(normals[0], normals[1]) < SolidMesh::crease_cosine ||
           (dot(normals[0], to_eye) > 0) != (dot(normals[1], to_eye) > 0);
  }

  /// With ends that are round enough to join.
  void add_line(Vec3 from, Vec3 to) {
    static constexpr std::array<Vec2, 4> cap{{{0, -1}, {0.866, -0.5}, {0.866, 0.5}, {0, 1}}};
    const Vec3 to_eye = normalized(eye_ - mix(from, to, 0.5));
    const Vec3 across = normalized(cross(to_eye, to - from)) * (width_ / 2);
    const Vec3 along = cross(across, to_eye);
    const auto first = static_cast<std::uint32_t>(lines_.points.size());
    for (const auto& [end, sign] : {std::pair(to, 1.0), std::pair(from, -1.0)}) {
      for (const Vec2 offset : cap) {
        // Moving towards the eye lifts it clear of its own surface, and leaves it in its place in the picture.
        const Vec3 point = end + (along * offset.x + across * offset.y) * sign;
        lines_.points.push_back(mix(point, eye_, 0.01) + normalized(eye_ - point) * (2 * width_));
      }
    }
    for (std::uint32_t i = 1; i + 1 < 2 * cap.size(); ++i)
      lines_.triangles.push_back({first, first + i, first + i + 1});
  }

  Vec3 eye_;
  double width_;
  SolidMesh lines_;
};

}  // namespace

SolidMesh line_art_of(std::span<const Space::Solid> solids, Vec3 eye, double width) {
  LineArt art(eye, width);
  for (const Space::Solid& solid : solids) std::visit([&](const auto& shape) { art.add(shape); }, solid.shape);
  return art.take();
}

}  // namespace wobble
