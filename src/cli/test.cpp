#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/scene_options.hpp"
#include "golden/annotations.hpp"
#include "golden/escape.hpp"
#include "golden/junit.hpp"
#include "golden/log.hpp"
#include "golden/suite.hpp"

namespace wobble {
namespace {

std::optional<std::filesystem::path> path_from(const Arguments& arguments, const std::string& flag) {
  const auto text = arguments.text(flag);
  if (text && text->empty()) arguments.refuse(flag, "a path");
  return text;
}

std::optional<std::filesystem::path> junit_from(const Arguments& arguments) {
  auto path = path_from(arguments, "--junit");
  if (!path) return path;
  // With the file's name forgotten, `--junit scenes/*.yaml` would replace the first scene.
  const std::string extension = lower_case(path->extension().string());
  if (*path == "-" || extension == ".yaml" || extension == ".yml" || extension == ".json") {
    arguments.refuse("--junit", "a file for the results, such as junit.xml");
  }
  return path;
}

Suite suite_from(const Arguments& arguments) {
  const Shard shard = shard_from(arguments);
  const std::string orphans = arguments.choice("--orphans", {"keep", "fail", "prune"});
  Suite suite{.targets = arguments.all("SCENE"),
              .golden = path_from(arguments, "--golden").value_or(""),
              .update = arguments.has("--update"),
              .selection = {arguments.all("--only"), shard.number, shard.count},
              .orphans = orphans == "keep"   ? Suite::Orphans::keep
                         : orphans == "fail" ? Suite::Orphans::fail
                                             : Suite::Orphans::prune,
              .strict = arguments.has("--strict"),
              .program = program_invocation_name};
  if (const auto report = path_from(arguments, "--report")) suite.report.emplace(*report);
  if (const auto accept = path_from(arguments, "--accept")) suite.accept.emplace(*accept);

  std::error_code absent;
  if (const auto status = std::filesystem::status(suite.golden, absent); exists(status) && !is_directory(status)) {
    arguments.refuse("--golden", "a folder");
  }
  if (suite.accept && suite.update)
    throw InputError("--accept stores a report's pictures, and --update draws new ones; give one of them");
  if (suite.accept && suite.report)
    throw InputError("--accept tests nothing, so it has no report to write; leave --report out");
  if (suite.orphans == Suite::Orphans::prune && !suite.update) {
    throw InputError("--orphans prune removes goldens, so it needs --update; add that, or use --orphans fail");
  }
  return suite;
}

/// The checkout's folder, which may be unknown, if this is a step of GitHub Actions.
std::optional<std::filesystem::path> github_workspace() {
  const auto variable = [](const char* name) -> std::string {
    const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
    return value != nullptr ? value : "";
  };
  if (variable("GITHUB_ACTIONS") != "true") return std::nullopt;
  return variable("GITHUB_WORKSPACE");
}

bool both_streams_go_to_one_place() {
  struct stat output{};
  struct stat errors{};
  return ::fstat(STDOUT_FILENO, &output) == 0 && ::fstat(STDERR_FILENO, &errors) == 0 &&
         output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

void print_entry(const Verdict& verdict) {
  const auto complain = [](const std::vector<std::string>& lines) {
    for (const std::string& line : lines) std::fprintf(stderr, "%s\n", log_text(line).c_str());
  };
  complain(verdict.warnings);
  write_standard_output(log_entry(verdict));
  // An error's reason is in the log, and scripts and editors also look for it on standard error.
  if (verdict.broken() && !both_streams_go_to_one_place()) complain(lines_of(verdict));
}

ExitCode run_test(const Arguments& arguments) {
  const auto junit = junit_from(arguments);
  const Suite suite = suite_from(arguments);
  const auto workspace = github_workspace();
  const auto annotate = [&](const auto& subject) {
    if (workspace) write_standard_output(annotations_of(subject, *workspace));
  };

  return on_chosen_machine(arguments, [&] {
    const Outcome outcome = run_suite(suite, [&](const Verdict& verdict) {
      print_entry(verdict);
      annotate(verdict);
    });
    for (const Orphan& orphan : outcome.orphans) annotate(orphan);
    write_standard_output(log_ending(outcome));
    if (junit) write_file(*junit, junit_xml(outcome, suite.report));
    if (suite.report) {
      suite.report->finish(outcome);
      write_standard_output("Report: " + log_text(suite.report->page_path().string()) + '\n');
    }
    return outcome.code();
  });
}

}  // namespace

Command test_command() {
  using enum Parameter::Count;
  const Parameters own{
      {"SCENE", "", one_or_more, "YAML files, or folders to search for them"},
      {"--golden", "DIR", required, "Holds a folder of golden frames for each scene"},
      {"--update", "", flag, "Store the frames that differ or are missing, and remove stale ones"},
      {"--report", "DIR", optional,
       "Write index.html there, which shows what changed, results.json and the failing frames"},
      {"--accept", "DIR", optional, "Store the failing frames of that report as goldens, without rendering"},
      {"--orphans",
       "WHAT",
       optional,
       "For goldens without a scene: keep (the default), fail, or with --update prune",
       {"keep", "fail", "prune"}},
      {"--only", "PATTERN", any, "Only the scenes whose name or path matches, such as 'jelly*'. May repeat"},
      {"--shard", "I/N", optional, "Only the I-th, from 1, of N shares of the scenes"},
      {"--junit", "FILE", optional, "Write the results as JUnit XML"}};
  return {"test",
          "Compare scenes with their golden frames, and check their `expect`",
          joined({own, {strict_parameter()}, machine_parameters()}),
          {"wobble test scenes --golden golden --update",
           "wobble test scenes --golden golden --report report --junit junit.xml",
           "wobble test scenes --golden golden --accept report"},
          run_test};
}

}  // namespace wobble
