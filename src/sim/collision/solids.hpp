// The volumes and inertia tensors of 3D shapes.
#pragma once

#include "sim/collision/collider.hpp"

namespace wobble::physics {

/// The integrals of 1, p and p pᵀ over a solid.
struct SolidMoments {
  double volume = 0;
  Vec3 first;
  Mat3 second;

  /// Adds the tetrahedron between the origin and a triangle of the surface, for which cross(b - a, c - a) points out.
  void add_triangle(Vec3 a, Vec3 b, Vec3 c) {
    const double own = dot(a, cross(b, c)) / 6;
    const Vec3 sum = a + b + c;
    volume += own;
    first += sum * (own / 4);
    second += (Mat3::outer(a, a) + Mat3::outer(b, b) + Mat3::outer(c, c) + Mat3::outer(sum, sum)) * (own / 20);
  }

  /// The same solid, moved.
  SolidMoments moved(Vec3 by) const {
    return {volume, first + by * volume,
            second + Mat3::outer(first, by) + Mat3::outer(by, first) + Mat3::outer(by, by) * volume};
  }
  /// The inertia tensor about the origin, at a mass of 1 for each unit of volume.
  Mat3 inertia() const { return Mat3::scaling(second.trace()) - second; }

  SolidMoments& operator+=(const SolidMoments& other) {
    return *this = {volume + other.volume, first + other.first, second + other.second};
  }
};

/// The parts of a DecomposedShape, at a scale of 1.
struct Decomposition {
  /// In 2D.
  std::vector<ConvexPolygon> polygons;
  /// In 3D, as is all that follows.
  std::vector<Prism> prisms;
  double inner_radius = 0;
  /// For a mesh, whose prisms are only plates on its surface.
  SolidMoments interior;
  TriangleMesh surface;
};

/// These two replace `mesh`. A round edge takes so many `steps`.
void tessellate(const Cuboid& cuboid, int steps, TriangleMesh& mesh);
void tessellate(const Prism& prism, TriangleMesh& mesh);

/// A 3D shape's colliders and mass properties.
Compound solid_compound(const Shape& shape);

}  // namespace wobble::physics
