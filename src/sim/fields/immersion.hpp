#pragma once

#include "sim/body.hpp"

namespace wobble::physics {

/// What liquid does to a body, until its next step.
struct Immersion {
  BodyId body{};
  Vec3 force;
  Vec3 torque;
  double added_mass = 0;
  /// A further force of `resistance` times the velocity by which the body lags behind `flow`.
  Vec3 flow;
  double resistance = 0;
};

}  // namespace wobble::physics
