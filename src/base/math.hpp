// Trigonometry and exponentials from + - * / alone, because libm's last bits differ from one CPU to the next.
#pragma once

#include <algorithm>
#include <compare>
#include <numbers>

#include "base/vec.hpp"

namespace wobble {

inline constexpr double pi = std::numbers::pi;

/// An angle from +x towards +y. It is held in degrees, so that right angles are exact, and is never wrapped.
struct Angle {
  double degrees = 0;

  static constexpr Angle from_radians(double radians) { return {radians * (180 / pi)}; }
  static constexpr Angle from_turns(double turns) { return {turns * 360}; }
  constexpr double radians() const { return degrees * (pi / 180); }

  friend constexpr Angle operator+(Angle a, Angle b) { return {a.degrees + b.degrees}; }
  friend constexpr Angle operator-(Angle a, Angle b) { return {a.degrees - b.degrees}; }
  friend constexpr Angle operator-(Angle a) { return {-a.degrees}; }
  friend constexpr Angle operator*(Angle a, double k) { return {a.degrees * k}; }
  friend constexpr Angle operator/(Angle a, double k) { return {a.degrees / k}; }
  constexpr Angle& operator+=(Angle a) { return *this = *this + a; }
  friend constexpr auto operator<=>(Angle, Angle) = default;
};

/// The unit vector (cos, sin).
Vec2 direction(Angle angle);
inline double cos(Angle angle) { return direction(angle).x; }
inline double sin(Angle angle) { return direction(angle).y; }

/// The angle of `v`, above -180 degrees and up to 180; 0 for the zero vector.
Angle angle_of(Vec2 v);

/// The angle from 0 to 180 degrees with this cosine, which is first clamped to -1..1.
Angle arc_cosine(double cosine);

double exponential(double x);
/// The natural logarithm of a positive number.
double logarithm(double x);
/// `base` must not be negative.
double power(double base, double exponent);

constexpr double square(double x) { return x * x; }
constexpr double saturate(double x) { return x > 0 ? std::min(x, 1.0) : 0.0; }

/// Rises from 0 at x = 0 to 1 at x = 1, level at both ends.
constexpr double smoothstep(double x) {
  const double t = saturate(x);
  return t * t * (3 - 2 * t);
}

}  // namespace wobble
