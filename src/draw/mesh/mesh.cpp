#include "draw/mesh/mesh.hpp"

namespace wobble {

void SolidMesh::smooth() {
  normals.assign(points.size(), {});
  for (const auto& [a, b, c] : triangles) {
    const Vec3 weighted = cross(points[b] - points[a], points[c] - points[a]);
    for (const std::uint32_t corner : {a, b, c}) normals[corner] += weighted;
  }
  for (Vec3& normal : normals) normal = normalized(normal, {0, 1, 0});
}

}  // namespace wobble
