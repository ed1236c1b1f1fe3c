#include "sim/extent.hpp"

#include "anim/rate.hpp"
#include "sim/collision/collider.hpp"

namespace wobble {

Aabb extent_of(const Shape& shape, const BodyState& state, int dimensions) {
  using namespace physics;
  const Pose pose = Pose::of(state, dimensions == 2);
  // A polygon's corners give its box without decomposing it. All other shapes are one collider about their origin.
  const auto* polygon = std::get_if<PolygonShape>(&shape);
  return aabb_of(
      polygon != nullptr ? ConvexPolygon::through(polygon->corners) : compound_of(shape, dimensions).colliders.front(),
      pose);
}

std::optional<Shape> next_shape(FunctionRef<Shape(double)> shape_at, double time, int dimensions) {
  if (jumps_in_tick([&](double t) { return extent_of(shape_at(t), {}, dimensions).size(); }, time)) return std::nullopt;
  return shape_at(time + tick_seconds);
}

}  // namespace wobble
