// How bodies are drawn in a 3D scene.
#pragma once

#include "draw/space/space.hpp"
#include "kinds/common/object_spec.hpp"
#include "sim/body.hpp"

namespace wobble {

/// A picture of a gradient that spans the ball. Null for any other fill, and outside the studio.
std::shared_ptr<const Texture> gradient_on(const Ellipsoid& ball, const Fill& fill, double time, const Space& space);

/// If its fill is a picture, that covers each face.
void draw_solid_box(Space& space, const ObjectSpec& spec, const BodyState& state, const BoxShape& shape, double time);

void draw_solid_rod(Space& space, const ObjectSpec& spec, const BodyState& state, const RodShape& shape, double time);

void draw_solid_polygon(Space& space, const ObjectSpec& spec, const BodyState& state, const PolygonShape& shape,
                        double time);

}  // namespace wobble
