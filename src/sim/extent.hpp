#pragma once

#include <optional>

#include "base/aabb.hpp"
#include "base/function_ref.hpp"
#include "sim/body.hpp"

namespace wobble {

/// A body's bounding box.
Aabb extent_of(const Shape& shape, const BodyState& state, int dimensions);

struct Bulk {
  /// In 2D, the area.
  double volume = 0;
  Vec3 centroid;
};
Bulk bulk_of(const Shape& shape, int dimensions);

/// The density at which the shape has this mass.
double density_for(double mass, const Shape& shape, int dimensions);

/// The shape that `shape_at(time)` moves towards in the tick that starts at `time`, or none if it jumps.
std::optional<Shape> next_shape(FunctionRef<Shape(double)> shape_at, double time, int dimensions);

}  // namespace wobble
