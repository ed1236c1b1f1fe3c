#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "image/compare.hpp"

namespace wobble {

/// One reason why a scene failed.
struct Finding {
  enum class Kind { simulation, drawing, picture, missing, expect, error };

  Kind kind = Kind::error;
  std::string headline;
  std::vector<std::string> details;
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
  bool updated = false;
  /// Whether --update would mend something.
  bool wants_update = false;
  double seconds = 0;

  /// The first few frames that failed.
  std::vector<Exhibit> exhibits;
  int failed_frames = 0;
  /// A PNG file of one frame of a scene that passed. It may be empty.
  std::string portrait;

  bool passed() const { return code == ExitCode::done; }
  bool broken() const { return code > ExitCode::different; }
};

/// What testing all scenes found.
struct Outcome {
  /// In the order of the command line, and of paths within a folder.
  std::vector<Verdict> verdicts;
  /// Folders of goldens that have no scene.
  std::vector<std::string> orphans;
  /// A shell command that stores the new pictures; empty if there are none.
  std::string accept_command;

  /// The first error's, or else whether anything differs.
  ExitCode code() const;
};

}  // namespace wobble
