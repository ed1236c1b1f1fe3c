// Which scenes there are to test, and which goldens have none.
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
  /// Standard input can be read only once. A file is read again when its turn comes, which bounds the memory.
  std::shared_ptr<const Scene> kept;
};

/// `targets` are scenes and folders, which are searched at every depth. Throws InputError if there is no scene, or two
/// have one name.
std::vector<TestCase> find_cases(const std::vector<std::string>& targets);

/// The folders in `golden` that hold goldens and belong to none of `cases`, nor to a scene beside a target that is a
/// file.
std::vector<std::string> find_orphans(const std::filesystem::path& golden, const std::vector<std::string>& targets,
                                      const std::vector<TestCase>& cases);

}  // namespace wobble
