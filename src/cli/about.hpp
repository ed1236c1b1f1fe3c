// What the program says about itself, in the help, the manual page and --version.
#pragma once

#include <string>
#include <string_view>

namespace wobble {

inline constexpr std::string_view program_summary =
    "Renders physics animations from YAML scenes, the same on every machine.";

inline constexpr std::string_view exit_statuses =
    "0 done, 1 a difference was found, 2 bad flag, scene or input file,\n"
    "3 an output could not be written, 4 the simulation diverged, 130 or 143 stopped.";

/// Such as "wobble 1.2.3".
std::string_view release_name();

/// The release, engine revision, SIMD target and libraries. It loads the video module, to ask it too.
std::string version_report();

}  // namespace wobble
