#include "sim/collision/narrow_phase.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace wobble::physics {
namespace {

constexpr double far = std::numeric_limits<double>::infinity();

template <class Vec>
Vec nearest_on_segment(Vec from, Vec to, Vec point) {
  const Vec along = to - from;
  const double extent = dot(along, along);
  return extent > 0 ? from + along * saturate(dot(point - from, along) / extent) : from;
}

SignedDistance away_from(Vec3 core, double radius, Vec3 point) {
  const double distance = length(point - core);
  // Coincident centres part sideways, which suits both 2D and 3D.
  return {distance > 1e-12 ? (point - core) / distance : Vec3{1, 0, 0}, distance - radius};
}

/// Tracks the side that something is farthest in front of. Inside, only a side that leads outdoors will do.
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

SignedDistance nearest(const HalfSpace& wall, Vec3 point) { return {wall.normal, dot(point, wall.normal) - wall.offset}; }

SignedDistance nearest(const ConvexPolygon& outline, Vec3 point) {
  BestSide best;
  for (std::size_t i = 0; i < outline.sides.size(); ++i) {
    const ConvexPolygon::Side& side = outline.sides[i];
    best.offer(i, dot(point.xy() - side.corner, side.normal), side.inner);
  }
  const auto [index, separation] = best.result();
  const ConvexPolygon::Side& side = outline.sides[index];
  if (separation > 0 || outline.sides.size() == 2) {
    const Vec2 along = perpendicular(side.normal);
    if (dot(point.xy() - side.corner, along) < 0) return away_from(to_vec3(side.corner), outline.radius, point);
    const Vec2 end = outline.end_of(index);
    if (dot(point.xy() - end, along) > 0) return away_from(to_vec3(end), outline.radius, point);
  }
  return {to_vec3(side.normal), separation - outline.radius, side.inner};
}

SignedDistance nearest(const Prism& prism, Vec3 point) {
  const SignedDistance around = nearest(prism.base, {point.x, point.z});
  const SignedDistance sideways{{around.normal.x, 0, around.normal.y}, around.distance};
  const SignedDistance endways{{0, point.y < 0 ? -1.0 : 1.0, 0}, std::abs(point.y) - prism.half_height};
  if (sideways.distance <= 0 || endways.distance <= 0) return sideways.distance > endways.distance ? sideways : endways;
  return away_from({}, 0, sideways.normal * sideways.distance + endways.normal * endways.distance);
}

Manifold collide_ball(const Collider& piece, const Pose& pose, Vec3 centre, double radius) {
  const SignedDistance way = signed_distance(piece, pose.to_local(centre));
  if (way.inner && way.distance < radius) return {};
  const Vec3 normal = pose.vector_to_world(way.normal);
  // On the ball's own surface, so that it rolls at its true radius.
  return {normal, {{{centre - normal * radius, way.distance - radius}}}, 1};
}

/// An outline where it is in the world.
struct Placed {
  const ConvexPolygon& outline;
  const Pose& pose;

  std::size_t size() const { return outline.sides.size(); }
  Vec2 corner(std::size_t i) const { return pose.to_world(to_vec3(outline.sides[i % size()].corner)).xy(); }
  Vec2 normal(std::size_t i) const { return pose.vector_to_world(to_vec3(outline.sides[i].normal)).xy(); }

  /// The side that faces most against `direction`.
  std::size_t side_against(Vec2 direction) const {
    const Vec2 local = pose.vector_to_local(to_vec3(direction)).xy();
    return std::ranges::min_element(outline.sides, {},
                                    [&](const ConvexPolygon::Side& side) { return dot(side.normal, local); }) -
           outline.sides.begin();
  }
};

std::pair<std::size_t, double> widest_separation(const Placed& own, const Placed& other) {
  BestSide best;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const Vec2 normal = other.pose.vector_to_local(to_vec3(own.normal(i))).xy();
    const Vec2 corner = other.pose.to_local(to_vec3(own.corner(i))).xy();
    double least = far;
    for (const ConvexPolygon::Side& side : other.outline.sides) least = std::min(least, dot(side.corner - corner, normal));
    best.offer(
        i, least,
        own.outline.sides[i].inner || (least <= 0 && other.outline.sides[other.side_against(own.normal(i))].inner));
  }
  return best.result();
}

/// The point between a surface with this normal and an outline's corner that is `height` above that surface.
Manifold::Point point_under(Vec2 corner, double radius, Vec2 normal, double height) {
  return {to_vec3(corner - normal * ((height + radius) / 2)), height - radius};
}

Manifold corner_to_corner(Vec2 from, double from_radius, Vec2 to, double to_radius, Vec2 fallback) {
  const Vec2 normal = normalized(to - from, fallback);
  return {to_vec3(normal), {point_under(to, to_radius, normal, length(to - from) - from_radius)}, 1};
}

/// Clips the side of `other` that faces `own`'s side to that side's width.
Manifold clip_to_side(const Placed& own, std::size_t side, const Placed& other) {
  const Vec2 normal = own.normal(side);
  const Vec2 along = perpendicular(normal);
  const Vec2 start = own.corner(side);
  const Vec2 end = own.corner(side + 1);
  const std::size_t facing = other.side_against(normal);
  // It runs the opposite way, so its end comes first.
  const Vec2 first = other.corner(facing + 1);
  const Vec2 last = other.corner(facing);
  const double width = dot(end - start, along);
  const double from = dot(first - start, along);
  const double to = dot(last - start, along);
  const double shared = std::min(to, width) - std::max(from, 0.0);

  // Two corners that only graze: without this, a box would trip over the seam between two level floors.
  const double radii = own.outline.radius + other.outline.radius;
  if (radii == 0 && std::abs(shared) < std::min({0.2, width / 4, (to - from) / 4})) return {};

  const bool first_is_lower = dot(first - last, normal) < 0;
  const bool past_start = to < 0 || (from < 0 && first_is_lower && dot(start - first, last - first) <= 0);
  const bool past_end = from > width || (to > width && !first_is_lower && dot(end - last, first - last) <= 0);
  if (past_start || past_end) {
    const Vec2 corner = past_start ? start : end;
    return corner_to_corner(corner, own.outline.radius, nearest_on_segment(first, last, corner), other.outline.radius,
                            normal);
  }

  Manifold manifold{.normal = to_vec3(normal), .count = 2};
  const std::array ends{from < 0 ? mix(first, last, -from / (to - from)) : first,
                        to > width ? mix(first, last, (width - from) / (to - from)) : last};
  for (std::size_t i = 0; i < 2; ++i) {
    manifold.points[i] =
        point_under(ends[i], other.outline.radius, normal, dot(ends[i] - start, normal) - own.outline.radius);
  }
  return manifold;
}

Manifold collide_outlines(const Placed& first, const Placed& second) {
  const auto [first_side, first_separation] = widest_separation(first, second);
  const auto [second_side, second_separation] = widest_separation(second, first);
  // A slight preference keeps the choice from flickering between parallel sides.
  if (second_separation <= first_separation + 1e-3) return clip_to_side(first, first_side, second);
  Manifold manifold = clip_to_side(second, second_side, first);
  manifold.normal = -manifold.normal;
  if (manifold.count == 2) std::swap(manifold.points[0], manifold.points[1]);
  return manifold;
}

Manifold collide_wall(const HalfSpace& wall, const Placed& other) {
  const Vec2 normal = wall.normal.xy();
  const std::size_t facing = other.side_against(normal);
  const auto under = [&](Vec2 corner) {
    return point_under(corner, other.outline.radius, normal, dot(corner, normal) - wall.offset);
  };
  return {wall.normal, {under(other.corner(facing + 1)), under(other.corner(facing))}, 2};
}

}  // namespace

Manifold collide(const Collider& first, const Pose& first_pose, const Collider& second, const Pose& second_pose) {
  if (const auto* ball = std::get_if<BallShape>(&second))
    return collide_ball(first, first_pose, second_pose.origin, ball->radius);
  const Placed other{std::get<ConvexPolygon>(second), second_pose};
  if (const auto* wall = std::get_if<HalfSpace>(&first)) return collide_wall(*wall, other);
  return collide_outlines({std::get<ConvexPolygon>(first), first_pose}, other);
}

SignedDistance signed_distance(const Collider& piece, Vec3 point) {
  return std::visit([&](const auto& shape) { return nearest(shape, point); }, piece);
}

double distance_to(const Collider& piece, Vec3 point) { return signed_distance(piece, point).distance; }

}  // namespace wobble::physics
