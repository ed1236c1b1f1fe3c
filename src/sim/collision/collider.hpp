// Shapes as collision detection sees them: convex colliders around the centre of mass.
#pragma once

#include <array>
#include <memory>
#include <variant>
#include <vector>

#include "base/aabb.hpp"
#include "base/function_ref.hpp"
#include "base/mat3.hpp"
#include "sim/body.hpp"

namespace wobble::physics {

/// A rigid placement. In 2D, z stays the z axis.
struct Pose {
  Vec3 origin;
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};

  static Pose turned(Vec3 origin, Angle angle);
  static Pose turned(Vec3 origin, const Rotation& rotation) {
    const auto [x, y, z] = rotation.v;
    const double w = rotation.w;
    return {origin,
            {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
            {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
            {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}};
  }
  /// With this unit vector as its z.
  static Pose facing(Vec3 origin, Vec3 z) {
    const Vec3 x = square_to(z);
    return {origin, x, cross(z, x), z};
  }
  /// Turned by the state's `angle` if the world is `flat`, and otherwise by its `orientation`.
  static Pose of(const BodyState& state, bool flat);

  Vec3 vector_to_world(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  Vec3 vector_to_local(Vec3 v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  Vec3 to_world(Vec3 point) const { return origin + vector_to_world(point); }
  Vec3 to_local(Vec3 point) const { return vector_to_local(point - origin); }
  /// A pose that is given in this one.
  Pose operator*(const Pose& inner) const {
    return {to_world(inner.origin), vector_to_world(inner.x), vector_to_world(inner.y), vector_to_world(inner.z)};
  }
  Mat3 tensor_to_local(const Mat3& tensor) const { return Mat3{x, y, z}.transposed() * tensor * Mat3{x, y, z}; }
  Mat3 tensor_to_world(const Mat3& tensor) const { return Mat3{x, y, z} * tensor * Mat3{x, y, z}.transposed(); }

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// A convex polygon, or a segment of two corners, grown by `radius`. The corners run clockwise on screen.
struct ConvexPolygon {
  struct Side {
    /// Where it starts. It ends at the next side's corner.
    Vec2 corner;
    Vec2 normal;
    /// It lies against another collider of the same body, so nothing can leave through it.
    bool inner = false;

    friend bool operator==(const Side&, const Side&) = default;
  };

  /// The corners must be distinct, unless there are two.
  static ConvexPolygon through(const std::vector<Vec2>& corners, double radius = 0);

  std::vector<Side> sides;
  double radius = 0;
  bool has_inner_side = false;

  ConvexPolygon scaled(double by) const {
    ConvexPolygon result = *this;
    for (Side& side : result.sides) side.corner *= by;
    result.radius *= by;
    return result;
  }
  Vec2 end_of(std::size_t side) const { return sides[side + 1 < sides.size() ? side + 1 : 0].corner; }
  /// How far it reaches along a vector, which must have unit length if it has a radius.
  double support(Vec2 direction) const {
    double farthest = -Aabb::endless;
    for (const Side& side : sides) farthest = std::max(farthest, dot(side.corner, direction));
    return farthest + radius;
  }

  friend bool operator==(const ConvexPolygon&, const ConvexPolygon&) = default;
};

/// A convex polygon in the x-z plane of its frame, extruded along y to either side.
struct Prism {
  ConvexPolygon base;
  double half_height = 0;
  Pose frame;

  /// With its base in the x-y plane.
  static Prism upright(ConvexPolygon base, double depth) {
    return {std::move(base), depth / 2, {.y = {0, 0, -1}, .z = {0, 1, 0}}};
  }

  friend bool operator==(const Prism&, const Prism&) = default;
};

/// In 3D: a box round the origin of its frame, grown by `radius`. Its sides may have no length.
struct Cuboid {
  Pose frame;
  Vec3 half;
  double radius = 0;

  static Cuboid of(const BoxShape& box) {
    const double radius = std::min({box.corner_radius, box.size.x / 2, box.size.y / 2, box.size.z / 2});
    return {.half = box.size / 2 - Vec3{radius, radius, radius}, .radius = radius};
  }
  static Cuboid of(const RodShape& rod) {
    return {Pose::facing((rod.from + rod.to) / 2, normalized(rod.to - rod.from)),
            {0, 0, length(rod.to - rod.from) / 2},
            rod.radius};
  }

  friend bool operator==(const Cuboid&, const Cuboid&) = default;
};

using Collider = std::variant<BallShape, RodShape, ConvexPolygon, Prism, Cuboid, HalfSpace>;

/// Calls `visit(corner, radius, neighbours)` for each corner of a collider without its rounding, in its own
/// coordinates.
void for_each_corner(const Collider& collider, FunctionRef<void(Vec3, double, std::initializer_list<Vec3>)> visit);

/// A collider where it is in the world.
struct PlacedCollider {
  const Collider& collider;
  const Pose& pose;
};

/// A closed surface, on which cross(b - a, c - a) points out.
struct TriangleMesh {
  std::vector<Vec3> vertices;
  /// By vertex, for a cuboid.
  std::vector<Vec3> normals;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// A shape's colliders and mass properties.
struct Compound {
  std::vector<Collider> colliders;
  /// The centre of mass, in the shape's own coordinates.
  Vec3 centre;
  /// Its area in 2D.
  double volume = 0;
  /// The moment of inertia over the mass. In 3D it is the mean of the principal ones.
  double gyration = 0;
  /// From the centre of mass to its farthest point.
  double bounding_radius = 0;
  /// Half of its thickness where it is thin: the radius of a ball, or about half the shorter side of a box.
  double inner_radius = 0;

  /// The inertia tensor over its mean, in the shape's own axes. It is null if that is the same about every axis.
  struct Anisotropy {
    Mat3 inertia;
    Mat3 inverse;
  };
  std::shared_ptr<const Anisotropy> anisotropy;

  /// The mean density of its parts, over the body's.
  double density = 1;

  /// What displaces water, if the colliders are only its skin.
  std::shared_ptr<const TriangleMesh> hull;

  /// From the inertia tensor over the mass.
  void set_gyration(const Mat3& tensor);
  bool is_ball() const { return colliders.size() == 1 && std::holds_alternative<BallShape>(colliders.front()); }
};

/// `ballast` moves the centre of mass of a 2D shape that is no ball. Throws InputError for a polygon that is too
/// intricate.
Compound compound_of(const Shape& shape, int dimensions, Vec2 ballast = {});

/// The support function: how far the collider reaches along a unit vector, in its own coordinates.
double support(const Collider& collider, Vec3 direction);
/// The same in the world.
inline double support(const PlacedCollider& placed, Vec3 direction) {
  return dot(placed.pose.origin, direction) + support(placed.collider, placed.pose.vector_to_local(direction));
}

Aabb aabb_of(const Collider& collider, const Pose& pose);

/// The area, centroid and polar moment about the origin of a polygon that runs clockwise on screen, edge by edge.
struct Moments {
  double area = 0;
  /// The centroid times the area.
  Vec2 first;
  double second = 0;

  void add_edge(Vec2 from, Vec2 to, double density = 1) {
    const double twice = cross(from, to) * density;
    area += twice / 2;
    first += (from + to) * (twice / 6);
    second += (dot(from, from) + dot(from, to) + dot(to, to)) * (twice / 12);
  }
};

/// Corners that follow the polygon's round ones, and enclose the same area.
std::vector<Vec2> flattened(const ConvexPolygon& polygon);

}  // namespace wobble::physics
