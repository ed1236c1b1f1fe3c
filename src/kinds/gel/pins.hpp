#pragma once

#include <variant>

#include "base/aabb.hpp"
#include "schema/fields.hpp"
#include "sim/body.hpp"

namespace wobble {

/// One item of a gel's `pin`.
struct Pin {
  /// The direction in the scene that a side faces, or an area of the scene.
  std::variant<Vec3, Aabb> holds;
  Place place;
};

struct GelSpec;

/// Gives the parts of a gel that starts in this state the points that its pins hold. Records a mistake for a pin that
/// holds none.
void pin_parts(GelSpec& spec, const BodyState& start, Reader& reader);

namespace types {
Type<std::vector<Pin>> pins();
}

}  // namespace wobble
