#pragma once

#include <variant>

#include "assets/font/shaped_text.hpp"
#include "assets/obj.hpp"
#include "kinds/common/font_type.hpp"
#include "kinds/gel/hills.hpp"
#include "schema/types.hpp"

namespace wobble {

/// Every side, or only the longest.
using ShapeSize = std::variant<Vec3, double>;

/// A gel's `shape` as it is written. One of the forms is given.
struct GelShape {
  std::optional<double> circle;
  std::optional<double> sphere;
  std::vector<Vec2> polygon;
  std::shared_ptr<const Texture> mask;
  std::optional<ClosedMesh> mesh;
  std::optional<Hills> hills;
  std::optional<std::string> text;

  Fonts fonts;
  double font_size = 160;
  TextLayout::Align align = TextLayout{}.align;
  double line_spacing = TextLayout{}.line_spacing;
  double letter_spacing = 0;
  std::optional<double> max_width;
  TextFit fit = TextFit::wrap;
  std::optional<ShapeSize> size;
  std::optional<double> depth;
};

/// A shape at its size, around the gel's position and in the scene's axes.
struct Figure {
  struct Sphere {
    double radius = 0;
  };
  struct Flat {
    std::vector<Contour> contours;
    /// Above 0, it is drawn out along z into a solid.
    double depth = 0;
  };

  std::variant<Flat, Sphere, ClosedMesh> form;
  /// The rectangle that a picture covers.
  Aabb frame;

  Aabb bounds() const;
  /// `radius` is half a cloth's thickness. Throws InputError.
  TopologyPtr topology(double spacing, int dimensions, double radius) const;
};

/// `scale` times as large as it is written. `written` is the gel. Throws InputError.
Figure figure_of(const GelShape& shape, double scale, const Written& written);

namespace types {
Type<GelShape> gel_shape();
Type<ShapeSize> shape_size();
}  // namespace types

}  // namespace wobble
