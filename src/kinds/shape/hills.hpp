#pragma once

#include <optional>

#include "base/contour.hpp"
#include "schema/fields.hpp"

namespace wobble {

/// Seeded land, with straight sides and a level base.
struct Hills {
  std::optional<Vec2> size;
  std::optional<double> height;
  double width = 420;
  double roughness = 0.3;
  int caves = 0;

  /// The land and then its caves, within the box from the origin to `extent`, with y down. Throws InputError.
  std::vector<Contour> contours(Vec2 extent, const Random& random) const;
};

namespace types {
Type<Hills> hills();
}

}  // namespace wobble
