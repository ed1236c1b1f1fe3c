#pragma once

#include <memory>
#include <variant>

#include "base/affine.hpp"
#include "draw/paint.hpp"

namespace wobble {

template <class Point>
struct Mesh;
class Space;

/// A flat mesh or a 3D picture, as a display list keeps it.
struct PlacedMesh {
  std::variant<std::shared_ptr<const Mesh<Vec2>>, std::shared_ptr<const Space>> contents;
  Affine to_pixels;
};

/// A 3D picture in which a pixel depends on others, through glass or a lens. It is drawn whole, with its background.
struct OffscreenSpace {
  std::shared_ptr<const Space> space;
  Affine to_pixels;
  /// In pixels.
  Paint background;
};

}  // namespace wobble
