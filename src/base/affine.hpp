#pragma once

#include "base/math.hpp"
#include "base/vec.hpp"

namespace wobble {

/// A 2D transform, given by where it puts the axes and the origin. `a * b` applies `b` first.
struct Affine {
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};
  Vec2 origin{0, 0};

  static constexpr Affine translation(Vec2 by) { return {.origin = by}; }
  static constexpr Affine scaling(double x, double y) { return {{x, 0}, {0, y}}; }
  static constexpr Affine scaling(double factor) { return scaling(factor, factor); }
  /// Turns +x onto the unit vector `towards`.
  static constexpr Affine rotation(Vec2 towards) { return {towards, perpendicular(towards)}; }
  static Affine rotation(Angle angle) { return rotation(direction(angle)); }

  constexpr Vec2 map_vector(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
  constexpr double determinant() const { return cross(x_axis, y_axis); }

  /// Not finite if the determinant is 0.
  constexpr Affine inverse() const {
    const double k = 1 / determinant();
    const Affine linear{{y_axis.y * k, -x_axis.y * k}, {-y_axis.x * k, x_axis.x * k}};
    return {linear.x_axis, linear.y_axis, -linear.map_vector(origin)};
  }

  friend constexpr Vec2 operator*(const Affine& m, Vec2 point) { return m.map_vector(point) + m.origin; }
  friend constexpr Affine operator*(const Affine& a, const Affine& b) {
    return {a.map_vector(b.x_axis), a.map_vector(b.y_axis), a * b.origin};
  }
  friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

}  // namespace wobble
