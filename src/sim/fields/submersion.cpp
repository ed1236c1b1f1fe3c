#include "sim/fields/submersion.hpp"

#include <algorithm>
#include <cmath>

namespace wobble::physics {
namespace {

/// `depth` is that of the ball's centre, in radii.
Submersion submersion_of_ball(const Compound& ball, double depth, bool flat) {
  if (depth <= -1) return {};
  if (depth >= 1) return {1, {}, ball.gyration};
  const double chord_squared = 1 - depth * depth;
  double share = 0;
  double moment = 0;  // the share times the depth of its centre below the ball's
  if (flat) {
    share = (arc_cosine(-depth).radians() + depth * std::sqrt(chord_squared)) / pi;
    moment = 2 / (3 * pi) * chord_squared * std::sqrt(chord_squared);
  } else {
    share = square(1 + depth) * (2 - depth) / 4;
    moment = 3.0 / 16 * square(chord_squared);
  }
  if (share < 1e-9) return {};
  const double below = std::min(moment / share, 1.0) * ball.bounding_radius;
  return {share, {0, flat ? below : -below}, share * std::max(ball.gyration, below * below)};
}

/// `level` is the surface's y, from the centre of mass.
Submersion submersion_of_polygons(const Compound& shape, const Pose& pose, double level) {
  Moments wet;
  for (const Collider& collider : shape.colliders) {
    std::vector<Vec2> polygon = flattened(std::get<ConvexPolygon>(collider));
    for (Vec2& corner : polygon) corner = pose.vector_to_world(to_vec3(corner)).xy();
    // What is above the surface is pressed down onto it, where it encloses nothing.
    const auto pressed = [&](Vec2 point) { return Vec2{point.x, std::max(point.y, level)}; };
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 from = polygon[i];
      const Vec2 to = polygon[(i + 1) % polygon.size()];
      const bool crosses = (from.y < level) != (to.y < level);
      const Vec2 middle = crosses ? mix(from, to, (level - from.y) / (to.y - from.y)) : pressed(to);
      wet.add_edge(pressed(from), middle);
      wet.add_edge(middle, pressed(to));
    }
  }
  if (wet.area < 1e-7 * shape.volume || shape.volume < 1e-9) return {};
  return {std::min(wet.area / shape.volume, 1.0), to_vec3(wet.first / wet.area), wet.second / shape.volume};
}

}  // namespace

Submersion submersion_of(const Compound& shape, const Pose& pose, double level, bool flat) {
  const double above = level - pose.origin.y;
  if (shape.is_ball())
    return submersion_of_ball(shape, (flat ? -above : above) / std::max(shape.bounding_radius, 1e-9), flat);
  return submersion_of_polygons(shape, pose, above);
}

}  // namespace wobble::physics
