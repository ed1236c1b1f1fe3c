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

  Shape shape = Shape::linear;
  /// At least one, rising within 0..1. The end colours continue beyond them.
  std::vector<ColourStop> stops;
  /// From the gradient's own space to the shape's.
  Affine placement;
};

struct Picture {
  std::shared_ptr<const Texture> texture;
  /// From the picture as a unit square, (0, 0) at its top left, to the shape's space. The edge pixels continue beyond.
  Affine placement;
};

using Paint = std::variant<Colour, Gradient, Picture>;

}  // namespace wobble
