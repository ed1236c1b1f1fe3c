#pragma once

#include "base/math.hpp"
#include "base/time.hpp"

namespace wobble::physics {

/// Makes an overlap act as a heavily damped spring, whose stiffness follows the masses so that it is always stable.
///
/// Solving the spring implicitly for one tick h, at frequency w and damping ratio z, gives the change of impulse
///     -mass_scale * mass * (speed + rate * separation) - (1 - mass_scale) * impulse
/// with rate = w / (2z + hw) and mass_scale = k / (1 + k), where k = hw (2z + hw). See Erin Catto, "Solver2D" (2024).
struct Softness {
  /// Overlapping bodies part no faster than this, in px/s, and keep none of that speed.
  static constexpr double fastest_push = 200;

  constexpr Softness(double hertz, double damping_ratio) {
    const double w = 2 * pi * hertz;
    const double k = tick_seconds * w * (2 * damping_ratio + tick_seconds * w);
    rate = w / (2 * damping_ratio + tick_seconds * w);
    mass_scale = k / (1 + k);
  }

  double rate = 0;
  double mass_scale = 0;
};

/// A deep pile is pressed together by a fraction of a percent. Any stiffer or less damped, and it would ring for
/// seconds.
inline constexpr Softness contact_softness{165, 36};
/// Flat sides need more, or a slender tower would buckle under its own weight.
inline constexpr Softness side_softness{250, 60};

}  // namespace wobble::physics
