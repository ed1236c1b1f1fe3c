#pragma once

#include <memory>
#include <variant>

#include "base/affine.hpp"

namespace wobble {

template <class Point>
struct Mesh;
class Space;

/// A flat mesh or a 3D picture, as a display list keeps it.
struct PlacedMesh {
  std::variant<std::shared_ptr<const Mesh<Vec2>>, std::shared_ptr<const Space>> contents;
  Affine to_pixels;
};

}  // namespace wobble
