#include "sim/collision/narrow_phase.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>

#include "base/overloaded.hpp"
#include "sim/collision/polyhedra.hpp"

namespace wobble::physics {
namespace {

constexpr double far = std::numeric_limits<double>::infinity();

SignedDistance away_from(Vec3 core, double radius, Vec3 point) {
  const double distance = length(point - core);
  // Coincident centres part sideways, which suits both 2D and 3D.
  return {distance > 1e-12 ? (point - core) / distance : Vec3{1, 0, 0}, distance - radius};
}

/// Tracks the side that something is farthest in front of. From inside, an inner side is no way out.
struct BestSide {
  std::size_t side = 0;
  double separation = -far;
  std::size_t outer_side = 0;
  double outer_separation = -far;

  void offer(std::size_t index, double offered, bool inner) {
    if (offered > separation) std::tie(side, separation) = std::pair(index, offered);
    if (!inner && offered > outer_separation) std::tie(outer_side, outer_separation) = std::pair(index, offered);
  }
  std::pair<std::size_t, double> result() const {
    return separation > 0 ? std::pair(side, separation) : std::pair(outer_side, outer_separation);
  }
};

SignedDistance nearest(const BallShape& ball, Vec3 point) { return away_from({}, ball.radius, point); }

SignedDistance nearest(const RodShape& rod, Vec3 point) {
  return away_from(nearest_on_segment(rod.from, rod.to, point), rod.radius, point);
}

SignedDistance nearest(const HalfSpace& space, Vec3 point) {
  return {space.normal, dot(point, space.normal) - space.offset};
}

SignedDistance nearest(const ConvexPolygon& polygon, Vec3 point) {
  BestSide best;
  for (std::size_t i = 0; i < polygon.sides.size(); ++i) {
    const ConvexPolygon::Side& side = polygon.sides[i];
    best.offer(i, dot(point.xy() - side.corner, side.normal), side.inner);
  }
  const auto [index, separation] = best.result();
  const ConvexPolygon::Side& side = polygon.sides[index];
  if (separation > 0 || polygon.sides.size() == 2) {
    const Vec2 along = perpendicular(side.normal);
    if (dot(point.xy() - side.corner, along) < 0) return away_from(to_vec3(side.corner), polygon.radius, point);
    const Vec2 end = polygon.end_of(index);
    if (dot(point.xy() - end, along) > 0) return away_from(to_vec3(end), polygon.radius, point);
  }
  return {to_vec3(side.normal), separation - polygon.radius, side.inner};
}

SignedDistance in_world(const Pose& frame, const SignedDistance& way) {
  return {frame.vector_to_world(way.normal), way.distance, way.inner};
}

SignedDistance nearest(const Prism& prism, Vec3 point) {
  const Vec3 own = prism.frame.to_local(point);
  const SignedDistance around = nearest(prism.base, {own.x, own.z});
  const SignedDistance sideways{{around.normal.x, 0, around.normal.y}, around.distance, around.inner};
  const SignedDistance endways{{0, own.y < 0 ? -1.0 : 1.0, 0}, std::abs(own.y) - prism.half_height};
  if (sideways.distance <= 0 || endways.distance <= 0)
    return in_world(prism.frame, sideways.distance > endways.distance ? sideways : endways);
  return in_world(prism.frame,
                  away_from({}, 0, sideways.normal * sideways.distance + endways.normal * endways.distance));
}

SignedDistance nearest(const Cuboid& cuboid, Vec3 point) {
  const Vec3 own = cuboid.frame.to_local(point);
  Vec3 core;
  for (int axis = 0; axis < 3; ++axis) core[axis] = std::clamp(own[axis], -cuboid.half[axis], cuboid.half[axis]);
  if (length(own - core) > 1e-12) return in_world(cuboid.frame, away_from(core, cuboid.radius, own));
  const Vec3 heights = absolute(own) - cuboid.half;
  const int axis = heights.y >= heights.x && heights.y >= heights.z ? 1 : heights.x >= heights.z ? 0 : 2;
  Vec3 normal;
  normal[axis] = own[axis] < 0 ? -1 : 1;
  return in_world(cuboid.frame, {normal, heights[axis] - cuboid.radius});
}

Manifold flipped(Manifold manifold) {
  manifold.normal = -manifold.normal;
  if (manifold.count == 2) std::swap(manifold.points[0], manifold.points[1]);
  return manifold;
}

Manifold collide_with_ball(const PlacedCollider& placed, Vec3 centre, double radius) {
  const SignedDistance way = signed_distance(placed.collider, placed.pose.to_local(centre));
  const Vec3 normal = placed.pose.vector_to_world(way.normal);
  const double separation = way.distance - radius;
  // On the ball's own surface, so that it rolls at its true radius.
  return {normal, separation, {{{centre - normal * radius, separation}}}, way.inner && separation < 0 ? 0 : 1};
}

/// A convex polygon in the frame in which two are compared.
struct PolygonView {
  std::span<const ConvexPolygon::Side> sides;
  double radius = 0;
  bool has_inner_side = false;

  Vec2 end_of(std::size_t side) const { return sides[side + 1 < sides.size() ? side + 1 : 0].corner; }

  /// The least that a corner reaches along `direction`.
  double lowest(Vec2 direction) const {
    double least = std::min(dot(sides[0].corner, direction), dot(sides[1].corner, direction));
    for (const ConvexPolygon::Side& side : sides.subspan(2)) least = std::min(least, dot(side.corner, direction));
    return least;
  }
  /// The side that faces most against `direction`.
  std::size_t incident_side(Vec2 direction) const {
    std::size_t best = 0;
    double least = far;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const double alignment = dot(sides[i].normal, direction);
      best = alignment < least ? i : best;
      least = std::min(least, alignment);
    }
    return best;
  }
};

/// The result lasts until the next call on this thread.
PolygonView transformed(const ConvexPolygon& polygon, Vec2 origin, Vec2 turn) {
  thread_local std::vector<ConvexPolygon::Side> room;
  if (room.size() < polygon.sides.size()) room.resize(polygon.sides.size());
  const std::span sides(room.data(), polygon.sides.size());
  std::ranges::transform(polygon.sides, sides.begin(), [&](const ConvexPolygon::Side& side) {
    return ConvexPolygon::Side{origin + rotated(side.corner, turn), rotated(side.normal, turn), side.inner};
  });
  return {sides, polygon.radius, polygon.has_inner_side};
}

/// The separating axis test over the sides of `own`. Polygons that overlap cannot part through an inner side.
std::pair<std::size_t, double> widest_separation(const PolygonView& own, const PolygonView& other) {
  const auto widest_of = [&](const auto& counts) {
    std::pair<std::size_t, double> widest{0, -far};
    for (std::size_t i = 0; i < own.sides.size(); ++i) {
      const ConvexPolygon::Side& side = own.sides[i];
      if (!counts(side)) continue;
      const double separation = other.lowest(side.normal) - dot(side.corner, side.normal);
      widest = {separation > widest.second ? i : widest.first, std::max(widest.second, separation)};
    }
    return widest;
  };
  const auto widest = widest_of([](const ConvexPolygon::Side&) { return true; });
  if (!(own.has_inner_side || other.has_inner_side) || widest.second > 0) return widest;
  return widest_of([&](const ConvexPolygon::Side& side) {
    return !side.inner && !other.sides[other.incident_side(side.normal)].inner;
  });
}

/// The point between a surface with this normal and a polygon's corner that is `height` above that surface.
Manifold::Point point_under(Vec2 corner, double radius, Vec2 normal, double height) {
  return {to_vec3(corner - normal * ((height + radius) / 2)), height - radius};
}

/// Clips the incident side of `other` to the width of the reference side, which its corners are `distance` from.
Manifold clip_to_side(const PolygonView& own, std::size_t reference, const PolygonView& other, double distance) {
  const Vec2 normal = own.sides[reference].normal;
  const Vec2 along = perpendicular(normal);
  const Vec2 start = own.sides[reference].corner;
  const Vec2 end = own.end_of(reference);
  const std::size_t incident = other.incident_side(normal);
  // It runs the opposite way, so its end comes first.
  const Vec2 first = other.end_of(incident);
  const Vec2 last = other.sides[incident].corner;
  const double width = dot(end - start, along);
  const double from = dot(first - start, along);
  const double to = dot(last - start, along);
  const double shared = std::min(to, width) - std::max(from, 0.0);
  const double radii = own.radius + other.radius;
  Manifold manifold{to_vec3(normal), distance - radii};

  // Corners that only graze make no contact. Resting bodies sink in a little, and would trip over each other's corners.
  if (radii == 0 && distance < 1 && std::abs(shared) < std::min({0.2, width / 4, (to - from) / 4})) return manifold;

  const bool first_is_lower = dot(first - last, normal) < 0;
  const bool past_start = to < 0 || (from < 0 && first_is_lower && dot(start - first, last - first) <= 0);
  const bool past_end = from > width || (to > width && !first_is_lower && dot(end - last, first - last) <= 0);
  if (past_start || past_end) {
    const Vec2 corner = past_start ? start : end;
    const Vec2 closest = nearest_on_segment(first, last, corner);
    const Vec2 axis = normalized(closest - corner, normal);
    return {to_vec3(axis),
            other.lowest(axis) + own.lowest(-axis) - radii,
            {point_under(closest, other.radius, axis, length(closest - corner) - own.radius)},
            1};
  }

  const std::array ends{from < 0 ? mix(first, last, -from / (to - from)) : first,
                        to > width ? mix(first, last, (width - from) / (to - from)) : last};
  for (const Vec2 corner : ends)
    manifold.points[manifold.count++] =
        point_under(corner, other.radius, normal, dot(corner - start, normal) - own.radius);
  return manifold;
}

Manifold collide_polygons(const ConvexPolygon& a, const Pose& a_pose, const ConvexPolygon& b, const Pose& b_pose) {
  const Vec2 turn = a_pose.x.xy();
  const PolygonView first{a.sides, a.radius, a.has_inner_side};
  const PolygonView second =
      transformed(b, unrotated((b_pose.origin - a_pose.origin).xy(), turn), unrotated(b_pose.x.xy(), turn));
  const auto [first_side, first_distance] = widest_separation(first, second);
  const auto [second_side, second_distance] = widest_separation(second, first);
  // A preference for the first keeps the reference side from flickering between parallel ones.
  Manifold manifold = second_distance <= first_distance + 0.01
                          ? clip_to_side(first, first_side, second, first_distance)
                          : flipped(clip_to_side(second, second_side, first, second_distance));
  manifold.normal = to_vec3(rotated(manifold.normal.xy(), turn));
  for (Manifold::Point& point : manifold.points)
    point.position = to_vec3(a_pose.origin.xy() + rotated(point.position.xy(), turn));
  return manifold;
}

Manifold collide_half_space(const HalfSpace& space, const ConvexPolygon& polygon, const Pose& pose) {
  const Vec2 normal = space.normal.xy();
  const std::size_t incident = PolygonView{polygon.sides}.incident_side(unrotated(normal, pose.x.xy()));
  const auto under = [&](Vec2 own_corner) {
    const Vec2 corner = pose.origin.xy() + rotated(own_corner, pose.x.xy());
    return point_under(corner, polygon.radius, normal, dot(corner, normal) - space.offset);
  };
  const std::array<Manifold::Point, Manifold::most_points> points{under(polygon.end_of(incident)),
                                                                  under(polygon.sides[incident].corner)};
  return {space.normal, std::min(points[0].separation, points[1].separation), points, 2};
}

}  // namespace

Manifold collide(const PlacedCollider& first, const PlacedCollider& second, double reach) {
  const auto pairs = Overloaded{
      [&](const ConvexPolygon& a, const ConvexPolygon& b) { return collide_polygons(a, first.pose, b, second.pose); },
      [&](const HalfSpace& a, const ConvexPolygon& b) { return collide_half_space(a, b, second.pose); },
      [&](const ConvexPolygon& a, const HalfSpace& b) { return flipped(collide_half_space(b, a, first.pose)); },
      [&](const auto& /*any*/, const BallShape& b) { return collide_with_ball(first, second.pose.origin, b.radius); },
      [&]<class A, class B>(const A& a, const B& /*other*/)
        requires(!std::is_same_v<B, BallShape>)
      {
        if constexpr (std::is_same_v<A, BallShape>) {
          return flipped(collide_with_ball(second, first.pose.origin, a.radius));
        } else {
          return collide_polyhedra(first, second, reach);
        }
      }};
  return std::visit(pairs, first.collider, second.collider);
}

SignedDistance signed_distance(const Collider& collider, Vec3 point) {
  return std::visit([&](const auto& shape) { return nearest(shape, point); }, collider);
}

double distance_to(const Collider& collider, Vec3 point) { return signed_distance(collider, point).distance; }

}  // namespace wobble::physics
