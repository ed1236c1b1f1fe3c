#include "golden/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "golden/escape.hpp"
#include "golden/examine.hpp"
#include "golden/orphans.hpp"

namespace wobble {
namespace {

void examine(const TestCase& test, const Suite& suite, const ReportedScenes& reported, Verdict& verdict) {
  const GoldenStore store(suite.golden / test.name);
  // Accepting needs only the name, so the scene's files may be missing here.
  const auto found = is_golden_name(test.name) ? reported.find(printable(test.name)) : reported.end();
  if (suite.accept && found != reported.end()) return accept_scene(found->second, *suite.accept, store, verdict);

  const auto scene = test.kept ? test.kept : std::make_shared<const Scene>(load_scene(test.path));
  verdict.warnings = scene->warnings;
  if (suite.strict && !scene->warnings.empty()) throw strict_failure(scene->warnings.size());
  if (suite.accept) {
    verdict.summary = "not in the report";
  } else if (suite.update) {
    update_scene(*scene, store, verdict);
  } else {
    test_scene(*scene, store, suite.report, verdict);
  }
}

std::string test_command_line(const Suite& suite, const std::vector<std::string>& targets, std::string_view ending) {
  std::string command = shell_path(suite.program) + " test";
  for (const std::string& target : targets) command += " " + shell_path(target);
  return fmt::format("{} --golden {} {}", command, shell_path(suite.golden.string()), ending);
}

Verdict verdict_on(const TestCase& test, const Suite& suite, const ReportedScenes& reported) {
  const auto start = std::chrono::steady_clock::now();
  Verdict verdict{.name = test.name, .scene_path = test.path};
  try {
    examine(test, suite, reported, verdict);
    if (!verdict.findings.empty()) verdict.code = ExitCode::different;
    if (verdict.wants_update) verdict.accept_command = test_command_line(suite, {test.path}, "--update");
  } catch (const Error& error) {
    const std::string report = error.report();
    const std::vector<std::string_view> lines = split(report, "\n");
    if (suite.report && !verdict.failed_frames.empty()) suite.report->clear_scene(test.name);
    verdict = {.name = test.name, .scene_path = test.path, .code = error.code(), .warnings = verdict.warnings};
    verdict.findings.push_back({Finding::Kind::error, std::string(lines.front()), {lines.begin() + 1, lines.end()}});
  }
  verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return verdict;
}

/// Keeps the pictures of a run, which all end up in one page, to what a browser opens with ease.
class PictureBudget {
 public:
  void trim(Verdict& verdict) {
    if (!take(verdict.portrait.size(), portraits_)) std::string().swap(verdict.portrait);
    // Every scene's first frame matters more than any scene's second.
    std::vector<Exhibit> kept;
    for (Exhibit& exhibit : verdict.exhibits) {
      if (!take(exhibit.bytes(), kept.empty() ? first_frames_ : later_frames_)) break;
      kept.push_back(std::move(exhibit));
    }
    verdict.exhibits = std::move(kept);
  }

 private:
  static bool take(std::size_t bytes, std::size_t& left) {
    if (bytes > left) return false;
    left -= bytes;
    return true;
  }

  std::size_t portraits_ = 4 << 20;
  std::size_t first_frames_ = 40 << 20;
  std::size_t later_frames_ = 20 << 20;
};

/// They name only the scenes that failed, unless those are many and nothing was left out of the run.
void add_accept_commands(const Suite& suite, bool whole_run, Outcome& outcome) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> paths;
  for (const Verdict& verdict : outcome.verdicts) {
    if (verdict.wants_update) paths.push_back(verdict.scene_path);
  }
  if (paths.empty()) return;
  if (paths.size() > most_named && whole_run) paths = suite.targets;
  outcome.accept_command = test_command_line(suite, paths, "--update");
  if (suite.report) {
    outcome.accept_report_command =
        test_command_line(suite, paths, "--accept " + shell_path(suite.report->path().string()));
  }
}

}  // namespace

ExitCode Outcome::code() const {
  ExitCode code = ExitCode::done;
  for (const Verdict& verdict : verdicts) {
    if (verdict.broken()) return verdict.code;
    if (!verdict.passed()) code = verdict.code;
  }
  return std::ranges::count(orphans, Orphan::Fate::failed, &Orphan::fate) > 0 ? ExitCode::different : code;
}

Outcome run_suite(const Suite& suite, FunctionRef<void(const Verdict&)> on_verdict) {
  const ReportedScenes reported = suite.accept ? read_results(suite.accept->results_path()) : ReportedScenes();
  const std::vector<TestCase> all = find_cases(suite.targets);
  const std::vector<TestCase> cases = select_cases(all, suite.selection);
  if (suite.report) {
    std::vector<std::string> names;
    names.reserve(cases.size());
    for (const TestCase& test : cases) names.push_back(test.name);
    suite.report->clear(std::move(names));
  }

  struct Slot {
    const TestCase* test = nullptr;
    Verdict verdict;
  };
  std::vector<Slot> slots(thread_count() == 1 ? 1 : 2 * thread_count());
  auto next = cases.begin();
  PictureBudget budget;
  Outcome outcome;
  run_pipeline(
      slots.size(),
      [&](std::size_t i) {
        if (next == cases.end()) return false;
        slots[i].test = &*next++;
        return true;
      },
      [&](std::size_t i) { slots[i].verdict = verdict_on(*slots[i].test, suite, reported); },
      [&](std::size_t i) {
        budget.trim(slots[i].verdict);
        on_verdict(outcome.verdicts.emplace_back(std::move(slots[i].verdict)));
      });

  settle_orphans(suite, all, outcome);
  add_accept_commands(suite, cases.size() == all.size(), outcome);
  return outcome;
}

}  // namespace wobble
