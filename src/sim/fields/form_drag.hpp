// The pressure of a flow on a surface: its density, times the relative speed, times the part of that velocity which is
// along the normal. Half of it is pressure in front and half is suction behind, so nothing needs to know what is in the
// lee of what.
#pragma once

#include "sim/dynamics/bodies.hpp"
#include "sim/fields/zone.hpp"

namespace wobble::physics {

/// What a zone's air or water does to a body, at its present twist.
struct FormDrag {
  Vec3 force;
  Vec3 torque;
  /// Bounds on how those two fall with the velocity and the spin, with which a step is made implicit.
  double resistance = 0;
  double spin_resistance = 0;

  void add(const Wind& wind, const Compound& shape, const Pose& pose, const Twist& twist, bool flat);
  /// `level` is the y of the water's surface, and `share` is how much of the body is under it.
  void add(const Zone::Water& water, double level, double share, const Compound& shape, const Pose& pose,
           const Twist& twist, bool flat);
};

}  // namespace wobble::physics
