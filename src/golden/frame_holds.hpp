// GIF, APNG and WebP may store a run of equal frames as one picture with a longer delay. They name no frame rate, so
// how many frames a picture stands for follows from the delays and from what the clip is compared with.
#pragma once

#include <array>
#include <vector>

#include "encode/video_module.hpp"

namespace wobble {

/// The frames that each picture of a side stands for; empty for one each.
using Holds = std::vector<int>;

/// Files count as a clip with no `delay_unit`, whose durations are 0 if their rate is unknown.
std::array<Holds, 2> match_holds(const std::array<ClipTiming, 2>& sides);

}  // namespace wobble
