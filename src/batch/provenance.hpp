#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "encode/format.hpp"
#include "encode/frame_record.hpp"
#include "scene/draw_frame.hpp"

namespace wobble {

/// The record of a render's frames. Its digest covers the scene after overrides, the contents of its files, the view,
/// the rate and the engine revision; it leaves out comments, layout, the scene's tests and where the scene lies.
RenderRecord record_of(const Scene& scene, const View& view, Rational fps, const std::vector<int>& selection,
                       const Destination& destination);

/// The frames that a record selects. None if it makes no sense.
std::vector<int> selection_of(const RenderRecord& record);

}  // namespace wobble
