#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/verdict.hpp"

namespace wobble {

/// The folder of `--report`: index.html, results.json and, in a folder for each scene, its failing frames. Any other
/// file is left alone. Writing throws OutputError.
class ReportFolder {
 public:
  explicit ReportFolder(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path page_path() const { return path_ / "index.html"; }
  std::filesystem::path results_path() const { return path_ / "results.json"; }
  /// Relative to the folder.
  static std::string actual_name(const std::string& scene, int frame);
  static std::string diff_name(const std::string& scene, int frame);

  /// Removes an earlier run's results and pictures, and any pictures of these scenes.
  void clear(std::vector<std::string> scenes) const;
  /// Removes its pictures.
  void clear_scene(const std::string& scene) const;
  void write_pictures(const std::string& scene, const Exhibit& exhibit) const;
  /// Writes the page and the results.
  void finish(const Outcome& outcome) const;

 private:
  std::filesystem::path path_;
};

}  // namespace wobble
