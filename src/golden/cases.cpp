#include "golden/cases.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

bool has_extension(const fs::path& path, std::string_view extension) {
  return equal_ignoring_case(path.extension().string(), extension);
}

bool is_yaml(const fs::path& path) { return has_extension(path, ".yaml") || has_extension(path, ".yml"); }

/// JSON is also the format of much else, goldens' manifests among it, so such a file must look like a scene.
bool is_scene_file(const fs::path& path) {
  if (!has_extension(path, ".json")) return is_yaml(path);
  return path.filename() != "manifest.json" && read_file(path).find("\"objects\"") != std::string::npos;
}

std::vector<fs::path> scenes_under(const fs::path& folder) {
  std::vector<fs::path> paths;
  try {
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
      if (is_hidden(*entry)) {
        entry.disable_recursion_pending();
      } else if (!is_folder(*entry) && is_scene_file(*entry)) {
        paths.push_back(*entry);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("cannot search {}: {}", quote(folder.string()), system_reason(error.code().value())));
  }
  std::ranges::sort(paths);
  return paths;
}

/// The same for every way to spell the path. A link to a scene is a scene of its own, with its own name and assets.
fs::path identity_of(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::weakly_canonical(fs::absolute(path, ignored).parent_path(), ignored);
  return folder.empty() ? path : folder / path.filename();
}

void read_name(TestCase& test) {
  test.name = test.path == "-" ? "stdin" : fs::path(test.path).stem().string();
  std::error_code ignored;
  const bool read_once = test.path == "-" || fs::is_fifo(test.path, ignored);
  try {
    const auto scene = std::make_shared<const Scene>(load_scene(test.path));
    test.name = scene->golden.name.value_or(test.name);
    test.readable = true;
    test.includes = scene->includes;
    test.asks_for_a_test = scene->tree->find("golden") != nullptr || !scene->expect.empty();
    if (read_once) test.kept = scene;
  } catch (const InputError&) {
    if (read_once) throw;  // any other is reported in its turn
  }
}

bool matches(const TestCase& test, const std::string& pattern) {
  const fs::path path(test.path);
  return std::ranges::any_of(
      std::array{test.name, test.path, path.lexically_normal().string(), path.filename().string(),
                 path.stem().string()},
      [&](const std::string& text) { return text == pattern || ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0; });
}

/// A file that a scene includes, such as a shared style, is no test unless it is named or asks to be one.
void drop_included(std::vector<TestCase>& cases, const std::vector<std::string>& targets) {
  std::set<fs::path> parts;
  for (const TestCase& test : cases) {
    for (const fs::path& included : test.includes) parts.insert(identity_of(included));
  }
  if (parts.empty()) return;
  for (const std::string& target : targets) parts.erase(identity_of(target));
  std::erase_if(cases,
                [&](const TestCase& test) { return !test.asks_for_a_test && parts.contains(identity_of(test.path)); });
}

void check_names(const std::vector<TestCase>& cases) {
  std::map<std::string, const TestCase*> taken;
  for (const TestCase& test : cases) {
    if (!test.readable) continue;
    if (!is_golden_name(test.name)) {
      throw InputError(
          fmt::format("{} would keep its goldens in {}, which is hidden; give it a `golden: {{name: ...}}`",
                      quote(test.path), quote(test.name)));
    }
    if (const auto [first, fresh] = taken.emplace(test.name, &test); !fresh) {
      throw InputError(fmt::format("{} and {} would share the goldens {}; rename one, or set its golden.name",
                                   quote(first->second->path), quote(test.path), quote(test.name)));
    }
  }
}

}  // namespace

std::vector<TestCase> find_cases(const std::vector<std::string>& targets) {
  std::vector<TestCase> cases;
  std::set<fs::path> seen;
  for (const std::string& target : targets) {
    const auto paths = target != "-" && is_folder(target) ? scenes_under(target) : std::vector<fs::path>{target};
    if (paths.empty()) throw InputError(fmt::format("there is no scene (.yaml, .yml or .json) in {}", quote(target)));
    for (const fs::path& path : paths) {
      if (seen.insert(identity_of(path)).second) cases.push_back({path.string()});
    }
  }
  parallel_for(cases.size(), [&](std::size_t i) { read_name(cases[i]); });
  drop_included(cases, targets);
  check_names(cases);
  return cases;
}

std::vector<TestCase> select_cases(const std::vector<TestCase>& cases, const CaseSelection& selection) {
  for (const std::string& pattern : selection.patterns) {
    if (std::ranges::any_of(cases, [&](const TestCase& test) { return matches(test, pattern); })) continue;
    std::vector<std::string_view> names;
    names.reserve(cases.size());
    for (const TestCase& test : cases) names.emplace_back(test.name);
    throw InputError(fmt::format("--only {} matches no scene's whole name or path, and * stands for any text; {}",
                                 quote(pattern), suggestion(pattern, names)));
  }
  std::vector<TestCase> selected;
  int turn = 0;
  for (const TestCase& test : cases) {
    const auto fits = [&](const std::string& pattern) { return matches(test, pattern); };
    if (!selection.patterns.empty() && std::ranges::none_of(selection.patterns, fits)) continue;
    // Dealt out in turn, as neighbours tend to cost alike.
    if (turn++ % selection.shards == selection.shard - 1) selected.push_back(test);
  }
  return selected;
}

std::vector<TestCase> find_neighbours(const std::vector<std::string>& targets, bool thorough) {
  std::set<fs::path> homes;
  for (const std::string& target : targets) {
    if (!is_folder(target)) homes.insert(identity_of(target).parent_path());
  }
  std::vector<TestCase> neighbours;
  for (const fs::path& home : homes) {
    if (thorough && is_folder(home)) {
      for (const fs::path& path : scenes_under(home)) neighbours.push_back({path.string()});
      continue;
    }
    std::error_code absent;
    for (const fs::path& path : fs::directory_iterator(home, absent)) {
      if (is_yaml(path) || has_extension(path, ".json"))
        neighbours.push_back({path.string(), path.stem().string(), true});
    }
  }
  if (thorough) parallel_for(neighbours.size(), [&](std::size_t i) { read_name(neighbours[i]); });
  return neighbours;
}

}  // namespace wobble
