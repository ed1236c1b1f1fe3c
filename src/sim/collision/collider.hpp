// Shapes as the solver sees them: convex pieces around the centre of mass.
#pragma once

#include <variant>
#include <vector>

#include "base/aabb.hpp"
#include "sim/body.hpp"

namespace wobble::physics {

/// A rigid placement. In 2D, z stays the z axis.
struct Pose {
  Vec3 origin;
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};

  static Pose turned(Vec3 origin, Angle angle);
  static Pose turned(Vec3 origin, const Rotation& rotation);
  /// Turned by the state's `angle` if the world is `flat`, and otherwise by its `orientation`.
  static Pose of(const BodyState& state, bool flat);

  Vec3 vector_to_world(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  Vec3 vector_to_local(Vec3 v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  Vec3 to_world(Vec3 point) const { return origin + vector_to_world(point); }
  Vec3 to_local(Vec3 point) const { return vector_to_local(point - origin); }
};

/// A convex polygon, or a line of two corners, grown by `radius`. The corners run clockwise on screen.
struct ConvexPolygon {
  struct Side {
    /// Where it starts. It ends at the next side's corner.
    Vec2 corner;
    Vec2 normal;
    /// It lies against another piece of the same body, so nothing can leave through it.
    bool inner = false;
  };

  /// The corners must be distinct.
  static ConvexPolygon through(const std::vector<Vec2>& corners, double radius = 0);

  std::vector<Side> sides;
  double radius = 0;

  Vec2 end_of(std::size_t side) const { return sides[side + 1 < sides.size() ? side + 1 : 0].corner; }
};

/// An outline in the x-z plane, drawn out along y to either side.
struct Prism {
  ConvexPolygon base;
  double half_height = 0;
};

/// Everything behind the plane where dot(point, normal) = offset. Its normal is along an axis, and it never moves.
struct HalfSpace {
  Vec3 normal;
  double offset = 0;
};

using Collider = std::variant<BallShape, RodShape, ConvexPolygon, Prism, HalfSpace>;

struct Compound {
  std::vector<Collider> pieces;
  /// The centre of mass, in the shape's own coordinates.
  Vec3 centre;
  /// Its area in 2D.
  double volume = 0;
  /// The moment of inertia over the mass.
  double gyration = 0;
};

/// Throws InputError for a polygon that is too intricate.
Compound compound_of(const Shape& shape, int dimensions);

Aabb aabb_of(const Collider& piece, const Pose& pose);

/// The area, centroid and polar moment about the origin of a polygon that runs clockwise on screen, edge by edge.
struct Moments {
  double area = 0;
  /// The centroid times the area.
  Vec2 first;
  double second = 0;

  void add_edge(Vec2 from, Vec2 to) {
    const double twice = cross(from, to);
    area += twice / 2;
    first += (from + to) * (twice / 6);
    second += (dot(from, from) + dot(from, to) + dot(to, to)) * (twice / 12);
  }
};

/// A polygon of the same area that follows the outline's round corners.
std::vector<Vec2> polygon_of(const ConvexPolygon& outline);

}  // namespace wobble::physics
