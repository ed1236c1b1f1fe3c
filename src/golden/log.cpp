#include "golden/log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "golden/escape.hpp"

namespace wobble {
namespace {

struct Status {
  std::string_view label;
  std::string_view in_tally;
};

constexpr std::array<Status, 4> statuses{
    {{"ok", "passed"}, {"updated", "updated"}, {"FAILED", "failed"}, {"ERROR", "could not be tested"}}};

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

std::string log_entry(const Verdict& verdict) {
  std::string entry = fmt::format("{:<8}{} ({})\n", status_of(verdict).label, printable(verdict.name),
                                  printable(verdict.passed() ? verdict.summary : verdict.scene_path));
  if (verdict.broken()) return entry;  // errors go to standard error
  for (const std::string& line : lines_of(verdict)) entry += fmt::format("        {}\n", printable(line));
  return entry;
}

std::string tally(const Outcome& outcome) {
  std::string counts;
  for (const Status& status : statuses) {
    const auto count = std::ranges::count_if(outcome.verdicts, [&](const auto& v) { return &status_of(v) == &status; });
    if (count > 0) counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, status.in_tally);
  }
  return fmt::format("{}: {}", counted(std::ssize(outcome.verdicts), "scene"), counts);
}

std::string log_ending(const Outcome& outcome) {
  std::string text;
  for (const std::string& orphan : outcome.orphans) {
    text += fmt::format("orphan  {} (no scene of this run has these goldens; they are kept)\n", printable(orphan));
  }
  text += fmt::format("\n{}\n", tally(outcome));
  if (!outcome.accept_command.empty()) {
    text += fmt::format("To accept the new pictures:\n  {}\n", outcome.accept_command);
  }
  return text;
}

}  // namespace wobble
