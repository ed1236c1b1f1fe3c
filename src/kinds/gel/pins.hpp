#pragma once

#include <variant>

#include "base/aabb.hpp"
#include "schema/fields.hpp"
#include "sim/body.hpp"
#include "sim/soft/topology.hpp"

namespace wobble {

/// One item of a gel's `pin`.
struct Pin {
  /// The direction in the scene that a side faces, or an area of the scene.
  std::variant<Vec3, Aabb> holds;
  Place place;
};

/// The points that the pins hold on a gel that starts in this state, rising. Records a mistake for a pin that holds
/// none.
std::vector<PointIndex> pinned_points(std::span<const Pin> pins, const Topology& topology, double scale,
                                      const BodyState& start, Reader& reader);

namespace types {
Type<std::vector<Pin>> pins();
}

}  // namespace wobble
