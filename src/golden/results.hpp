// A report's results.json. docs/testing.md describes the format.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "golden/verdict.hpp"

namespace wobble {

/// The same outcome gives the same bytes.
std::string results_json(const Outcome& outcome);

/// What --accept needs of one scene.
struct ReportedScene {
  /// Rising.
  std::vector<int> failed_frames;
  /// It has an entry for each of them. None if they may not be accepted.
  std::optional<Manifest> manifest;
};

/// By the scenes' printable names.
using ReportedScenes = std::map<std::string, ReportedScene>;

/// Throws InputError.
ReportedScenes read_results(const std::filesystem::path& path);

}  // namespace wobble
