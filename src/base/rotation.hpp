#pragma once

#include "base/math.hpp"
#include "base/vec.hpp"

namespace wobble {

/// An orientation in 3D, as a unit quaternion. `a * b` applies `b` first.
struct Rotation {
  Vec3 v;
  double w = 1;

  /// A right-handed turn about the unit vector `axis`.
  static Rotation about(Vec3 axis, Angle angle) {
    const Vec2 half = direction(angle / 2);
    return {axis * half.y, half.x};
  }

  /// By the length of `radians`, about its direction.
  static Rotation by(Vec3 radians) {
    const double x = dot(radians, radians) / 4;
    if (x > 1e-3) return about(normalized(radians), Angle::from_radians(length(radians)));
    return {radians * (0.5 - x * (1.0 / 12 - x * (1.0 / 240 - x * (1.0 / 10'080)))),
            1 - x * (0.5 - x * (1.0 / 24 - x * (1.0 / 720)))};
  }

  /// The inverse of `by`, the shorter way round.
  Vec3 radians() const {
    const double sine = length(v);
    return sine == 0 ? v : v * (2 * angle_of({std::abs(w), sine}).radians() / (w < 0 ? -sine : sine));
  }

  constexpr Rotation inverse() const { return {-v, w}; }

  friend constexpr Vec3 operator*(const Rotation& q, Vec3 point) {
    return point + 2 * cross(q.v, cross(q.v, point) + q.w * point);
  }
  friend constexpr Rotation operator*(const Rotation& a, const Rotation& b) {
    return {a.w * b.v + b.w * a.v + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
  }
  friend constexpr bool operator==(const Rotation&, const Rotation&) = default;
};

inline Rotation renormalized(const Rotation& q) {
  const double size = std::sqrt(dot(q.v, q.v) + q.w * q.w);
  return {q.v / size, q.w / size};
}

/// Takes the shorter way. Its speed is even only between close orientations.
inline Rotation mix(const Rotation& a, const Rotation& b, double share) {
  const double side = dot(a.v, b.v) + a.w * b.w < 0 ? -1 : 1;
  return renormalized({mix(a.v, b.v * side, share), mix(a.w, b.w * side, share)});
}

}  // namespace wobble
