#include "golden/suite.hpp"

#include <fmt/core.h>

#include <chrono>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "golden/cases.hpp"
#include "golden/escape.hpp"
#include "golden/examine.hpp"

namespace wobble {
namespace {

void examine(const TestCase& test, const Suite& suite, Verdict& verdict) {
  const auto scene = test.kept ? test.kept : std::make_shared<const Scene>(load_scene(test.path));
  const GoldenStore store(suite.golden / test.name);
  if (suite.update) {
    update_scene(*scene, store, verdict);
  } else {
    test_scene(*scene, store, suite.exhibits, verdict);
  }
  if (!verdict.findings.empty()) verdict.code = ExitCode::different;
}

Verdict verdict_on(const TestCase& test, const Suite& suite) {
  const auto start = std::chrono::steady_clock::now();
  Verdict verdict{.name = test.name, .scene_path = test.path};
  try {
    examine(test, suite, verdict);
  } catch (const Error& error) {
    const std::string report = error.report();
    const std::vector<std::string_view> lines = split(report, "\n");
    verdict = {.name = test.name, .scene_path = test.path, .code = error.code()};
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

/// It names only the scenes that failed, unless they are many.
std::string accept_command(const Suite& suite, const std::vector<Verdict>& verdicts) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> paths;
  for (const Verdict& verdict : verdicts) {
    if (verdict.wants_update) paths.push_back(verdict.scene_path);
  }
  if (paths.empty()) return "";
  std::string command = shell_path(suite.program) + " test";
  for (const std::string& path : paths.size() > most_named ? suite.targets : paths) command += " " + shell_path(path);
  return fmt::format("{} --golden {} --update", command, shell_path(suite.golden.string()));
}

}  // namespace

ExitCode Outcome::code() const {
  ExitCode code = ExitCode::done;
  for (const Verdict& verdict : verdicts) {
    if (verdict.broken()) return verdict.code;
    if (!verdict.passed()) code = verdict.code;
  }
  return code;
}

Outcome run_suite(const Suite& suite, FunctionRef<void(const Verdict&)> on_verdict) {
  const std::vector<TestCase> cases = find_cases(suite.targets);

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
      [&](std::size_t i) { slots[i].verdict = verdict_on(*slots[i].test, suite); },
      [&](std::size_t i) {
        budget.trim(slots[i].verdict);
        on_verdict(outcome.verdicts.emplace_back(std::move(slots[i].verdict)));
      });

  outcome.orphans = find_orphans(suite.golden, suite.targets, cases);
  outcome.accept_command = accept_command(suite, outcome.verdicts);
  return outcome;
}

}  // namespace wobble
