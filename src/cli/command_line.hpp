#pragma once

#include "cli/command.hpp"

namespace wobble {

/// Runs the command that `main`'s arguments ask for. Throws an Error if it fails.
ExitCode run_command_line(int count, char** words);

}  // namespace wobble
