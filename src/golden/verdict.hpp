#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "golden/manifest.hpp"
#include "image/compare.hpp"

namespace wobble {

/// One reason why a scene failed.
struct Finding {
  enum class Kind { simulation, drawing, picture, missing, expect, error };

  Kind kind = Kind::error;
  std::string headline;
  std::vector<std::string> details;

  std::string_view kind_name() const {
    constexpr std::array names{"simulation", "drawing", "picture", "missing", "expect", "error"};
    return names[static_cast<std::size_t>(kind)];
  }
};

struct FailedFrame {
  int frame = 0;
  /// None if its golden is missing.
  std::optional<Difference> difference;
};

/// A frame's pictures as PNG files, for the report. `expected` and `marks` are empty if the golden is missing.
struct Exhibit {
  int frame = 0;
  Difference difference;
  std::string expected;
  std::string actual;
  std::string marks;

  std::size_t bytes() const { return expected.size() + actual.size() + marks.size(); }
};

/// What testing one scene found. Its texts are raw, and are escaped where they are written.
struct Verdict {
  std::string name;
  std::string scene_path;

  ExitCode code = ExitCode::done;
  std::vector<Finding> findings;
  /// What was checked or stored, such as "3 frames, 1 expectation".
  std::string summary;
  std::vector<std::string> notes;
  /// The scene's, as whole lines.
  std::vector<std::string> warnings;
  bool updated = false;
  /// Whether --update would mend something.
  bool wants_update = false;
  /// A shell command that stores this scene's new pictures, if it `wants_update`.
  std::string accept_command;
  double seconds = 0;

  std::vector<FailedFrame> failed_frames;
  /// The first few of them.
  std::vector<Exhibit> exhibits;
  /// What --update would write, if it `wants_update` and there is a report.
  std::optional<Manifest> manifest;
  /// A PNG file of one frame of a scene that passed. It may be empty.
  std::string portrait;

  bool passed() const { return code == ExitCode::done; }
  bool broken() const { return code > ExitCode::different; }
};

/// A folder of goldens that has no scene.
struct Orphan {
  enum class Fate { kept, failed, pruned };

  std::string folder;
  Fate fate = Fate::kept;
  std::string message;
};

/// What testing all scenes found.
struct Outcome {
  /// In the order of the command line, and of paths within a folder.
  std::vector<Verdict> verdicts;
  std::vector<Orphan> orphans;
  /// About the run as a whole.
  std::vector<std::string> notes;
  /// A shell command that stores the new pictures; empty if there are none.
  std::string accept_command;
  /// One that takes them from the report, if there is one.
  std::string accept_report_command;

  /// The first error's, or else whether anything differs.
  ExitCode code() const;
};

}  // namespace wobble
