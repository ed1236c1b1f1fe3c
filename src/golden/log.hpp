// A run as plain text.
#pragma once

#include <string>
#include <vector>

#include "golden/verdict.hpp"

namespace wobble {

/// Its findings, with their details indented, and its notes. They are raw text.
std::vector<std::string> lines_of(const Verdict& verdict);

/// "passed", "updated", "failed" or "error".
std::string_view status_name(const Verdict& verdict);

/// A line with the scene's status and name, and under it what was found and how to accept that.
std::string log_entry(const Verdict& verdict);

/// Such as "5 scenes: 3 passed, 2 failed".
std::string tally(const Outcome& outcome);

/// The orphans, the tally and the accept command.
std::string log_ending(const Outcome& outcome);

}  // namespace wobble
