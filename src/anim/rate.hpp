#pragma once

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "base/time.hpp"

namespace wobble {

/// So that the templates below take angles as they do vectors.
inline double length(Angle angle) { return std::abs(angle.degrees); }

/// Whether `value_at(time)` jumps in the tick that starts at `time`, as at a `step` key.
template <class ValueAt>
bool jumps_in_tick(const ValueAt& value_at, double time) {
  const auto change = [&](int ticks_later) {
    return length(value_at(time + (ticks_later + 1) * tick_seconds) - value_at(time + ticks_later * tick_seconds));
  };
  const double ahead = change(0);
  return ahead > 0.1 && ahead > 8 * std::max(change(-1), change(1));
}

/// The mean rate of change over that tick. A jump adds no speed, so it neither flings nor stretches anything.
template <class ValueAt>
auto rate_over_tick(const ValueAt& value_at, double time) {
  const double from = jumps_in_tick(value_at, time) ? time - tick_seconds : time;
  return (value_at(from + tick_seconds) - value_at(from)) * ticks_per_second;
}

}  // namespace wobble
