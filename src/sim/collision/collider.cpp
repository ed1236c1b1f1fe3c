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

using Polygons = std::vector<ConvexPolygon>;

Polygons polygons_of(const BallShape& s) { return {ConvexPolygon::through({{}, {}}, s.radius)}; }
Polygons polygons_of(const RodShape& s) { return {ConvexPolygon::through({s.from.xy(), s.to.xy()}, s.radius)}; }
Polygons polygons_of(const BoxShape& s) { return {rectangle(s.size.xy(), s.corner_radius)}; }
Polygons polygons_of(const PolygonShape& s) { return convex_decomposition(s.corners); }

Polygons polygons_of(const CompoundShape& s) {
  Polygons all;
  for (const CompoundShape::Part& part : s.parts) {
    const Vec2 turn = direction(part.angle);
    for (ConvexPolygon& polygon : std::visit([](const auto& shape) { return polygons_of(shape); }, part.shape)) {
      for (ConvexPolygon::Side& side : polygon.sides)
        side = {part.position + rotated(side.corner, turn), rotated(side.normal, turn), side.inner};
      all.push_back(std::move(polygon));
    }
  }
  return all;
}

Compound flat_compound(Polygons polygons, Vec2 ballast) {
  WOBBLE_ASSERT(!polygons.empty());
  // Summed about one of its corners, so that a shape far from its origin loses no digits.
  const Vec2 corner = polygons.front().sides.front().corner;
  Moments sum;
  double perimeter = 0;
  Aabb extent;
  for (const ConvexPolygon& polygon : polygons) {
    const std::vector<Vec2> outline = flattened(polygon);
    for (std::size_t i = 0; i < outline.size(); ++i)
      sum.add_edge(outline[i] - corner, outline[(i + 1) % outline.size()] - corner);
    perimeter += 2 * pi * polygon.radius;
    for (std::size_t i = 0; i < polygon.sides.size(); ++i)
      perimeter += polygon.sides[i].inner ? 0 : length(polygon.end_of(i) - polygon.sides[i].corner);
    extent.include(aabb_of(polygon, {}));
  }
  Compound compound{.centre = extent.centre(), .volume = sum.area, .gyration = dot(extent.size(), extent.size()) / 12};
  if (sum.area > 1e-9) {
    const Vec2 centroid = sum.first / sum.area;
    compound.gyration = sum.second / sum.area - dot(centroid, centroid);
    compound.inner_radius = 2 * sum.area / perimeter;
    // A symmetric shape keeps its exact middle.
    if (length(corner + centroid - compound.centre.xy()) > 1e-9) compound.centre = to_vec3(corner + centroid);
  }
  compound.centre += to_vec3(ballast);
  for (ConvexPolygon& polygon : polygons) {
    for (ConvexPolygon::Side& side : polygon.sides) {
      side.corner -= compound.centre.xy();
      compound.bounding_radius = std::max(compound.bounding_radius, length(side.corner) + polygon.radius);
    }
    compound.colliders.emplace_back(std::move(polygon));
  }
  return compound;
}

Compound prism_compound(ConvexPolygon base, double height) {
  double widest = 0;
  for (const ConvexPolygon::Side& side : base.sides) widest = std::max(widest, length(side.corner));
  return {.colliders = {Prism{std::move(base), height / 2}}, .bounding_radius = length(Vec2{widest, height / 2})};
}

double polygon_support(const ConvexPolygon& polygon, Vec2 direction) {
  double farthest = -Aabb::endless;
  for (const ConvexPolygon::Side& side : polygon.sides) farthest = std::max(farthest, dot(side.corner, direction));
  return farthest + polygon.radius;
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
  ConvexPolygon polygon{.radius = radius};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 along = normalized(corners[(i + 1) % corners.size()] - corners[i], Vec2{i == 0 ? 1.0 : -1.0});
    polygon.sides.push_back({corners[i], -perpendicular(along)});
  }
  return polygon;
}

std::vector<Vec2> flattened(const ConvexPolygon& polygon) {
  std::vector<Vec2> corners;
  Vec2 normal = polygon.sides.back().normal;
  for (const ConvexPolygon::Side& side : polygon.sides) {
    if (polygon.radius == 0) {
      corners.push_back(side.corner);
      continue;
    }
    // The arc's ends are on the polygon, and its inner points just so far outside that the area is right.
    constexpr int steps = 8;
    const Angle turn = arc_cosine(dot(normal, side.normal));
    const Vec2 step = direction(turn / steps);
    const double excess = step.y > 1e-9 ? turn.radians() / step.y : steps;
    const double bulge = (std::sqrt(1 + (steps - 2) * excess) - 1) / (steps - 2);
    for (int i = 0; i <= steps; ++i, normal = rotated(normal, step)) {
      corners.push_back(side.corner + normal * (polygon.radius * (i == 0 || i == steps ? 1 : bulge)));
    }
    normal = side.normal;
  }
  return corners;
}

Compound compound_of(const Shape& shape, int dimensions, Vec2 ballast) {
  const bool flat = dimensions == 2;
  // In 3D only balls are ever dynamic, so the others need no mass.
  const auto ball = [&](const BallShape& s) -> Compound {
    const double r = s.radius;
    return {{s}, {}, flat ? pi * r * r : 4 * pi / 3 * r * r * r, r * r * (flat ? 0.5 : 0.4), r, r};
  };
  const auto rod = [&](const RodShape& s) {
    if (flat) return flat_compound(polygons_of(s), ballast);
    return Compound{.colliders = {s}, .bounding_radius = std::max(length(s.from), length(s.to)) + s.radius};
  };
  const auto box = [&](const BoxShape& s) {
    return flat ? flat_compound(polygons_of(s), ballast) : prism_compound(rectangle({s.size.x, s.size.z}, 0), s.size.y);
  };
  const auto prism = [](const PrismShape& s) { return prism_compound(ConvexPolygon::through(s.corners), s.height); };
  const auto half_space = [](const HalfSpace& s) { return Compound{{s}}; };
  const auto others = [&](const auto& s) { return flat_compound(polygons_of(s), ballast); };
  return std::visit(Overloaded{ball, rod, box, prism, half_space, others}, shape);
}

double support(const Collider& collider, Vec3 direction) {
  const auto ball = [](const BallShape& s) { return s.radius; };
  const auto rod = [&](const RodShape& s) { return std::max(dot(s.from, direction), dot(s.to, direction)) + s.radius; };
  const auto polygon = [&](const ConvexPolygon& s) { return polygon_support(s, direction.xy()); };
  const auto prism = [&](const Prism& s) {
    return polygon_support(s.base, {direction.x, direction.z}) + std::abs(direction.y) * s.half_height;
  };
  const auto half_space = [&](const HalfSpace& s) { return direction == s.normal ? s.offset : Aabb::endless; };
  return std::visit(Overloaded{ball, rod, polygon, prism, half_space}, collider);
}

Aabb aabb_of(const Collider& collider, const Pose& pose) {
  Aabb box;
  const auto ball = [&](const BallShape& s) { return box.include(pose.origin).grown(s.radius); };
  const auto rod = [&](const RodShape& s) {
    return Aabb::between(pose.to_world(s.from), pose.to_world(s.to)).grown(s.radius);
  };
  const auto polygon = [&](const ConvexPolygon& s) {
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
  const auto half_space = [](const HalfSpace& s) {
    Aabb behind = Aabb::everywhere();
    for (int axis = 0; axis < 3; ++axis) {
      if (s.normal[axis] > 0) behind.max[axis] = s.offset;
      if (s.normal[axis] < 0) behind.min[axis] = -s.offset;
    }
    return behind;
  };
  return std::visit(Overloaded{ball, rod, polygon, prism, half_space}, collider);
}

}  // namespace wobble::physics
