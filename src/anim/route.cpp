#include "anim/route.hpp"

#include "anim/rate.hpp"

namespace wobble {

Vec3 PathRoute::at(double time) const {
  const double laps = time / std::abs(period) + phase;
  // Two laps are a whole cycle of any repeat, and bring a negative phase into range.
  const double share = repeated_time(repeat == Repeat::hold ? laps : laps - 2 * std::floor(laps / 2), 0, 1, repeat);
  return curve.at_distance((period > 0 ? share : 1 - share) * curve.length());
}

Vec3 CircleRoute::at(double time) const {
  const Vec2 out = direction(Angle::from_turns(time / period + phase)) * radius.at(time);
  return centre.at(time) + (level ? Vec3{out.x, 0, out.y} : to_vec3(out));
}

Vec3 Route::velocity_at(double time) const {
  if (constant()) return {};
  return rate_over_tick([&](double t) { return at(t); }, time);
}

}  // namespace wobble
