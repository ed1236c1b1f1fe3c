// What a shape is filled with, in the coordinates that the shape is given in.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "base/affine.hpp"
#include "base/colour.hpp"
#include "draw/texture.hpp"

namespace wobble {

struct ColourStop {
  double at = 0;
  Colour colour;

  friend bool operator==(const ColourStop&, const ColourStop&) = default;
};

struct Gradient {
  /// In its own space a linear gradient runs from x = 0 to x = 1, and a radial one from the origin to the unit circle.
  enum class Shape { linear, radial };
  /// Beyond its ends, the end colours continue, or it starts again, or it runs back.
  enum class Spread { pad, repeat, reflect };

  Shape shape = Shape::linear;
  /// At least one, rising within 0..1.
  std::vector<ColourStop> stops;
  /// From the gradient's own space to the shape's.
  Affine placement;
  Spread spread = Spread::pad;
  /// Below 1. A radial one's rings are ellipses of this eccentricity with a focus at the origin: at (x, y) it has come
  /// sqrt(x² + y²) - eccentricity x of its way.
  double eccentricity = 0;
};

struct Picture {
  std::shared_ptr<const Texture> texture;
  /// From the picture as a unit square, (0, 0) at its top left, to the shape's space. The edge pixels continue beyond.
  Affine placement;
};

using Paint = std::variant<Colour, Gradient, Picture>;

}  // namespace wobble
