#pragma once

#include "kinds/tank/tank_spec.hpp"

namespace wobble {

/// A tank's gun at one time.
struct Gun {
  /// In the scene.
  Angle angle;
  /// The seconds since it last fired.
  double idle = Aabb::endless;
};

/// It follows `aim`, and swings over the top to be on each shot's angle in time. `tilt` is the tank's own angle.
Gun gun_at(const TankSpec& spec, double time, Angle tilt);

}  // namespace wobble
