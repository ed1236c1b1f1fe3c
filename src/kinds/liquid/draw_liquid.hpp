#pragma once

#include "kinds/common/actor.hpp"
#include "kinds/liquid/liquid_spec.hpp"

namespace wobble {

void draw_liquid(const LiquidSpec& spec, const LiquidState& state, const FrameContext& frame, Canvas canvas);

}  // namespace wobble
