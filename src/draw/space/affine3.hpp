#pragma once

#include "base/rotation.hpp"
#include "base/vec.hpp"

namespace wobble {

/// A 3D transform, given by where it puts the axes and the origin. `a * b` applies `b` first.
struct Affine3 {
  Vec3 x_axis{1, 0, 0};
  Vec3 y_axis{0, 1, 0};
  Vec3 z_axis{0, 0, 1};
  Vec3 origin{0, 0, 0};

  static constexpr Affine3 translation(Vec3 by) { return {.origin = by}; }
  static constexpr Affine3 scaling(Vec3 by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }
  static constexpr Affine3 scaling(double factor) { return scaling({factor, factor, factor}); }
  static constexpr Affine3 rotation(const Rotation& turn) {
    return {turn * Vec3{1, 0, 0}, turn * Vec3{0, 1, 0}, turn * Vec3{0, 0, 1}};
  }

  constexpr Vec3 map_vector(Vec3 v) const { return x_axis * v.x + y_axis * v.y + z_axis * v.z; }
  constexpr double determinant() const { return dot(x_axis, cross(y_axis, z_axis)); }
  /// How one coordinate of the result grows with the point that is given.
  constexpr Vec3 row(int axis) const { return {x_axis[axis], y_axis[axis], z_axis[axis]}; }
  /// Without the translation.
  constexpr Affine3 transposed() const { return {row(0), row(1), row(2)}; }

  /// Not finite if the determinant is 0.
  constexpr Affine3 inverse() const {
    const double k = 1 / determinant();
    Affine3 undo =
        Affine3{cross(y_axis, z_axis) * k, cross(z_axis, x_axis) * k, cross(x_axis, y_axis) * k}.transposed();
    undo.origin = -undo.map_vector(origin);
    return undo;
  }

  friend constexpr Vec3 operator*(const Affine3& m, Vec3 point) { return m.map_vector(point) + m.origin; }
  friend constexpr Affine3 operator*(const Affine3& a, const Affine3& b) {
    return {a.map_vector(b.x_axis), a.map_vector(b.y_axis), a.map_vector(b.z_axis), a * b.origin};
  }
};

}  // namespace wobble
