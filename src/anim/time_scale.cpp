#include "anim/time_scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/math.hpp"

namespace wobble {
namespace {

/// Seconds, some thirty years. Nothing is simulated or shown for as long.
constexpr double for_ever = 1e9;

/// Rounds to a ten-millionth of a tick, so that a time that is meant to fall on a tick does.
Rational exact(double seconds) {
  constexpr std::int64_t steps = std::int64_t{ticks_per_second} * 10'000'000;
  return {std::llround(std::clamp(seconds, -for_ever, for_ever) * steps), steps};
}

}  // namespace

TimeScale::TimeScale(const Animated<double>& rate) : first_rate_(std::max(rate.at(0), 0.0)), repeat_(rate.repeat()) {
  if (rate.constant()) {
    // The shortest decimal that gives this double is the one that was written.
    constant_ = Rational::parse(fmt::format("{}", first_rate_));
    return;
  }
  constant_.reset();
  const auto& keys = rate.keys();
  knots_.push_back({.time = keys.front().time, .rate_before = keys.front().value});
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].time > keys[i - 1].time) add_knots(keys[i - 1], keys[i]);
  }
  knots_.back().rate_after = keys.back().value;
  integral_at_zero_ = integral(0);
}

void TimeScale::add_knots(const Animated<double>::Key& from, const Animated<double>::Key& to) {
  const bool steps = to.ease.curve == Easing::Curve::step;
  const int pieces = steps || to.ease.curve == Easing::Curve::linear ? 1 : 64;
  const auto rate = [&](double place) {
    return steps ? from.value : std::max(mix(from.value, to.value, to.ease(place / pieces)), 0.0);
  };
  for (int piece = 0; piece < pieces; ++piece) {
    // Gauss's two points, which are exact for the cubic easings.
    constexpr double offset = std::numbers::inv_sqrt3 / 2;
    const double mean = (rate(piece + 0.5 - offset) + rate(piece + 0.5 + offset)) / 2;
    // With slopes of at most three times its mean, a cubic never falls (Fritsch and Carlson).
    const auto slope = [&](double place) { return std::min(rate(place), 3 * mean); };
    Knot& last = knots_.back();
    last.rate_after = slope(piece);
    const double time = piece + 1 == pieces ? to.time : mix(from.time, to.time, (piece + 1.0) / pieces);
    knots_.push_back({time, last.total + mean * (time - last.time), slope(piece + 1)});
  }
}

double TimeScale::integral_among_keys(double time) const {
  const auto next = std::ranges::upper_bound(knots_, time, {}, &Knot::time);
  if (next == knots_.begin()) return (time - next->time) * next->rate_before;
  const Knot& last = *(next - 1);
  const double since = time - last.time;
  if (next == knots_.end()) return last.total + since * last.rate_after;
  const double share = since / (next->time - last.time);
  return last.total + (next->total - last.total) * smoothstep(share) +
         since * (1 - share) * (last.rate_after * (1 - share) - next->rate_before * share);
}

double TimeScale::integral(double time) const {
  const double first = knots_.front().time;
  const Knot& last = knots_.back();
  const double span = last.time - first;
  if (repeat_ == Repeat::hold || span < time_slack || time <= first) return integral_among_keys(time);
  const double laps = std::floor((time - first) / span);
  const double into_lap = time - first - laps * span;
  const bool backwards = repeat_ == Repeat::mirror && std::fmod(laps, 2) == 1;
  return laps * last.total +
         (backwards ? last.total - integral_among_keys(last.time - into_lap) : integral_among_keys(first + into_lap));
}

Rational TimeScale::elapsed(Rational clip_time) const {
  if (clip_time < 0) return exact(clip_time.to_double() * lead_in_rate());
  return constant_ ? clip_time * *constant_ : exact(integral(clip_time.to_double()) - integral_at_zero_);
}

double TimeScale::reaches(double elapsed) const {
  if (elapsed <= 0) return elapsed / lead_in_rate();
  if (constant_ && first_rate_ > 0) return std::min(elapsed / first_rate_, for_ever);
  if (constant_) return elapsed <= time_slack ? 0 : for_ever;

  const auto first_time_at = [&](double amount) {
    const auto is_past = [&](double time) { return integral(time) - integral_at_zero_ >= amount; };
    double early = 0;
    double late = 1;
    for (; late < for_ever && !is_past(late); late *= 2) early = late;
    for (int i = 0; i < 52; ++i) {
      const double middle = (early + late) / 2;
      (is_past(middle) ? late : early) = middle;
    }
    return late;
  };
  // What happens just as time stops must not be put off to when it goes on by a rounding error.
  const double nearly = first_time_at(elapsed - time_slack);
  const double fully = first_time_at(elapsed);
  return fully - nearly < tick_seconds ? fully : nearly;
}

}  // namespace wobble
