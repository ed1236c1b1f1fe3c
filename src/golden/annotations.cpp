#include "golden/annotations.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "golden/escape.hpp"
#include "golden/log.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// The runner decodes %25, %0D and %0A, and in a property also %3A and %2C.
std::string annotation_line(std::string_view text) { return replaced(printable(text), "%", "%25"); }
std::string annotation_property(std::string_view text) {
  return replaced(replaced(annotation_line(text), ":", "%3A"), ",", "%2C");
}

std::string in_workspace(const fs::path& file, const fs::path& workspace) {
  std::error_code failure;
  const fs::path relative =
      workspace.empty() ? fs::path() : fs::relative(fs::absolute(file, failure), workspace, failure);
  return relative.empty() || *relative.begin() == ".." ? file.lexically_normal() : relative;
}

/// The properties for the place at the start of a message, if that is "FILE:line:column:".
std::string place_properties(std::string_view message, const std::string& file) {
  if (!message.starts_with(file + ':')) return "";
  const std::vector<std::string_view> parts = split(message.substr(file.size() + 1), ":");
  const auto line = parse_integer(parts.front());
  const auto column = parts.size() > 2 ? parse_integer(parts[1]) : std::nullopt;
  return line && column ? fmt::format(",line={},col={}", *line, *column) : "";
}

std::string annotation(std::string_view level, const std::string& file, const fs::path& workspace,
                       const std::string& title, const std::vector<std::string>& lines) {
  std::string message;
  for (const std::string& line : lines) message += (message.empty() ? "" : "%0A") + annotation_line(line);
  return fmt::format("::{} file={}{},title={}::{}\n", level, annotation_property(in_workspace(file, workspace)),
                     place_properties(lines.front(), file), annotation_property(title), message);
}

}  // namespace

std::string annotations_of(const Verdict& verdict, const fs::path& workspace) {
  const std::string title = "wobble test: " + verdict.name;
  std::string text;
  for (const std::string& warning : verdict.warnings)
    text += annotation("warning", verdict.scene_path, workspace, title, {warning});
  if (verdict.passed()) return text;
  std::vector<std::string> lines = lines_of(verdict);
  if (!verdict.accept_command.empty()) lines.push_back("To accept this scene alone: " + verdict.accept_command);
  return text + annotation("error", verdict.scene_path, workspace, title, lines);
}

std::string annotations_of(const Orphan& orphan, const fs::path& workspace) {
  if (orphan.fate != Orphan::Fate::failed) return "";
  return annotation("error", fs::path(orphan.folder) / "manifest.json", workspace, "wobble test: orphan",
                    {orphan.message});
}

}  // namespace wobble
