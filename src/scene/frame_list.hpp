#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wobble {

/// Reads `12`, `0-99`, `1-3,7,10-50:5`, `last` or `20-last` for a scene of `frame_count` frames. The result rises and
/// has no repeats. Throws InputError.
std::vector<int> parse_frame_list(std::string_view text, int frame_count);

/// The other way, for rising frames: each evenly spaced run becomes a range.
std::string format_frame_list(std::span<const int> frames);

}  // namespace wobble
