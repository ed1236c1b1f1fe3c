#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "golden/cases.hpp"
#include "golden/report_folder.hpp"
#include "golden/verdict.hpp"

namespace wobble {

struct Suite {
  enum class Orphans { keep, fail, prune };

  /// Scenes, and folders of them.
  std::vector<std::string> targets;
  std::filesystem::path golden;
  bool update = false;
  /// It gets every failing frame, and the verdicts get pictures up to a budget for the whole run. The caller finishes
  /// it.
  std::optional<ReportFolder> report;
  /// An earlier report, whose failing frames are stored in place of a test.
  std::optional<ReportFolder> accept;
  CaseSelection selection;
  Orphans orphans = Orphans::keep;
  /// Whether a scene with a warning is an error.
  bool strict = false;
  /// As a shell would start it, for the accept command.
  std::string program = "wobble";
};

/// Tests or updates several scenes at once. `on_verdict` is called in their order, one at a time. A scene that cannot
/// be tested is a verdict like any other; only a fault of the whole suite is thrown.
Outcome run_suite(const Suite& suite, FunctionRef<void(const Verdict&)> on_verdict);

}  // namespace wobble
