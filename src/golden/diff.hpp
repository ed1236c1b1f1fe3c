#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/function_ref.hpp"
#include "encode/format.hpp"
#include "image/compare.hpp"

namespace wobble {

struct DiffJob {
  /// Each is a picture, a folder of PNG frames or a clip. Two folders are matched by file name, and all else in order.
  std::filesystem::path expected;
  std::filesystem::path actual;
  Allowance allowance;
  /// For comparison sheets: a PNG sequence gets one for each differing frame, and a single PNG the first of them.
  std::optional<Destination> sheets;
};

struct DiffTotals {
  int frames = 0;
  int different = 0;
};

/// `on_difference` gets a line of raw text for each frame that differs, in order. Throws InputError or OutputError.
DiffTotals run_diff(const DiffJob& job, FunctionRef<void(const std::string& line)> on_difference);

}  // namespace wobble
