#include "kinds/chain/lap.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wobble::chain {
namespace {

double knots_in(double period, std::size_t members) {
  constexpr double most_points = 2e6;
  constexpr double fewest = 8;
  return std::max(std::round(std::min(period * ticks_per_second, most_points / static_cast<double>(members))), fewest);
}

}  // namespace

std::optional<double> Lap::period_of(const Route& route) {
  if (const auto* wander = route.as<WanderRoute>()) return wander->plan().period;
  if (const auto* path = route.as<PathRoute>(); path != nullptr && path->repeat != Repeat::hold) {
    if (path->repeat == Repeat::mirror) return 2 * std::abs(path->period);
    if (path->curve.closed()) return std::abs(path->period);
  }
  const auto* circle = route.as<CircleRoute>();
  if (circle != nullptr && circle->centre.constant() && circle->radius.constant()) return std::abs(circle->period);
  return {};
}

Lap::Lap(double period, std::size_t members)
    : period_(std::max(period, tick_seconds)),
      overlap_(std::min(period_ / 2, 4.0)),
      step_(period_ / knots_in(period_, members)) {}

void Lap::record(double time, std::vector<Vec2> heads) {
  if (latest_.empty()) latest_ = heads;
  const auto due = [&] { return step_ * static_cast<double>(knots_.size()); };
  // The curve through the last stretch needs two knots beyond it.
  while (has_reached(time, due()) && due() < closed_at() + 3 * step_) {
    const double back = saturate((time - due()) * ticks_per_second);
    std::vector<Vec2>& knot = knots_.emplace_back(heads);
    for (std::size_t i = 0; i < knot.size(); ++i) knot[i] = mix(heads[i], latest_[i], back);
  }
  latest_ = std::move(heads);
}

double Lap::pull(double time) const {
  const auto left = [&](double when) { return 1 - smoothstep(saturate((when - period_) / overlap_)); };
  return left(time) > 0 ? 1 - left(time) / left(time - tick_seconds) : 1;
}

Lap::Pass Lap::pass(std::size_t member, double time) const {
  const double then = time < closed_at() ? time - period_ : overlap_ + std::fmod(time - overlap_, period_);
  const double whole = std::floor(then / step_);
  const auto knot = [&](double offset) {
    const double index = std::clamp(whole + offset, 0.0, static_cast<double>(knots_.size() - 1));
    return knots_[static_cast<std::size_t>(index)][member];
  };
  // A Catmull-Rom spline.
  const Vec2 chord = knot(1) - knot(0);
  const Vec2 leaving = (knot(1) - knot(-1)) / 2;
  const Vec2 arriving = (knot(2) - knot(0)) / 2;
  const Vec2 second = 3 * chord - 2 * leaving - arriving;
  const Vec2 third = leaving + arriving - 2 * chord;
  const double u = then / step_ - whole;
  return {knot(0) + (leaving + (second + third * u) * u) * u, (leaving + (2 * second + 3 * third * u) * u) / step_};
}

}  // namespace wobble::chain
