// How a clip's frames sample the simulation, as a scene writes it. Their times are clip time.
#pragma once

#include <optional>

#include "anim/time_scale.hpp"
#include "base/math.hpp"
#include "schema/fields.hpp"

namespace wobble {

struct MotionBlurSpec {
  static constexpr int max_samples = 256;

  Animated<Angle> shutter{Angle{180}};
  int samples = 8;
};

Type<std::optional<MotionBlurSpec>> motion_blur_type();
Type<TimeScale> time_scale_type();

}  // namespace wobble
