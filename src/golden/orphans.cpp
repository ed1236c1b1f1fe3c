#include "golden/orphans.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "golden/store.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> unclaimed_folders(const fs::path& golden, const std::vector<TestCase>& cases) {
  std::set<std::string> names;
  for (const TestCase& test : cases) names.insert(test.name);
  std::vector<fs::path> folders;
  std::error_code absent;
  for (const fs::path& path : fs::directory_iterator(golden, absent)) {
    const std::string name = path.filename();
    if (names.contains(name) || name.starts_with('.')) continue;
    const GoldenStore store(path);
    if (store.has_manifest() || !store.frames_beyond({}).empty()) folders.push_back(path);
  }
  std::ranges::sort(folders);
  return folders;
}

bool has_own_manifest(const GoldenStore& store) {
  try {
    return store.read_manifest().has_value();
  } catch (const InputError&) {
    return false;
  }
}

Orphan settle_orphan(const fs::path& folder, Suite::Orphans policy) {
  const auto orphan = [&](Orphan::Fate fate, std::string_view sequel) {
    return Orphan{folder.string(), fate, fmt::format("no scene of this run has these goldens; {}", sequel)};
  };
  if (policy == Suite::Orphans::keep) return orphan(Orphan::Fate::kept, "they are kept");
  if (policy == Suite::Orphans::fail) return orphan(Orphan::Fate::failed, "remove them with --update --orphans prune");
  const GoldenStore store(folder);
  if (!has_own_manifest(store)) {
    return orphan(Orphan::Fate::kept, "they are kept, as no readable manifest shows them to be wobble's");
  }
  store.remove_all();
  return orphan(Orphan::Fate::pruned, "they were removed");
}

}  // namespace

void settle_orphans(const Suite& suite, std::vector<TestCase> cases, Outcome& outcome) {
  const bool matters = suite.orphans != Suite::Orphans::keep;
  if (unclaimed_folders(suite.golden, cases).empty()) return;
  const std::vector<TestCase> neighbours = find_neighbours(suite.targets, matters);
  cases.insert(cases.end(), neighbours.begin(), neighbours.end());

  // Its golden.name could be any of them.
  if (const auto unread = std::ranges::find(cases, false, &TestCase::readable); unread != cases.end()) {
    if (matters) {
      outcome.notes.push_back(
          fmt::format("no goldens count as orphans while {} cannot be read; mend it first", quote(unread->path)));
    }
    return;
  }
  for (const fs::path& folder : unclaimed_folders(suite.golden, cases)) {
    outcome.orphans.push_back(settle_orphan(folder, suite.orphans));
  }
}

}  // namespace wobble
