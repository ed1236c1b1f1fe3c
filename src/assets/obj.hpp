// Wavefront OBJ files, as the closed surface of a solid.
#pragma once

#include <string_view>
#include <vector>

#include "draw/mesh/mesh.hpp"

namespace wobble {

/// Every edge has triangles on both sides, every point is used, and cross(b - a, c - a) points out of the solid.
struct ClosedMesh {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
};

/// Reads the points and faces, and passes over materials, normals, groups and lines. Points at one place are welded,
/// and faces may wind either way. Throws an InputError that starts with `name`, and the line if one is at fault.
ClosedMesh parse_obj(std::string_view bytes, std::string_view name);

}  // namespace wobble
