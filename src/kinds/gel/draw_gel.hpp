#pragma once

#include "kinds/gel/gel_spec.hpp"

namespace wobble {

void draw_flat_gel(const GelSpec& spec, const GelPart& part, const GelState& state, double time, Canvas canvas);
void draw_solid_gel(const GelSpec& spec, const GelPart& part, const GelState& state, double time, Space& space);

}  // namespace wobble
