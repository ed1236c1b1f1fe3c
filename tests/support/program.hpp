#pragma once

#include <filesystem>

#include "support/process.hpp"

namespace wobble::testing {

inline std::filesystem::path wobble_program() { return WOBBLE_BINARY_DIR "/wobble"; }
inline std::filesystem::path project_folder() { return WOBBLE_SOURCE_DIR; }

/// Runs the built program in `folder`.
inline Finished run_wobble(const ScratchFolder& folder, std::vector<std::string> arguments,
                           const std::string& input = "") {
  arguments.insert(arguments.begin(), wobble_program());
  return run(arguments, folder.path(), input);
}

}  // namespace wobble::testing
