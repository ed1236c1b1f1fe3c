#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "golden/verdict.hpp"

namespace wobble {

struct Suite {
  /// Scenes, and folders of them.
  std::vector<std::string> targets;
  std::filesystem::path golden;
  bool update = false;
  /// Whether verdicts get pictures, up to a budget for the whole run.
  bool exhibits = false;
  /// As a shell would start it, for the accept command.
  std::string program = "wobble";
};

/// Tests or updates several scenes at once. `on_verdict` is called in their order, one at a time. A scene that cannot
/// be tested is a verdict like any other; only a fault of the whole suite is thrown, and before anything is written.
Outcome run_suite(const Suite& suite, FunctionRef<void(const Verdict&)> on_verdict);

}  // namespace wobble
