#pragma once

#include "draw/space/space.hpp"
#include "kinds/solid/solid_spec.hpp"

namespace wobble {

/// `canvas` has the piece's own coordinates.
void draw_piece(const SolidSpec& spec, const SolidPiece& piece, double time, Canvas canvas);
void draw_piece(const SolidSpec& spec, const SolidPiece& piece, const BodyState& state, double time, Space& space);

}  // namespace wobble
