#include "sim/extent.hpp"

#include "anim/rate.hpp"
#include "sim/collision/collider.hpp"

namespace wobble {

Aabb extent_of(const Shape& shape, const BodyState& state, int dimensions) {
  using namespace physics;
  const Pose pose = Pose::of(state, dimensions == 2);
  // A flat polygon's corners give its box without decomposing it.
  if (const auto* polygon = std::get_if<PolygonShape>(&shape); polygon != nullptr && dimensions == 2)
    return aabb_of(ConvexPolygon::through(polygon->corners), pose);
  const Compound compound = compound_of(shape, dimensions);
  Aabb extent;
  for (const Collider& collider : compound.colliders) extent.include(aabb_of(collider, pose * Pose{compound.centre}));
  return extent;
}

Bulk bulk_of(const Shape& shape, int dimensions) {
  const physics::Compound compound = physics::compound_of(shape, dimensions);
  return {compound.volume, compound.centre};
}

double density_for(double mass, const Shape& shape, int dimensions) {
  return mass * (dimensions == 2 ? 1e4 : 1e6) / std::max(bulk_of(shape, dimensions).volume, 1e-9);
}

std::optional<Shape> next_shape(FunctionRef<Shape(double)> shape_at, double time, int dimensions) {
  if (jumps_in_tick([&](double t) { return extent_of(shape_at(t), {}, dimensions).size(); }, time)) return std::nullopt;
  return shape_at(time + tick_seconds);
}

}  // namespace wobble
