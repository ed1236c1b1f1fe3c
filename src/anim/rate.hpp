#pragma once

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "base/time.hpp"

namespace wobble {

inline double length(Angle angle) { return std::abs(angle.degrees); }

/// The mean rate of change of `value_at(time)` over the tick that starts at `time`. A jump, such as a `step` key,
/// adds no speed, so it neither flings nor stretches anything.
template <class ValueAt>
auto rate_over_tick(const ValueAt& value_at, double time) {
  const auto change = [&](int ticks_later) {
    return value_at(time + (ticks_later + 1) * tick_seconds) - value_at(time + ticks_later * tick_seconds);
  };
  const auto ahead = change(0);
  const bool jumps = length(ahead) > 0.1 && length(ahead) > 8 * std::max(length(change(-1)), length(change(1)));
  return (jumps ? change(-1) : ahead) * ticks_per_second;
}

}  // namespace wobble
