#include "golden/junit.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/text.hpp"
#include "golden/escape.hpp"
#include "golden/log.hpp"

namespace wobble {
namespace {

/// pugixml escapes markup, and takes on trust that the letters are ones that XML has.
std::string xml_letters(std::string_view text) {
  return replaced(replaced(printable(text), "\xef\xbf\xbe", "\ufffd"), "\xef\xbf\xbf", "\ufffd");
}

void add_attribute(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = xml_letters(text).c_str();
}

pugi::xml_node add_lines(pugi::xml_node parent, const char* name, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += xml_letters(line) + '\n';
  pugi::xml_node child = parent.append_child(name);
  child.text() = text.c_str();
  return child;
}

pugi::xml_node add_case(pugi::xml_node suite, std::string_view name, std::string_view file, double seconds) {
  const pugi::xml_node test = suite.append_child("testcase");
  add_attribute(test, "name", name);
  add_attribute(test, "classname", "wobble");
  add_attribute(test, "file", file);
  add_attribute(test, "time", fmt::format("{:.3f}", seconds));
  return test;
}

/// In the form that Jenkins and GitLab look for in a case's output.
std::vector<std::string> attachments_of(const Verdict& verdict, const ReportFolder& report) {
  std::vector<std::string> lines;
  const auto attach = [&](const std::string& name) {
    lines.push_back("[[ATTACHMENT|" + (report.path() / name).string() + "]]");
  };
  for (const FailedFrame& failed : verdict.failed_frames) {
    attach(ReportFolder::actual_name(verdict.name, failed.frame));
    if (failed.difference) attach(ReportFolder::diff_name(verdict.name, failed.frame));
  }
  return lines;
}

void add_verdict(pugi::xml_node suite, const Verdict& verdict, const std::optional<ReportFolder>& report) {
  const pugi::xml_node test = add_case(suite, verdict.name, verdict.scene_path, verdict.seconds);
  std::vector<std::string> output = lines_of(verdict);
  if (!verdict.passed()) {
    if (!verdict.accept_command.empty()) output.push_back("To accept the new pictures: " + verdict.accept_command);
    add_attribute(add_lines(test, verdict.broken() ? "error" : "failure", output), "message",
                  verdict.findings.front().headline);
    output = report ? attachments_of(verdict, *report) : std::vector<std::string>();
  }
  if (!output.empty()) add_lines(test, "system-out", output);
  if (!verdict.warnings.empty()) add_lines(test, "system-err", verdict.warnings);
}

}  // namespace

std::string junit_xml(const Outcome& outcome, const std::optional<ReportFolder>& report) {
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  add_attribute(declaration, "version", "1.0");
  add_attribute(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites");
  const pugi::xml_node suite = suites.append_child("testsuite");

  std::size_t tests = outcome.verdicts.size();
  int failures = 0;
  int errors = 0;
  double seconds = 0;
  for (const Verdict& verdict : outcome.verdicts) {
    add_verdict(suite, verdict, report);
    if (!verdict.passed()) ++(verdict.broken() ? errors : failures);
    seconds += verdict.seconds;
  }
  for (const Orphan& orphan : outcome.orphans) {
    if (orphan.fate != Orphan::Fate::failed) continue;
    const pugi::xml_node test = add_case(suite, "orphan " + orphan.folder, orphan.folder, 0);
    add_attribute(add_lines(test, "failure", {orphan.message}), "message", orphan.message);
    ++tests;
    ++failures;
  }

  for (const pugi::xml_node node : {suites, suite}) {
    add_attribute(node, "name", "wobble");
    add_attribute(node, "tests", std::to_string(tests));
    add_attribute(node, "failures", std::to_string(failures));
    add_attribute(node, "errors", std::to_string(errors));
    add_attribute(node, "time", fmt::format("{:.3f}", seconds));
  }
  add_attribute(suite, "skipped", "0");
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace wobble
