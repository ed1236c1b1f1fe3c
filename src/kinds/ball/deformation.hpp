#pragma once

#include "kinds/ball/ball_spec.hpp"

namespace wobble {

/// How a ball is drawn out of round: first flattened, then stretched, then shifted. Neither step changes its area, or
/// its volume in 3D.
struct Deformation {
  /// A hit this fast, or faster, squashes in full.
  static constexpr double full_hit_speed = 1000;

  static Deformation of(const BallSpec& spec, const BodyState& state, const Hit& hit, double radius, double time);

  Vec3 squash_axis{0, 1, 0};
  double thickness = 1;
  Vec3 stretch_axis{1, 0, 0};
  double elongation = 1;
  /// Keeps a flattened ball on the surface that it hit.
  Vec3 shift;

  /// Where a point goes that lies at `offset` from the round ball's centre, apart from the shift.
  Vec3 apply(Vec3 offset, int dimensions) const;
};

}  // namespace wobble
