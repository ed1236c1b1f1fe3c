#include "golden/log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "golden/escape.hpp"

namespace wobble {
namespace {

struct Status {
  std::string_view name;
  std::string_view label;
  std::string_view in_tally;
};

constexpr std::array<Status, 4> statuses{{{"passed", "ok", "passed"},
                                          {"updated", "updated", "updated"},
                                          {"failed", "FAILED", "failed"},
                                          {"error", "ERROR", "could not be tested"}}};

const Status& status_of(const Verdict& verdict) {
  if (verdict.passed()) return statuses[verdict.updated ? 1 : 0];
  return statuses[verdict.broken() ? 3 : 2];
}

}  // namespace

std::vector<std::string> lines_of(const Verdict& verdict) {
  std::vector<std::string> lines;
  for (const Finding& finding : verdict.findings) {
    lines.push_back(finding.headline);
    for (const std::string& detail : finding.details) lines.push_back((verdict.broken() ? "" : "  ") + detail);
  }
  for (const std::string& note : verdict.notes) lines.push_back("note: " + note);
  return lines;
}

std::string_view status_name(const Verdict& verdict) { return status_of(verdict).name; }

std::string log_entry(const Verdict& verdict) {
  std::string entry = fmt::format("{:<8}{} ({})\n", status_of(verdict).label, log_text(verdict.name),
                                  log_text(verdict.passed() ? verdict.summary : verdict.scene_path));
  for (const std::string& line : lines_of(verdict)) entry += fmt::format("        {}\n", log_text(line));
  if (!verdict.accept_command.empty()) {
    entry += fmt::format("        To accept this scene alone:\n          {}\n", verdict.accept_command);
  }
  return entry;
}

std::string tally(const Outcome& outcome) {
  std::string counts;
  for (const Status& status : statuses) {
    const auto count = std::ranges::count_if(outcome.verdicts, [&](const auto& v) { return &status_of(v) == &status; });
    if (count > 0) counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, status.in_tally);
  }
  const std::string scenes = counted(std::ssize(outcome.verdicts), "scene") + (counts.empty() ? "" : ": " + counts);
  const auto orphans = std::ranges::count(outcome.orphans, Orphan::Fate::failed, &Orphan::fate);
  return orphans == 0 ? scenes : fmt::format("{}; {} failed", scenes, counted(orphans, "orphan"));
}

std::string log_ending(const Outcome& outcome) {
  std::string text;
  for (const Orphan& orphan : outcome.orphans) {
    text += fmt::format("{:<8}{} ({})\n", orphan.fate == Orphan::Fate::pruned ? "pruned" : "orphan",
                        log_text(orphan.folder), log_text(orphan.message));
  }
  for (const std::string& note : outcome.notes) text += fmt::format("note: {}\n", log_text(note));
  text += fmt::format("\n{}\n", tally(outcome));
  if (!outcome.accept_command.empty()) {
    text += fmt::format("To accept the new pictures:\n  {}\n", outcome.accept_command);
  }
  if (!outcome.accept_report_command.empty()) {
    text += fmt::format("Or, from a copy of the report and without rendering:\n  {}\n", outcome.accept_report_command);
  }
  return text;
}

}  // namespace wobble
