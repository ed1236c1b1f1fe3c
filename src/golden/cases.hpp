// Which scenes there are to test.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace wobble {

struct TestCase {
  std::string path;
  /// Of its goldens' folder.
  std::string name;
  /// False if the scene has mistakes; `name` is then only its stem.
  bool readable = false;
  std::vector<std::filesystem::path> includes;
  /// It has a `golden` or an `expect` of its own or from those.
  bool asks_for_a_test = false;
  /// Standard input can be read only once. A file is read again when its turn comes, which bounds the memory.
  std::shared_ptr<const Scene> kept;
};

/// `targets` are scenes and folders, which are searched at every depth, passing over the files that are only parts of
/// other scenes. Throws InputError if there is no scene, or two have one name.
std::vector<TestCase> find_cases(const std::vector<std::string>& targets);

/// Which of the cases a run takes.
struct CaseSelection {
  /// Shell patterns for a golden name, a file name or a path. Without any, all match.
  std::vector<std::string> patterns;
  /// Of those that match, every `shards`-th from the `shard`-th on, counted from 1.
  int shard = 1;
  int shards = 1;
};

/// Throws InputError for a pattern that matches nothing.
std::vector<TestCase> select_cases(const std::vector<TestCase>& cases, const CaseSelection& selection);

/// The scenes in the folder of each target that is a file. With `thorough`, also those below that folder, and each is
/// read for its name; without, they go by their stems.
std::vector<TestCase> find_neighbours(const std::vector<std::string>& targets, bool thorough);

}  // namespace wobble
