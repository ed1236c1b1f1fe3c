#include <fmt/core.h>

#include <algorithm>

#include "base/embedded_file.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "schema/reader.hpp"

namespace wobble {

/// The files of starters/, by name. Each opens with a comment of one line that says what it shows.
std::span<const EmbeddedFile> starters();

namespace {

constexpr std::string_view editor_hint = R"(
# To have your editor complete and check this file, run `wobble schema > wobble.schema.json` beside it.
# yaml-language-server: $schema=wobble.schema.json)";

std::string_view first_line(const EmbeddedFile& starter) { return starter.bytes.substr(0, starter.bytes.find('\n')); }

std::string listing() {
  std::size_t longest = 0;
  for (const EmbeddedFile& starter : starters()) longest = std::max(longest, starter.stem.size());
  std::string lines;
  for (const EmbeddedFile& starter : starters()) {
    lines += fmt::format("{:{}}  {}\n", starter.stem, longest, trim(first_line(starter).substr(1)));
  }
  return lines;
}

const EmbeddedFile& starter_called(const std::string& name) {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& starter : starters()) {
    if (equal_ignoring_case(starter.stem, name)) return starter;
    names.push_back(starter.stem);
  }
  if (name.find('.') != std::string::npos) {
    throw InputError(
        fmt::format("{} is not a starter's name; save one as in: wobble new ball > scene.yaml", quote(name)));
  }
  throw InputError(fmt::format("there is no starter {}; {}", quote(name), suggestion(name, names)));
}

ExitCode run_new(const Arguments& arguments) {
  if (const auto name = arguments.text("EXAMPLE")) {
    const EmbeddedFile& starter = starter_called(*name);
    write_standard_output(std::string(starter.bytes).insert(first_line(starter).size(), editor_hint));
  } else {
    write_standard_output(listing());
  }
  return ExitCode::done;
}

}  // namespace

Command new_command() {
  return {"new",
          "Print a commented scene to start from, or list them",
          {{"EXAMPLE", "", Parameter::Count::optional, "A name from the list"}},
          {"wobble new", "wobble new ball > scene.yaml", "wobble new chain | wobble render - -o fish.gif"},
          run_new};
}

}  // namespace wobble
