#pragma once

namespace wobble::physics {

/// Makes a penetration act as a heavily damped spring, whose stiffness follows the masses so that it is always stable.
///
/// Solving the spring implicitly for one substep h, at angular frequency w and damping ratio z, gives the change of
/// impulse
///     -mass_scale * mass * (speed + bias * separation / h) - (1 - mass_scale) * impulse
/// with bias = hw / (2z + hw) and mass_scale = k / (1 + k), where k = hw (2z + hw). See Erin Catto, "Solver2D" (2024).
struct Softness {
  constexpr Softness(double hw, double damping_ratio)
      : bias(hw / (2 * damping_ratio + hw)), mass_scale(1 - 1 / (1 + hw * (2 * damping_ratio + hw))) {}

  double bias;
  double mass_scale;
};

/// A solve and a relax pass answer a slow, collective motion as a spring with hw = sqrt(2) would. The soft spring must
/// be weaker than that, for only the difference damps a pile, and a stiffer one shakes it apart. This is 120 Hz at one
/// substep a tick.
inline constexpr double contact_stiffness = 1.25;
inline constexpr Softness contact_softness{contact_stiffness, 8};

/// Nothing that overlaps is pushed apart faster than this, in px/s.
inline constexpr double fastest_push = 200;

}  // namespace wobble::physics
