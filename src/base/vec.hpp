#pragma once

#include <algorithm>
#include <cmath>

namespace wobble {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
  friend constexpr Vec2 operator*(Vec2 v, double k) { return {v.x * k, v.y * k}; }
  friend constexpr Vec2 operator*(double k, Vec2 v) { return v * k; }
  friend constexpr Vec2 operator/(Vec2 v, double k) { return {v.x / k, v.y / k}; }
  constexpr Vec2& operator+=(Vec2 v) { return *this = *this + v; }
  constexpr Vec2& operator-=(Vec2 v) { return *this = *this - v; }
  constexpr Vec2& operator*=(double k) { return *this = *this * k; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// A point or direction of the scene. A 2D scene keeps z at 0.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr Vec2 xy() const { return {x, y}; }
  constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }

  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
  friend constexpr Vec3 operator*(Vec3 v, double k) { return {v.x * k, v.y * k, v.z * k}; }
  friend constexpr Vec3 operator*(double k, Vec3 v) { return v * k; }
  friend constexpr Vec3 operator/(Vec3 v, double k) { return {v.x / k, v.y / k, v.z / k}; }
  constexpr Vec3& operator+=(Vec3 v) { return *this = *this + v; }
  constexpr Vec3& operator-=(Vec3 v) { return *this = *this - v; }
  constexpr Vec3& operator*=(double k) { return *this = *this * k; }
  friend constexpr bool operator==(Vec3, Vec3) = default;
};

constexpr Vec3 to_vec3(Vec2 v) { return {v.x, v.y, 0}; }

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

/// `v` turned a quarter from +x towards +y, which is clockwise on screen.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

/// `v` turned by the angle from +x to the unit vector `turn`.
constexpr Vec2 rotated(Vec2 v, Vec2 turn) { return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x}; }
constexpr Vec2 unrotated(Vec2 v, Vec2 turn) { return rotated(v, {turn.x, -turn.y}); }

inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline double length(Vec3 v) { return std::sqrt(dot(v, v)); }

/// `v` at unit length, or `fallback` if it has no direction.
template <class Vec>
Vec normalized(Vec v, Vec fallback = Vec{1}) {
  const double size = length(v);
  return size > 1e-150 ? v / size : fallback;
}

inline Vec3 absolute(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

/// Some unit vector that is square to the unit vector `v`. For one in the x-y plane it is in that plane too.
inline Vec3 square_to(Vec3 v) { return normalized(std::abs(v.z) < 0.8 ? Vec3{-v.y, v.x, 0} : Vec3{v.z, 0, -v.x}); }

template <class Vec>
Vec nearest_on_segment(Vec from, Vec to, Vec point) {
  const Vec along = to - from;
  const double extent = dot(along, along);
  return extent > 0 ? from + along * std::clamp(dot(point - from, along) / extent, 0.0, 1.0) : from;
}

inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
inline bool is_finite(Vec3 v) { return is_finite(v.xy()) && std::isfinite(v.z); }

/// The value `share` of the way from `a` to `b`. Unlike std::lerp, its rounding is the same in every library.
template <class T>
constexpr T mix(const T& a, const T& b, double share) {
  return share == 1 ? b : a + (b - a) * share;
}

}  // namespace wobble
