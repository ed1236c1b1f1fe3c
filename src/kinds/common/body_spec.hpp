#pragma once

#include "kinds/common/object_spec.hpp"
#include "sim/body.hpp"

namespace wobble {

enum class Motion { dynamic, fixed, none };

struct BodySpec : ObjectSpec {
  Motion motion = Motion::fixed;
  Vec3 velocity;
  /// Per second.
  Angle angular_velocity;
  /// What `angle` turns about, in 3D; of unit length.
  Vec3 axis{0, 1, 0};
  double density = 1;
  std::optional<double> mass;
  double bounce = 0;
  double friction = 0.4;

  /// Sets a state's turn and spin from a clockwise angle and rate.
  void turn(BodyState& state, int dimensions, Angle to, Angle rate) const;
};

Fields<BodySpec> body_fields();

}  // namespace wobble
