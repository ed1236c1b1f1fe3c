#include "sim/collision/collider.hpp"

#include <cmath>

#include "base/overloaded.hpp"
#include "sim/collision/convex_decomposition.hpp"

namespace wobble::physics {
namespace {

ConvexPolygon rectangle(Vec2 size, double radius) {
  const Vec2 half = size / 2 - Vec2{radius, radius};
  return {{{{-half.x, -half.y}, {0, -1}}, {{half.x, -half.y}, {1, 0}}, {half, {0, 1}}, {{-half.x, half.y}, {-1, 0}}},
          radius};
}

Compound flat_solid(std::vector<ConvexPolygon> outlines) {
  // Summed about one of its corners, so that a shape far from its origin loses no digits.
  const Vec2 corner = outlines.front().sides.front().corner;
  Moments sum;
  for (const ConvexPolygon& outline : outlines) {
    const std::vector<Vec2> polygon = polygon_of(outline);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      sum.add_edge(polygon[i] - corner, polygon[(i + 1) % polygon.size()] - corner);
    }
  }
  Compound solid{.volume = sum.area};
  Aabb extent;
  for (const ConvexPolygon& outline : outlines) extent.include(aabb_of(outline, {}));
  solid.centre = extent.centre();
  solid.gyration = dot(extent.size(), extent.size()) / 12;
  if (sum.area > 1e-9) {
    const Vec2 centroid = sum.first / sum.area;
    solid.gyration = sum.second / sum.area - dot(centroid, centroid);
    // A symmetric shape keeps its exact middle.
    if (length(corner + centroid - solid.centre.xy()) > 1e-9) solid.centre = to_vec3(corner + centroid);
  }
  for (ConvexPolygon& outline : outlines) {
    for (ConvexPolygon::Side& side : outline.sides) side.corner -= solid.centre.xy();
    solid.pieces.emplace_back(std::move(outline));
  }
  return solid;
}

}  // namespace

Pose Pose::turned(Vec3 origin, Angle angle) {
  const Vec2 along = direction(angle);
  return {origin, to_vec3(along), to_vec3(perpendicular(along))};
}

Pose Pose::turned(Vec3 origin, const Rotation& rotation) {
  return {origin, rotation * Vec3{1, 0, 0}, rotation * Vec3{0, 1, 0}, rotation * Vec3{0, 0, 1}};
}

Pose Pose::of(const BodyState& state, bool flat) {
  return flat ? turned(state.position, state.angle) : turned(state.position, state.orientation);
}

ConvexPolygon ConvexPolygon::through(const std::vector<Vec2>& corners, double radius) {
  ConvexPolygon outline{.radius = radius};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 along = normalized(corners[(i + 1) % corners.size()] - corners[i], Vec2{i == 0 ? 1.0 : -1.0});
    outline.sides.push_back({corners[i], -perpendicular(along)});
  }
  return outline;
}

std::vector<Vec2> polygon_of(const ConvexPolygon& outline) {
  std::vector<Vec2> polygon;
  Vec2 normal = outline.sides.back().normal;
  for (const ConvexPolygon::Side& side : outline.sides) {
    if (outline.radius == 0) {
      polygon.push_back(side.corner);
      continue;
    }
    // The arc's ends are on the outline, and its inner points just so far outside that the area is right.
    constexpr int steps = 8;
    const Angle turn = arc_cosine(dot(normal, side.normal));
    const Vec2 step = direction(turn / steps);
    const double excess = step.y > 1e-9 ? turn.radians() / step.y : steps;
    const double swell = (std::sqrt(1 + (steps - 2) * excess) - 1) / (steps - 2);
    for (int i = 0; i <= steps; ++i, normal = rotated(normal, step)) {
      polygon.push_back(side.corner + normal * (outline.radius * (i == 0 || i == steps ? 1 : swell)));
    }
    normal = side.normal;
  }
  return polygon;
}

Compound compound_of(const Shape& shape, int dimensions) {
  const bool flat = dimensions == 2;
  // In 3D only balls are ever free, so the others need no mass.
  const auto ball = [&](const BallShape& s) -> Compound {
    const double r = s.radius;
    return {{s}, {}, flat ? pi * r * r : 4 * pi / 3 * r * r * r, r * r * (flat ? 0.5 : 0.4)};
  };
  const auto rod = [&](const RodShape& s) {
    return flat ? flat_solid({ConvexPolygon::through({s.from.xy(), s.to.xy()}, s.radius)}) : Compound{{s}};
  };
  const auto box = [&](const BoxShape& s) {
    if (flat) return flat_solid({rectangle(s.size.xy(), s.corner_radius)});
    return Compound{{Prism{rectangle({s.size.x, s.size.z}, 0), s.size.y / 2}}};
  };
  const auto polygon = [](const PolygonShape& s) { return flat_solid(convex_decomposition(s.corners)); };
  const auto prism = [](const PrismShape& s) { return Compound{{Prism{ConvexPolygon::through(s.corners), s.height / 2}}}; };
  return std::visit(Overloaded{ball, rod, box, polygon, prism}, shape);
}

Aabb aabb_of(const Collider& piece, const Pose& pose) {
  Aabb box;
  const auto ball = [&](const BallShape& s) { return box.include(pose.origin).grown(s.radius); };
  const auto rod = [&](const RodShape& s) {
    return Aabb::between(pose.to_world(s.from), pose.to_world(s.to)).grown(s.radius);
  };
  const auto outline = [&](const ConvexPolygon& s) {
    for (const ConvexPolygon::Side& side : s.sides) box.include(pose.to_world(to_vec3(side.corner)));
    return box.grown(s.radius);
  };
  const auto prism = [&](const Prism& s) {
    for (const ConvexPolygon::Side& side : s.base.sides) {
      for (const double y : {-s.half_height, s.half_height})
        box.include(pose.to_world({side.corner.x, y, side.corner.y}));
    }
    return box;
  };
  const auto wall = [](const HalfSpace& s) {
    Aabb behind = Aabb::everywhere();
    for (int axis = 0; axis < 3; ++axis) {
      if (s.normal[axis] > 0) behind.max[axis] = s.offset;
      if (s.normal[axis] < 0) behind.min[axis] = -s.offset;
    }
    return behind;
  };
  return std::visit(Overloaded{ball, rod, outline, prism, wall}, piece);
}

}  // namespace wobble::physics
