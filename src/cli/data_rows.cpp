#include "cli/data_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "base/inputs.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/scene_options.hpp"

namespace wobble {
namespace {

const std::string* matching(std::string_view heading, const std::vector<std::string>& names) {
  auto found = std::ranges::find_if(names, [&](const auto& name) { return equal_ignoring_case(heading, name); });
  if (found == names.end())
    found = std::ranges::find_if(names, [&](const auto& name) { return heading_matches(heading, name); });
  return found != names.end() ? &*found : nullptr;
}

}  // namespace

Parameter DataRows::parameter() {
  return {"--data", "FILE", Parameter::Count::optional, "Once for each row of a CSV file, whose columns set variables"};
}

DataRows::DataRows(const Arguments& arguments, const std::string& scene, const std::vector<std::string>& placeholders)
    : file_(*arguments.text("--data")), overrides_(overrides_from(arguments)) {
  constexpr std::size_t max_bytes = 64 << 20;
  remember_input(file_);
  scene_ = load_scene_text(scene);
  const std::vector<std::string> variables = variables_of(scene_, overrides_);
  std::vector<std::string> known = variables;
  known.insert(known.end(), placeholders.begin(), placeholders.end());
  const std::string bytes = read_file(file_, max_bytes);
  refuse_lfs_pointer(bytes, file_);
  table_ = parse_data_table(bytes, file_, known);
  match_columns(variables, placeholders, arguments);
}

void DataRows::match_columns(const std::vector<std::string>& variables, const std::vector<std::string>& placeholders,
                             const Arguments& arguments) {
  const std::vector<std::string>& headings = table_.headings.cells;
  const std::string place = fmt::format("{}:{}", file_, table_.headings.line);
  for (const std::string& placeholder : placeholders) {
    if (matching(placeholder, headings) != nullptr) continue;
    std::vector<std::string_view> choices(headings.begin(), headings.end());
    choices.insert(choices.end(), {"row", "scene"});
    throw InputError(fmt::format("{}: no column is called {}, as an output's name has it; {}", place,
                                 quote(placeholder), suggestion(placeholder, choices)));
  }

  std::vector<std::string_view> unset;
  for (const std::string& variable : variables) {
    if (matching(variable, headings) == nullptr) unset.emplace_back(variable);
  }
  std::vector<std::string> warnings;
  for (const std::string& heading : headings) {
    const std::string* const variable = matching(heading, variables);
    variables_.push_back(variable != nullptr ? *variable : "");
    if (variable != nullptr || heading.empty() || matching(heading, placeholders) != nullptr) continue;
    const bool sets_none = unset.size() == variables.size() && placeholders.empty();
    // A spreadsheet may well have columns for other uses, but a slip would spoil every render.
    if (sets_none || nearest_word(heading, unset)) {
      throw InputError(fmt::format("{}: the 'vars' of {} do not declare the column {}; {}", place, scene_.name,
                                   quote(heading), suggestion(heading, unset)));
    }
    warnings.push_back(fmt::format("{}:1: warning: the column {} has no effect; remove it, or declare it in 'vars'",
                                   place, quote(heading)));
  }
  print_warnings(warnings);
  enforce_strict(arguments, warnings.size());
}

std::string DataRows::place_of(std::size_t row) const { return fmt::format("{}:{}", file_, table_.rows[row].line); }

std::string_view DataRows::cell(std::size_t row, std::size_t column) const {
  const std::vector<std::string>& cells = table_.rows[row].cells;
  return column < cells.size() ? cells[column] : std::string_view();
}

std::optional<std::string> DataRows::name_part(std::size_t row, std::string_view heading) const {
  const std::string* const found = matching(heading, table_.headings.cells);
  if (found == nullptr) return std::nullopt;
  std::string part(cell(row, found - table_.headings.cells.data()));
  std::ranges::replace_if(
      part, [](unsigned char letter) { return letter == '/' || letter == '\\' || letter < ' '; }, '_');
  // Dots would lead upwards or hide the file, and an empty name or a dash is no file at all.
  std::fill_n(part.begin(), std::min(part.find_first_not_of('.'), part.size()), '_');
  return part.empty() || part == "-" ? "_" : part;
}

Scene DataRows::read(std::size_t row) const {
  if (const std::size_t count = table_.rows[row].cells.size(); count > variables_.size()) {
    throw InputError(fmt::format("it has {} cells under {}; put a cell that holds the separator in double quotes",
                                 count, counted(std::ssize(variables_), "heading")));
  }
  std::vector<Override> overrides = overrides_;
  for (std::size_t column = 0; column < variables_.size(); ++column) {
    if (variables_[column].empty()) continue;
    const std::string_view text = cell(row, column);
    overrides.push_back(
        {.flag = fmt::format("{}: column {}", place_of(row), quote(table_.headings.cells[column])),
         .variable = Override::Variable{variables_[column], std::string(text), table_.as_number(text).value_or(""),
                                        std::filesystem::path(file_).parent_path()}});
  }
  Scene scene = read_scene(scene_, overrides, assets_);
  assets_.release_unused();
  return scene;
}

void DataRows::print_once(const std::vector<std::string>& lines) {
  const std::scoped_lock lock(printing_);
  for (const std::string& line : lines) {
    if (printed_.insert(line).second) std::fprintf(stderr, "%s\n", line.c_str());
  }
}

void DataRows::report(std::size_t row, std::string_view undone, const Error& error) {
  const std::scoped_lock lock(printing_);
  const auto [first, fresh] = reports_.emplace(error.what(), row);
  const bool has_places = dynamic_cast<const SceneError*>(&error) != nullptr;
  const std::string reason = !fresh       ? fmt::format(", for the same reason as row {}", first->second + 1)
                             : has_places ? ":\n" + error.report()
                                          : fmt::format(": {}", error.what());
  const std::string line = fmt::format("{}: error: row {} {}{}\n", place_of(row), row + 1, undone, reason);
  std::fputs(line.c_str(), stderr);
}

void DataRows::for_each(std::string_view undone, FunctionRef<void(std::size_t)> work) {
  std::vector<ExitCode> results(size(), ExitCode::done);
  run_jobs(size(), [&](std::size_t row) {
    const auto fail = [&](const Error& error) {
      results[row] = error.code();
      report(row, undone, error);
    };
    try {
      work(row);
    } catch (const Error& error) {
      fail(error);
    } catch (const std::bad_alloc&) {
      fail(OutputError("out of memory; use a smaller picture, fewer objects or fewer --threads"));
    }
  });

  const auto has_failed = [](ExitCode result) { return result != ExitCode::done; };
  const auto first = std::ranges::find_if(results, has_failed);
  if (first == results.end()) return;
  throw Error(*first, fmt::format("{} of {} in {} failed, the first of them row {}; mend what is named above",
                                  std::ranges::count_if(results, has_failed), counted(std::ssize(results), "row"),
                                  file_, first - results.begin() + 1));
}

}  // namespace wobble
