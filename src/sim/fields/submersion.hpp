#pragma once

#include "sim/collision/collider.hpp"

namespace wobble::physics {

/// The part of a body that is under water.
struct Submersion {
  /// Of the body's volume.
  double share = 0;
  /// From the body's centre of mass to this part's, which is the centre of buoyancy.
  Vec3 centre;
  /// Its inertia tensor about the body's centre, over the whole body's mass.
  Mat3 gyration;
};

/// `level` is the surface's y. Water lies at a greater y in 2D, and at a smaller one in 3D.
Submersion submersion_of(const Compound& shape, const Pose& pose, double level, bool flat);

}  // namespace wobble::physics
