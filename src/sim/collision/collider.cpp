#include "sim/collision/collider.hpp"

#include <cmath>
#include <span>

#include "base/overloaded.hpp"
#include "sim/collision/convex_decomposition.hpp"
#include "sim/collision/solids.hpp"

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
Polygons polygons_of(const PrismShape& s) { return {ConvexPolygon::through(s.corners)}; }

Polygons polygons_of(const DecomposedShape& s) {
  Polygons all;
  all.reserve(s.parts->polygons.size());
  for (const ConvexPolygon& polygon : s.parts->polygons) all.push_back(polygon.scaled(s.scale));
  return all;
}

/// Also gives each one's density.
Polygons polygons_of(const CompoundShape& s, std::vector<double>& densities) {
  Polygons all;
  for (const CompoundShape::Part& part : s.parts) {
    const Vec2 turn = direction(part.angle);
    for (ConvexPolygon& polygon : std::visit([](const auto& shape) { return polygons_of(shape); }, part.shape)) {
      for (ConvexPolygon::Side& side : polygon.sides)
        side = {part.position.xy() + rotated(side.corner, turn), rotated(side.normal, turn), side.inner};
      all.push_back(std::move(polygon));
      densities.push_back(part.density);
    }
  }
  return all;
}

/// Without `densities`, all are 1.
Compound flat_compound(Polygons polygons, Vec2 ballast, std::span<const double> densities = {}) {
  WOBBLE_ASSERT(!polygons.empty());
  // Summed about one of its corners, so that a shape far from its origin loses no digits.
  const Vec2 corner = polygons.front().sides.front().corner;
  Moments sum;
  double area = 0;
  double perimeter = 0;
  Aabb extent;
  for (const ConvexPolygon& polygon : polygons) {
    const std::vector<Vec2> outline = flattened(polygon);
    const double density = densities.empty() ? 1 : densities[&polygon - polygons.data()];
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 from = outline[i] - corner;
      const Vec2 to = outline[(i + 1) % outline.size()] - corner;
      sum.add_edge(from, to, density);
      area += cross(from, to) / 2;
    }
    perimeter += 2 * pi * polygon.radius;
    for (std::size_t i = 0; i < polygon.sides.size(); ++i)
      perimeter += polygon.sides[i].inner ? 0 : length(polygon.end_of(i) - polygon.sides[i].corner);
    extent.include(aabb_of(polygon, {}));
  }
  Compound compound{.centre = extent.centre(), .volume = area, .gyration = dot(extent.size(), extent.size()) / 12};
  if (area > 1e-9 && sum.area > 0) {
    compound.density = sum.area / area;
    const Vec2 centroid = sum.first / sum.area;
    compound.gyration = sum.second / sum.area - dot(centroid, centroid);
    compound.inner_radius = 2 * area / perimeter;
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

}  // namespace

Pose Pose::turned(Vec3 origin, Angle angle) {
  const Vec2 along = direction(angle);
  return {origin, to_vec3(along), to_vec3(perpendicular(along))};
}

Pose Pose::of(const BodyState& state, bool flat) {
  return flat ? turned(state.position, state.angle) : turned(state.position, state.orientation);
}

void Compound::set_gyration(const Mat3& tensor) {
  gyration = tensor.trace() / 3;
  anisotropy = nullptr;
  if (gyration <= 0) return;
  const Mat3 shape = tensor * (1 / gyration);
  const Mat3 excess = shape - Mat3::scaling(1);
  if ((excess * excess).trace() < 1e-20) return;
  // A needle has next to no inertia about its axis, which the solver's floats could not bear.
  const Mat3 inertia = shape + Mat3::scaling(1e-5);
  anisotropy = std::make_shared<Anisotropy>(Anisotropy{inertia, inertia.inverse()});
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
  if (dimensions == 3) return solid_compound(shape);
  const auto ball = [](const BallShape& s) -> Compound {
    const double r = s.radius;
    return {{s}, {}, pi * r * r, r * r / 2, r, r};
  };
  const auto half_space = [](const HalfSpace& s) { return Compound{{s}}; };
  const auto others = [&](const auto& s) { return flat_compound(polygons_of(s), ballast); };
  const auto compound = [&](const CompoundShape& s) {
    std::vector<double> densities;
    Polygons polygons = polygons_of(s, densities);
    return flat_compound(std::move(polygons), ballast, densities);
  };
  return std::visit(Overloaded{ball, half_space, compound, others}, shape);
}

void for_each_corner(const Collider& collider, FunctionRef<void(Vec3, double, std::initializer_list<Vec3>)> visit) {
  const auto round = [](const ConvexPolygon& outline, const auto& each) {
    Vec2 before = outline.sides.back().corner;
    for (std::size_t i = 0; i < outline.sides.size(); ++i)
      each(std::exchange(before, outline.sides[i].corner), outline.sides[i].corner, outline.end_of(i));
  };
  const auto ball = [&](const BallShape& s) { visit(Vec3{}, s.radius, {}); };
  const auto rod = [&](const RodShape& s) {
    visit(s.from, s.radius, {s.to});
    visit(s.to, s.radius, {s.from});
  };
  const auto outline = [&](const ConvexPolygon& s) {
    round(s,
          [&](Vec2 before, Vec2 at, Vec2 after) { visit(to_vec3(at), s.radius, {to_vec3(before), to_vec3(after)}); });
  };
  const auto prism = [&](const Prism& s) {
    const auto place = [&](Vec2 corner, double y) { return s.frame.to_world({corner.x, y, corner.y}); };
    round(s.base, [&](Vec2 before, Vec2 at, Vec2 after) {
      for (const double y : {-s.half_height, s.half_height})
        visit(place(at, y), 0, {place(before, y), place(after, y), place(at, -y)});
    });
  };
  const auto cuboid = [&](const Cuboid& s) {
    const auto place = [&](unsigned bits) {
      const auto side = [&](int axis) { return (bits >> axis & 1) != 0 ? s.half[axis] : -s.half[axis]; };
      return s.frame.to_world({side(0), side(1), side(2)});
    };
    const unsigned flat_axes = (s.half.x == 0 ? 1 : 0) | (s.half.y == 0 ? 2 : 0) | (s.half.z == 0 ? 4 : 0);
    for (unsigned i = 0; i < 8; ++i) {
      if ((i & flat_axes) == 0) visit(place(i), s.radius, {place(i ^ 1), place(i ^ 2), place(i ^ 4)});
    }
  };
  std::visit(Overloaded{ball, rod, outline, prism, cuboid, [](const HalfSpace&) {}}, collider);
}

double support(const Collider& collider, Vec3 direction) {
  const auto ball = [](const BallShape& s) { return s.radius; };
  const auto rod = [&](const RodShape& s) { return std::max(dot(s.from, direction), dot(s.to, direction)) + s.radius; };
  const auto polygon = [&](const ConvexPolygon& s) { return s.support(direction.xy()); };
  const auto prism = [&](const Prism& s) {
    const Vec3 own = s.frame.vector_to_local(direction);
    return dot(s.frame.origin, direction) + s.base.support({own.x, own.z}) + std::abs(own.y) * s.half_height;
  };
  const auto cuboid = [&](const Cuboid& s) {
    return dot(s.frame.origin, direction) + dot(absolute(s.frame.vector_to_local(direction)), s.half) + s.radius;
  };
  const auto half_space = [&](const HalfSpace& s) { return direction == s.normal ? s.offset : Aabb::endless; };
  return std::visit(Overloaded{ball, rod, polygon, prism, cuboid, half_space}, collider);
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
    const Pose frame = pose * s.frame;
    for (const ConvexPolygon::Side& side : s.base.sides) {
      for (const double y : {-s.half_height, s.half_height})
        box.include(frame.to_world({side.corner.x, y, side.corner.y}));
    }
    return box;
  };
  const auto cuboid = [&](const Cuboid& s) {
    const Pose frame = pose * s.frame;
    const Vec3 half = Mat3{absolute(frame.x), absolute(frame.y), absolute(frame.z)} * s.half;
    return Aabb{frame.origin - half, frame.origin + half}.grown(s.radius);
  };
  const auto half_space = [](const HalfSpace& s) {
    Aabb behind = Aabb::everywhere();
    for (int axis = 0; axis < 3; ++axis) {
      if (s.normal[axis] > 0) behind.max[axis] = s.offset;
      if (s.normal[axis] < 0) behind.min[axis] = -s.offset;
    }
    return behind;
  };
  return std::visit(Overloaded{ball, rod, polygon, prism, cuboid, half_space}, collider);
}

}  // namespace wobble::physics
