#include "anim/easing.hpp"

#include "base/math.hpp"

namespace wobble {
namespace {

double cube(double x) { return x * x * x; }

/// Passes the target by a tenth and comes back.
double back(double time) {
  constexpr double pull = 1.70158;
  return 1 + (pull + 1) * cube(time - 1) + pull * square(time - 1);
}

/// A fall onto the target and three rebounds, each half as fast as the one before.
double bounce(double time) {
  constexpr double total = 1 + 1 + 0.5 + 0.25;  // in units of the first fall's time
  double since_peak = time * total;
  double half_flight = 1;
  while (since_peak > half_flight && half_flight > 0.2) {
    since_peak -= half_flight * 1.5;
    half_flight /= 2;
  }
  return 1 - (square(half_flight) - square(since_peak));
}

/// Swings about the target like a released spring, and is exactly on it at the end.
double elastic(double time) { return 1 - exponential(-7 * time) * cos(Angle::from_turns(3.25 * time)); }

double bezier(Vec2 first, Vec2 second, double time) {
  const auto at = [&](double u) {
    return first * (3 * u * square(1 - u)) + second * (3 * square(u) * (1 - u)) + Vec2{1, 1} * cube(u);
  };
  // x never falls along the curve, so bisection finds it even where the slope vanishes.
  double low = 0;
  double high = 1;
  for (int i = 0; i < 48; ++i) {
    const double middle = (low + high) / 2;
    (at(middle).x < time ? low : high) = middle;
  }
  return at(high).y;
}

}  // namespace

double Easing::operator()(double time) const {
  if (time <= 0) return 0;
  if (time >= 1) return 1;
  switch (curve) {
    case Curve::linear:
      return time;
    case Curve::step:
      return 0;
    case Curve::in:
      return cube(time);
    case Curve::out:
      return 1 - cube(1 - time);
    case Curve::in_out:
      return time < 0.5 ? 4 * cube(time) : 1 - 4 * cube(1 - time);
    case Curve::back:
      return back(time);
    case Curve::bounce:
      return bounce(time);
    case Curve::elastic:
      return elastic(time);
    case Curve::bezier:
      return bezier(first_handle, second_handle, time);
  }
  return time;
}

}  // namespace wobble
