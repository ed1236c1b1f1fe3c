// Shapes scaled about their origin.
#pragma once

#include "sim/body.hpp"

namespace wobble {

inline BallShape scaled(const BallShape& ball, double by) { return {ball.radius * by}; }
inline RodShape scaled(const RodShape& rod, double by) { return {rod.from * by, rod.to * by, rod.radius * by}; }
inline BoxShape scaled(const BoxShape& box, double by) { return {box.size * by, box.corner_radius * by}; }
inline DecomposedShape scaled(const DecomposedShape& shape, double by) { return {shape.parts, shape.scale * by}; }
inline HalfSpace scaled(const HalfSpace& space, double by) { return {space.normal, space.offset * by}; }

inline PolygonShape scaled(PolygonShape polygon, double by) {
  for (Vec2& corner : polygon.corners) corner *= by;
  polygon.depth *= by;
  return polygon;
}

inline PrismShape scaled(PrismShape prism, double by) {
  for (Vec2& corner : prism.corners) corner *= by;
  prism.height *= by;
  return prism;
}

inline CompoundShape scaled(CompoundShape compound, double by) {
  for (CompoundShape::Part& part : compound.parts) {
    part.position *= by;
    std::visit([&](auto& shape) { shape = scaled(std::move(shape), by); }, part.shape);
  }
  return compound;
}

inline Shape scaled_shape(Shape any, double by) {
  if (by != 1) std::visit([&](auto& shape) { shape = scaled(std::move(shape), by); }, any);
  return any;
}

}  // namespace wobble
