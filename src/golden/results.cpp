#include "golden/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/files.hpp"
#include "base/text.hpp"
#include "golden/escape.hpp"
#include "golden/log.hpp"
#include "golden/report_folder.hpp"

namespace wobble {
namespace {

using nlohmann::ordered_json;

constexpr std::string_view results_format = "wobble results";
constexpr int results_version = 1;

ordered_json printable_list(const std::vector<std::string>& texts) {
  ordered_json list = ordered_json::array();
  for (const std::string& text : texts) list.push_back(printable(text));
  return list;
}

ordered_json failed_frame_json(const FailedFrame& failed, const std::string& scene) {
  ordered_json json = {{"frame", failed.frame},
                       {"status", failed.difference ? "different" : "missing"},
                       {"actual", ReportFolder::actual_name(scene, failed.frame)}};
  if (const auto& difference = failed.difference) {
    json["diff"] = ReportFolder::diff_name(scene, failed.frame);
    json["message"] = difference->to_string();
    if (difference->expected_size == difference->actual_size) {
      json["pixels"] = difference->pixels;
      json["levels"] = difference->largest;
    }
  }
  return json;
}

ordered_json verdict_json(const Verdict& verdict) {
  const std::string name = printable(verdict.name);
  ordered_json findings = ordered_json::array();
  for (const Finding& finding : verdict.findings) {
    findings.push_back({{"kind", finding.kind_name()},
                        {"message", printable(finding.headline)},
                        {"details", printable_list(finding.details)}});
  }
  ordered_json frames = ordered_json::array();
  for (const FailedFrame& failed : verdict.failed_frames) frames.push_back(failed_frame_json(failed, name));

  ordered_json json = {
      {"name", name},         {"path", printable(verdict.scene_path)},  {"status", status_name(verdict)},
      {"findings", findings}, {"notes", printable_list(verdict.notes)}, {"warnings", printable_list(verdict.warnings)},
      {"frames", frames}};
  if (!verdict.accept_command.empty()) json["accept"] = verdict.accept_command;
  if (verdict.manifest) json["manifest"] = verdict.manifest->to_json();
  return json;
}

ReportedScene read_reported_scene(const nlohmann::json& json, const std::string& file) {
  ReportedScene scene;
  if (json.contains("manifest")) scene.manifest = Manifest::from_json(json.at("manifest"), file);
  for (const nlohmann::json& failed : json.at("frames")) {
    const nlohmann::json& number = failed.at("frame");
    if (!number.is_number_unsigned() || number.get<std::uint64_t>() >= Scene::max_frames)
      throw std::invalid_argument("not a frame");
    scene.failed_frames.push_back(number.get<int>());
    if (scene.manifest && !scene.manifest->frames.contains(number.get<int>())) throw std::invalid_argument("no entry");
  }
  std::ranges::sort(scene.failed_frames);
  return scene;
}

}  // namespace

std::string results_json(const Outcome& outcome) {
  ordered_json scenes = ordered_json::array();
  for (const Verdict& verdict : outcome.verdicts) scenes.push_back(verdict_json(verdict));
  ordered_json orphans = ordered_json::array();
  for (const Orphan& orphan : outcome.orphans) {
    constexpr std::array fates{"kept", "failed", "pruned"};
    orphans.push_back({{"path", printable(orphan.folder)}, {"status", fates[static_cast<std::size_t>(orphan.fate)]}});
  }
  const ordered_json results = {{"format", results_format},
                                {"version", results_version},
                                {"engine_revision", engine_revision},
                                {"exit_status", static_cast<int>(outcome.code())},
                                {"scenes", scenes},
                                {"orphans", orphans}};
  return results.dump(2) + '\n';
}

ReportedScenes read_results(const std::filesystem::path& path) {
  const std::string file = path.string();
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
    throw InputError(fmt::format("there is no {}; name the folder that `wobble test --report` wrote", quote(file)));
  }
  try {
    const nlohmann::json root = nlohmann::json::parse(read_file(path));
    if (root.at("format") != results_format) throw std::invalid_argument("another format");
    if (root.at("version") != results_version) {
      throw InputError(
          fmt::format("{} is of a version that this wobble cannot read; install a newer wobble", quote(file)));
    }
    ReportedScenes scenes;
    for (const nlohmann::json& json : root.at("scenes")) {
      // A scene that could not be read goes by its stem, which may be another's name.
      ReportedScene& scene = scenes[json.at("name").get<std::string>()];
      if (scene.failed_frames.empty()) scene = read_reported_scene(json, file);
    }
    return scenes;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    throw InputError(fmt::format("{} is damaged, or is not wobble's; download or make the report again", quote(file)));
  }
}

}  // namespace wobble
