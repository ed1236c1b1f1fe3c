// How bodies are drawn in a 3D scene.
#pragma once

#include "draw/space/space.hpp"
#include "kinds/common/object_spec.hpp"
#include "sim/body.hpp"

namespace wobble {

/// The picture that a fill shows, or null.
std::shared_ptr<const Texture> picture_in(const Fill& fill);

/// A picture as its fill covers each face.
void draw_solid_box(Space& space, const ObjectSpec& spec, const BodyState& state, const BoxShape& shape, double time);

void draw_solid_rod(Space& space, const ObjectSpec& spec, const BodyState& state, const RodShape& shape, double time);

}  // namespace wobble
