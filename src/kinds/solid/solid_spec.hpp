#pragma once

#include "base/memo.hpp"
#include "draw/mesh/mesh.hpp"
#include "kinds/shape/shaped_spec.hpp"

namespace wobble {

/// One rigid body of a solid. All of it is in the coordinates of the whole shape, at a scale of 1.
struct SolidPiece {
  Shape shape;
  PieceFilter filter;
  /// Of the mass of the whole.
  double share = 1;
  Vec3 centroid;

  /// In 2D.
  Path outline;
  /// In its place for an SVG that is only drawn, which needs none unless a rule gives it a fill.
  std::shared_ptr<const Memo<Path>> late_outline;
  /// In 3D, but for a sphere.
  SolidMesh mesh;
  std::shared_ptr<const Decal> decal;
};

struct SolidSpec : ShapedSpec {
  SolidSpec() {
    fill = Colour::hex(0x6c8cff);
    can_be_part = true;
  }

  std::optional<double> bevel;

  /// It follows from the keys.
  std::shared_ptr<const std::vector<SolidPiece>> pieces;
};

Fields<SolidSpec> solid_fields();

}  // namespace wobble
