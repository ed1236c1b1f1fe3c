#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/math.hpp"
#include "base/random.hpp"

namespace wobble {

/// Varies smoothly between -1 and 1 with a mean of 0, and takes a new turn about once in each `beat` of `time`. With a
/// `period` it repeats.
inline double smooth_noise(const Random& random, double time, double beat, std::optional<double> period = {}) {
  const auto octave = [&](const Random& knots, double per_beat, double shift) {
    const double count = period ? std::max(std::round(per_beat * *period / beat), 2.0) : 0;
    const double at = (period ? count * (time / *period) : per_beat * (time / beat)) + shift;
    const auto value = [&](double knot) {
      if (period) knot -= count * std::floor(knot / count);
      return knots.fork(static_cast<std::int64_t>(knot)).between(-1, 1);
    };
    return mix(value(std::floor(at)), value(std::floor(at) + 1), smoothstep(at - std::floor(at)));
  };
  return 0.75 * octave(random.fork(1), 1, 0) + 0.25 * octave(random.fork(2), 2.7, 0.4);
}

}  // namespace wobble
