#pragma once

#include "assets/decal.hpp"
#include "kinds/shape/shape_spec.hpp"

namespace wobble {

/// A shape, or one piece of it, at its size: around its object's position and in the scene's axes.
struct Figure {
  struct Sphere {
    double radius = 0;
  };
  struct Flat {
    /// To be filled by the nonzero rule.
    std::vector<Contour> contours;
    /// Above 0, it is drawn out along z.
    double depth = 0;
    /// The colours of an SVG.
    std::shared_ptr<const Decal> decal;
    /// The order in which its outlines were written, where they have one.
    std::vector<OutlineMark> marks;
  };

  std::variant<Flat, Sphere, SurfaceMesh> form;
  /// The rectangle that a picture covers. A piece has that of the whole.
  Aabb frame;

  Aabb bounds() const;
  /// Null for a sphere or a mesh, which a 2D scene never has.
  const Flat* flat() const { return std::get_if<Flat>(&form); }
};

struct FigureOptions {
  /// Times the size that is written.
  double scale = 1;
  /// How far its contours may stray from its curves, at that scale.
  double tolerance = 0.05;
  /// Without it the contour of an SVG is its view box, which spares the work and suits any drawing.
  bool needs_silhouette = true;
};

/// Throws InputError.
Figure figure_of(const ShapeSpec& shape, const Context& context, const FigureOptions& options = {});

/// All that a group of artwork paints, and its colours. `tolerance` is in the units that `placement` leads to.
Figure::Flat painted_by(const Artwork::Group& group, const Affine& placement, double tolerance);

}  // namespace wobble
