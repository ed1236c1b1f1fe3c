#include "draw/mesh/mesh.hpp"

#include <algorithm>
#include <utility>

namespace wobble {

void SolidMesh::smooth() {
  normals.assign(points.size(), {});
  for (const auto& [a, b, c] : triangles) {
    const Vec3 weighted = cross(points[b] - points[a], points[c] - points[a]);
    for (const std::uint32_t corner : {a, b, c}) normals[corner] += weighted;
  }
  for (Vec3& normal : normals) normal = normalized(normal, {0, 1, 0});
}

void SolidMesh::smooth_between_creases() {
  const std::vector<Vec3> shared = std::exchange(points, {});
  normals.clear();
  struct Side {
    Vec3 facing;
    std::uint32_t point;
  };
  std::vector<std::vector<Side>> sides(shared.size());
  for (Triangle& triangle : triangles) {
    const auto [a, b, c] = triangle;
    const Vec3 weighted = cross(shared[b] - shared[a], shared[c] - shared[a]);
    const Vec3 facing = normalized(weighted);
    for (std::uint32_t& corner : triangle) {
      std::vector<Side>& known = sides[corner];
      auto side = std::ranges::find_if(known, [&](const Side& one) { return dot(one.facing, facing) > crease_cosine; });
      if (side == known.end()) {
        side = known.insert(side, {facing, static_cast<std::uint32_t>(points.size())});
        points.push_back(shared[corner]);
        normals.emplace_back();
      }
      corner = side->point;
      side->facing = normalized(normals[corner] += weighted, facing);
    }
  }
  for (Vec3& normal : normals) normal = normalized(normal, {0, 1, 0});
}

}  // namespace wobble
