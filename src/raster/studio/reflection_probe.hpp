#pragma once

#include "raster/framebuffer.hpp"
#include "raster/mesh/projection.hpp"

namespace wobble::mesh {

/// The other solids as they are seen from the middle of a metal ball, on the faces of a cube.
struct ReflectionProbe {
  /// Those of +x, -x, +y, -y, +z and -z, one below the other. Each reaches a texel past its edges, for filtering.
  static constexpr int face_count = 6;

  /// On a face, the next axis runs across, in the face's own sense, and the one after that runs down.
  static Projection projection_of(int face, Vec3 centre, int side) {
    const int axis = face / 2;
    const double sign = face % 2 == 0 ? 1 : -1;
    const auto along = [&](int step) { return Affine3{}.row((axis + step) % 3); };
    const Vec3 ahead = along(0) * sign;
    const double half = side / 2.0;
    const Affine3 rows{along(1) * (sign * (half - 1)) + ahead * half, along(2) * (half - 1) + ahead * half, ahead};
    return {rows.transposed() * Affine3::translation(-centre), {side, side}, 0.1};
  }

  const Space::Solid* ball = nullptr;
  Framebuffer faces;
};

}  // namespace wobble::mesh
