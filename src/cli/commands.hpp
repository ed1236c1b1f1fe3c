#pragma once

#include "cli/command.hpp"

namespace wobble {

// Each is defined in its own file.
Command render_command();
Command trace_command();
Command check_command();
Command info_command();
Command test_command();
Command diff_command();
Command encode_command();
Command new_command();
Command schema_command();
Command manual_command();
Command completions_command();

/// In the order of the help.
inline std::vector<Command> commands() {
  return {
      render_command(), trace_command(), check_command(),  info_command(),   test_command(),        diff_command(),
      encode_command(), new_command(),   schema_command(), manual_command(), completions_command(),
  };
}

}  // namespace wobble
