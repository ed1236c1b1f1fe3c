#pragma once

#include <span>
#include <string>

#include "scene/snapshot.hpp"

namespace wobble {

/// One frame as a line of JSON, with its newline. Numbers read back exactly.
std::string trace_line(int frame, const Snapshot& snapshot, std::span<const Event> events, bool with_points);

}  // namespace wobble
