// What a display list holds. Everything is in pixels.
#pragma once

#include <variant>

#include "base/pixel_box.hpp"
#include "draw/outlines.hpp"
#include "draw/shaders.hpp"

namespace wobble {

/// Every pixel of the command's box.
struct WholeBox {};

/// An ellipse small enough for its exact coverage to be worked out in single precision. With u and v running from -1
/// to 1 across its bounds, its edge is u² - 2 lean u v + v² = girth².
struct SmallEllipse {
  /// The most that it reaches from its centre, across or down.
  static constexpr int max_reach = 48;

  float centre_x = 0;
  float centre_y = 0;
  float reach_x = 0;
  float reach_y = 0;
  float lean = 0;
  float girth = 1;  // sqrt(1 - lean²), which `lean` is too coarse to give for a thin ellipse
  /// For a ring, the size of the inner edge over that of the outer.
  float hole = 0;
};

using PixelShape = std::variant<WholeBox, SmallEllipse, OutlineId>;

struct FillShape {
  PixelShape shape;
  Shader shader;
  float opacity = 1;
};

/// Sends the following commands to a transparent layer, until a shape is filled with LayerShader or it is blended.
struct OpenLayer {};

/// How a layer's colours meet those behind it, as in CSS, where `add` is called `plus-lighter`.
enum class BlendMode { normal, add, multiply, screen };

/// Closes the innermost open layer, in any way but the normal one.
struct BlendLayer {
  BlendMode blend = BlendMode::add;
  float opacity = 1;
};

/// Draws one of the list's meshes.
struct DrawMesh {
  std::size_t index = 0;
};

/// Draws one of the list's shadows.
struct DrawShadow {
  std::size_t index = 0;
};

/// Draws one of the list's blurs and glows.
struct DrawBlur {
  std::size_t index = 0;
};

/// Puts one of the list's offscreen 3D pictures in place of what is there.
struct DrawOffscreen {
  std::size_t index = 0;
};

struct DrawCommand {
  /// Holds every pixel that the command changes. It is inside the picture and not empty.
  PixelBox box;
  std::variant<FillShape, OpenLayer, BlendLayer, DrawMesh, DrawShadow, DrawBlur, DrawOffscreen> action;
};

}  // namespace wobble
