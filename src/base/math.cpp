#include "base/math.hpp"

#include <cmath>
#include <limits>

namespace wobble {
namespace {

// The Taylor series below are nested, as in sin x = x (1 - x²/(2·3) (1 - x²/(4·5) (...))), and long enough to be right
// to the last place or two over the reduced range of their argument.

/// For |x| <= pi/4.
Vec2 small_direction(double x) {
  double cosine = 1;
  double sine = 1;
#pragma GCC unroll 8
  for (int n = 16; n > 0; n -= 2) {
    cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
    sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
  }
  return {cosine, x * sine};
}

/// x (1 + q/3 + q²/5 + ...): atan x for q = -x² and atanh x for q = x², where |x| < 0.2.
double odd_series(double x, double q) {
  double sum = 0;
#pragma GCC unroll 12
  for (int n = 23; n > 0; n -= 2) sum = 1.0 / n + q * sum;
  return x * sum;
}

/// For 0 <= slope <= 1.
Angle arc_tangent(double slope) {
  if (slope == 1) return {45};
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  return Angle::from_radians(4 * odd_series(slope, -slope * slope));
}

}  // namespace

Vec2 direction(Angle angle) {
  if (angle.degrees == 0) return {1, angle.degrees};
  if (!std::isfinite(angle.degrees)) return {1, 0};
  const double within_turn = std::abs(angle.degrees) < 1e9 ? angle.degrees : std::fmod(angle.degrees, 360);
  const double quarters = std::floor(within_turn / 90 + 0.5);
  const Vec2 v = small_direction(Angle{within_turn - 90 * quarters}.radians());
  switch (static_cast<int>(quarters) & 3) {
    case 0:
      return v;
    case 1:
      return {0 - v.y, v.x};
    case 2:
      return {-v.x, 0 - v.y};
    default:
      return {v.y, -v.x};
  }
}

Angle angle_of(Vec2 v) {
  const double across = std::abs(v.x);
  const double down = std::abs(v.y);
  if (across == 0 && down == 0) return {};
  Angle angle = down <= across ? arc_tangent(down / across) : Angle{90} - arc_tangent(across / down);
  if (v.x < 0) angle = Angle{180} - angle;
  return v.y < 0 ? -angle : angle;
}

Angle arc_cosine(double cosine) {
  const double x = std::clamp(cosine, -1.0, 1.0);
  return angle_of({x, std::sqrt((1 - x) * (1 + x))});
}

double exponential(double x) {
  if (std::isnan(x)) return x;
  if (x < -700) return 0;
  if (x > 709) return std::numeric_limits<double>::infinity();
  // ln 2 in two parts, the first so short that its multiples are exact.
  constexpr double ln2_high = 0x1.62e42feep-1;
  constexpr double ln2_low = 0x1.a39ef35793c76p-33;
  const double doublings = std::floor(x * std::numbers::log2e + 0.5);
  const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
  double sum = 1;
#pragma GCC unroll 14
  for (int n = 14; n > 0; --n) sum = 1 + sum * (rest * (1.0 / n));
  return std::ldexp(sum, static_cast<int>(doublings));
}

double logarithm(double x) {
  int doublings = 0;
  double mantissa = std::frexp(x, &doublings);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --doublings;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return doublings * std::numbers::ln2 + 2 * odd_series(ratio, ratio * ratio);
}

double power(double base, double exponent) {
  if (exponent == 0) return 1;
  return base == 0 ? 0 : exponential(exponent * logarithm(base));
}

}  // namespace wobble
