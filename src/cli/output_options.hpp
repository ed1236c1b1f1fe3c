// The flags of the commands that write clips.
#pragma once

#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "encode/output.hpp"

namespace wobble {

/// --format, beside the command's own -o.
Parameter format_parameter();
/// One for each -o.
std::vector<Destination> destinations_from(const Arguments& arguments);

/// --crf, --preset, --matte and --dither.
Parameters quality_parameters();
ClipSettings quality_from(const Arguments& arguments);

Parameter progress_parameter();
Progress::Style progress_from(const Arguments& arguments);

/// As lines for standard error.
std::vector<std::string> as_notes(std::vector<std::string> notes);
void print_notes(const std::vector<std::string>& notes);

}  // namespace wobble
