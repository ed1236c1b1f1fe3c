#include <cerrno>
#include <cstdio>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/scene_options.hpp"
#include "golden/escape.hpp"
#include "golden/junit.hpp"
#include "golden/log.hpp"
#include "golden/report.hpp"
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

void print(const Verdict& verdict) {
  write_standard_output(log_entry(verdict));
  if (!verdict.broken()) return;
  for (const std::string& line : lines_of(verdict)) std::fprintf(stderr, "%s\n", printable(line).c_str());
}

ExitCode run_test(const Arguments& arguments) {
  const auto report = path_from(arguments, "--report");
  const auto junit = junit_from(arguments);
  const Suite suite{.targets = arguments.all("SCENE"),
                    .golden = path_from(arguments, "--golden").value_or(""),
                    .update = arguments.has("--update"),
                    .exhibits = report.has_value(),
                    .program = program_invocation_name};
  std::error_code absent;
  if (const auto status = std::filesystem::status(suite.golden, absent); exists(status) && !is_directory(status)) {
    arguments.refuse("--golden", "a folder");
  }

  return on_chosen_machine(arguments, [&] {
    const Outcome outcome = run_suite(suite, [](const Verdict& verdict) { print(verdict); });
    write_standard_output(log_ending(outcome));
    if (junit) write_file(*junit, junit_xml(outcome));
    if (report) {
      write_file(*report / "index.html", report_page(outcome));
      write_standard_output("Report: " + printable((*report / "index.html").string()) + '\n');
    }
    return outcome.code();
  });
}

}  // namespace

Command test_command() {
  using enum Parameter::Count;
  const Parameters own{{"SCENE", "", one_or_more, "YAML files, or folders to search for them"},
                       {"--golden", "DIR", required, "Holds a folder of golden frames for each scene"},
                       {"--update", "", flag, "Store the frames that differ or are missing, and remove stale ones"},
                       {"--report", "DIR", optional, "Write index.html there, a page that shows what changed"},
                       {"--junit", "FILE", optional, "Write the results as JUnit XML"}};
  return {"test",
          "Compare scenes with their golden frames, and check their `expect`",
          joined({own, machine_parameters()}),
          {"wobble test scenes --golden golden --update",
           "wobble test scenes --golden golden --report report --junit junit.xml"},
          run_test};
}

}  // namespace wobble
