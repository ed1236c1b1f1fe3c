#pragma once

#include <vector>

#include "encode/format.hpp"
#include "encode/frame_record.hpp"

namespace wobble {

/// Those of `frames` that must be drawn, because the PNG file at `destination` is not a whole frame of this render.
std::vector<int> frames_to_resume(const Destination& destination, const std::vector<int>& frames,
                                  const RenderRecord& render);

/// Removes what a killed run left unfinished of these frames, or of this clip.
void clear_leftovers(const Destination& destination, const std::vector<int>& frames);

}  // namespace wobble
