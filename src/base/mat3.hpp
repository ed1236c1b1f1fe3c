#pragma once

#include "base/vec.hpp"

namespace wobble {

/// A 3x3 matrix, by its columns.
struct Mat3 {
  Vec3 x;
  Vec3 y;
  Vec3 z;

  static constexpr Mat3 diagonal(Vec3 d) { return {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }
  static constexpr Mat3 scaling(double k) { return diagonal({k, k, k}); }
  /// a bᵀ
  static constexpr Mat3 outer(Vec3 a, Vec3 b) { return {a * b.x, a * b.y, a * b.z}; }

  constexpr double trace() const { return x.x + y.y + z.z; }
  constexpr Mat3 transposed() const { return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}; }
  constexpr Mat3 inverse() const {
    return Mat3{cross(y, z), cross(z, x), cross(x, y)}.transposed() * (1 / dot(x, cross(y, z)));
  }

  friend constexpr Vec3 operator*(const Mat3& m, Vec3 v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
  friend constexpr Mat3 operator*(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }
  friend constexpr Mat3 operator*(const Mat3& m, double k) { return {m.x * k, m.y * k, m.z * k}; }
  friend constexpr Mat3 operator+(const Mat3& a, const Mat3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Mat3 operator-(const Mat3& a, const Mat3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  constexpr Mat3& operator+=(const Mat3& m) { return *this = *this + m; }
  friend constexpr bool operator==(const Mat3&, const Mat3&) = default;
};

}  // namespace wobble
