#pragma once

#include "kinds/ball/ball_spec.hpp"

namespace wobble {

/// Draws one ball of a 2D scene, with `fill` in place of the spec's.
void draw_ball(Canvas canvas, const BallSpec& spec, const Fill& fill, const BodyState& state, const Hit& hit,
               double radius, double time);

/// The same for a 3D scene.
void draw_solid_ball(Space& space, const BallSpec& spec, const Fill& fill, const BodyState& state, const Hit& hit,
                     double radius, double time);

}  // namespace wobble
