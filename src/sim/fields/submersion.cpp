#include "sim/fields/submersion.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/overloaded.hpp"
#include "sim/collision/solids.hpp"

namespace wobble::physics {
namespace {

/// `depth` is that of the ball's centre, in radii.
Submersion submersion_of_ball(const Compound& ball, double depth, bool flat) {
  if (depth <= -1) return {};
  if (depth >= 1) return {1, {}, Mat3::scaling(ball.gyration)};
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
  return {share, {0, flat ? below : -below}, Mat3::scaling(share * std::max(ball.gyration, below * below))};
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
  return {std::min(wet.area / shape.volume, 1.0), to_vec3(wet.first / wet.area),
          Mat3::scaling(wet.second / shape.volume)};
}

/// Adds what a triangle has below y = 0. The water's own surface passes through the origin, and so adds nothing.
void add_wet_part(const std::array<Vec3, 3>& triangle, SolidMoments& wet) {
  std::array<Vec3, 4> corners;
  std::size_t count = 0;
  Vec3 from = triangle.back();
  for (const Vec3 to : triangle) {
    if ((from.y < 0) != (to.y < 0)) corners[count++] = mix(from, to, from.y / (from.y - to.y));
    if (to.y < 0) corners[count++] = to;
    from = to;
  }
  for (std::size_t i = 2; i < count; ++i) wet.add_triangle(corners[0], corners[i - 1], corners[i]);
}

/// `level` is as above. Round parts are cut into facets, so the share is taken of the facets' volume.
Submersion submersion_of_solids(const Compound& shape, Pose pose, double level) {
  if (level <= -shape.bounding_radius || shape.volume < 1e-9) return {};
  if (level >= shape.bounding_radius) {
    const Mat3 inertia = shape.anisotropy ? pose.tensor_to_world(shape.anisotropy->inertia) : Mat3::scaling(1);
    return {1, {}, inertia * shape.gyration};
  }
  constexpr int steps = 5;
  thread_local TriangleMesh mesh;
  pose.origin = {0, -level, 0};
  SolidMoments wet;
  double volume = 0;
  for (const Collider& collider : std::span(shape.colliders).first(shape.hull ? 1 : shape.colliders.size())) {
    std::visit(Overloaded{[](const Cuboid& s) { tessellate(s, steps, mesh); },
                          [](const RodShape& s) { tessellate(Cuboid::of(s), steps, mesh); },
                          [](const Prism& s) { tessellate(s, mesh); }, [](const auto&) { mesh = {}; }},
               collider);
    if (shape.hull) mesh = *shape.hull;
    for (Vec3& vertex : mesh.vertices) vertex = pose.to_world(vertex);
    for (const auto& [a, b, c] : mesh.triangles) {
      volume += dot(mesh.vertices[a], cross(mesh.vertices[b], mesh.vertices[c])) / 6;
      add_wet_part({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, wet);
    }
  }
  if (wet.volume < 1e-7 * volume) return {};
  wet = wet.moved(-pose.origin);
  return {std::min(wet.volume / volume, 1.0), wet.first / wet.volume, wet.inertia() * (1 / volume)};
}

}  // namespace

Submersion submersion_of(const Compound& shape, const Pose& pose, double level, bool flat) {
  const double above = level - pose.origin.y;
  if (shape.is_ball())
    return submersion_of_ball(shape, (flat ? -above : above) / std::max(shape.bounding_radius, 1e-9), flat);
  return flat ? submersion_of_polygons(shape, pose, above) : submersion_of_solids(shape, pose, above);
}

}  // namespace wobble::physics
