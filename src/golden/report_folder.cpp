#include "golden/report_folder.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/atomic_file.hpp"
#include "base/text.hpp"
#include "golden/own_files.hpp"
#include "golden/report.hpp"
#include "golden/results.hpp"

namespace wobble {
namespace fs = std::filesystem;

std::string ReportFolder::actual_name(const std::string& scene, int frame) {
  return fmt::format("{}/{:04}.actual.png", scene, frame);
}

std::string ReportFolder::diff_name(const std::string& scene, int frame) {
  return fmt::format("{}/{:04}.diff.png", scene, frame);
}

void ReportFolder::clear(std::vector<std::string> scenes) const {
  std::error_code absent;
  if (fs::is_regular_file(results_path(), absent)) {
    try {
      for (const auto& [name, reported] : read_results(results_path())) scenes.push_back(name);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is about to be replaced
    }
    remove_file(results_path());
  }
  for (const std::string& scene : scenes) clear_scene(scene);
}

void ReportFolder::clear_scene(const std::string& scene) const {
  if (!is_golden_name(scene)) return;
  std::vector<fs::path> pictures;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(path_ / scene, absent)) {
    const std::int64_t number = parse_integer(file.stem().stem().string()).value_or(-1);
    if (number < 0 || !std::in_range<int>(number)) continue;
    const auto frame = static_cast<int>(number);
    if (file == path_ / actual_name(scene, frame) || file == path_ / diff_name(scene, frame)) pictures.push_back(file);
  }
  for (const fs::path& picture : pictures) remove_file(picture);
  if (!pictures.empty()) remove_folder_if_empty(path_ / scene);
}

void ReportFolder::write_pictures(const std::string& scene, const Exhibit& exhibit) const {
  replace_file(path_ / actual_name(scene, exhibit.frame), exhibit.actual);
  if (!exhibit.marks.empty()) replace_file(path_ / diff_name(scene, exhibit.frame), exhibit.marks);
}

void ReportFolder::finish(const Outcome& outcome) const {
  write_file(page_path(), report_page(outcome));
  write_file(results_path(), results_json(outcome));
}

}  // namespace wobble
