#pragma once

#include <optional>
#include <string>
#include <vector>

#include "encode/format.hpp"
#include "encode/frame_record.hpp"

namespace wobble {

/// A line for standard error, if the PNG sequence at `destination` has frames of another render that this one will not
/// replace. `selection` rises, and holds the frames of all its shards.
std::optional<std::string> stale_frames_warning(const Destination& destination, const std::vector<int>& selection,
                                                const RenderRecord& render);

}  // namespace wobble
