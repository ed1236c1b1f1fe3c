// Wavefront OBJ files, as the surface of a solid.
#pragma once

#include <string_view>
#include <vector>

#include "draw/mesh/mesh.hpp"

namespace wobble {

/// Every point is used, and cross(b - a, c - a) points out of the solid.
struct SurfaceMesh {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  /// It is closed, winds one way and has no shell that reaches into another. If not, see assets/mesh_interior.hpp.
  bool is_watertight = true;
};

/// Reads the points and faces, and passes over materials, normals, groups and lines. Points at one place are welded,
/// and faces may wind either way. Throws an InputError that starts with `name`, and the line if one is at fault.
SurfaceMesh parse_obj(std::string_view bytes, std::string_view name);

}  // namespace wobble
