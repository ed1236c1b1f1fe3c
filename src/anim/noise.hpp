#pragma once

#include <cmath>

#include "base/math.hpp"
#include "base/random.hpp"

namespace wobble {

/// Varies smoothly between -1 and 1 with a mean of 0, and takes a new turn about once for each unit of `x`.
inline double smooth_noise(const Random& random, double x) {
  const auto octave = [](const Random& knots, double at) {
    const auto knot = static_cast<std::int64_t>(std::floor(at));
    const double from = knots.fork(knot).between(-1, 1);
    return mix(from, knots.fork(knot + 1).between(-1, 1), smoothstep(at - std::floor(at)));
  };
  return 0.75 * octave(random.fork(1), x) + 0.25 * octave(random.fork(2), 2.7 * x + 0.4);
}

}  // namespace wobble
