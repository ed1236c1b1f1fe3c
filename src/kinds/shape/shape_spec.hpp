#pragma once

#include <variant>

#include "assets/font/shaped_text.hpp"
#include "assets/obj.hpp"
#include "draw/artwork.hpp"
#include "kinds/common/font_type.hpp"
#include "kinds/shape/hills.hpp"
#include "schema/types.hpp"

namespace wobble {

/// Every side, or only the longest.
using ShapeSize = std::variant<Vec3, double>;

/// What each piece of a shape is.
enum class Split { islands, glyphs, paths, one };

struct Ring {
  /// To the middle of its band.
  double radius = 0;
  double thickness = 10;
  /// Centred on +x.
  Angle gap;

  Path outline() const;
};

/// A `shape` as it is written. One of the forms is given.
struct ShapeSpec {
  std::optional<double> circle;
  std::optional<double> sphere;
  std::optional<Ring> ring;
  std::vector<Vec2> polygon;
  std::optional<Path> path;
  std::shared_ptr<const Artwork> svg;
  std::shared_ptr<const Texture> mask;
  std::shared_ptr<const SurfaceMesh> mesh;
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
  std::optional<Split> pieces;
};

/// No length in a shape is longer.
inline constexpr double longest_shape_length = 1e6;

namespace types {
Type<ShapeSpec> shape();
Type<ShapeSize> shape_size();
}  // namespace types

}  // namespace wobble
