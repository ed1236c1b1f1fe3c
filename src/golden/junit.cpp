#include "golden/junit.hpp"

#include <fmt/core.h>

#include "golden/escape.hpp"
#include "golden/log.hpp"

namespace wobble {
namespace {

std::string case_xml(const Verdict& verdict, const Outcome& outcome) {
  const std::string start = fmt::format(R"(    <testcase name="{}" classname="wobble" file="{}" time="{:.3f}")",
                                        markup_text(verdict.name), markup_text(verdict.scene_path), verdict.seconds);
  std::string text;
  for (const std::string& line : lines_of(verdict)) text += markup_text(line) + '\n';
  if (verdict.wants_update) {
    text += fmt::format("To accept the new pictures: {}\n", markup_text(outcome.accept_command));
  }
  if (text.empty()) return start + "/>\n";
  const std::string child = verdict.passed()
                                ? fmt::format("<system-out>{}</system-out>", text)
                                : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", verdict.broken() ? "error" : "failure",
                                              markup_text(verdict.findings.front().headline), text);
  return fmt::format("{}>\n      {}\n    </testcase>\n", start, child);
}

}  // namespace

std::string junit_xml(const Outcome& outcome) {
  std::string cases;
  int failures = 0;
  int errors = 0;
  double seconds = 0;
  for (const Verdict& verdict : outcome.verdicts) {
    cases += case_xml(verdict, outcome);
    if (!verdict.passed()) ++(verdict.broken() ? errors : failures);
    seconds += verdict.seconds;
  }
  const std::string totals = fmt::format(R"(name="wobble" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                                         outcome.verdicts.size(), failures, errors, seconds);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0} skipped="0">
{1}  </testsuite>
</testsuites>
)",
                     totals, cases);
}

}  // namespace wobble
