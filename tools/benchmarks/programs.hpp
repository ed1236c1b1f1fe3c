// For benchmarks that run whole programs.
#pragma once

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace wobble::bench {

/// Throws if the program fails.
inline testing::Finished run_in(const testing::ScratchFolder& folder, const std::vector<std::string>& command) {
  testing::Finished done = testing::run(command, folder.path());
  if (done.status != 0) throw std::runtime_error(command.front() + " failed: " + done.err);
  return done;
}

/// The scenes in one of the project's folders, by name. Throws if there are none.
inline std::vector<std::filesystem::path> scenes_in(const std::string& folder) {
  std::vector<std::filesystem::path> scenes;
  for (const auto& entry : std::filesystem::directory_iterator(testing::project_folder() / folder)) {
    if (entry.path().extension() == ".yaml") scenes.push_back(entry.path());
  }
  if (scenes.empty()) throw std::runtime_error("there are no scenes in " + folder);
  std::ranges::sort(scenes);
  return scenes;
}

/// One of the numbers that `wobble info` gives.
inline double fact_about(const std::filesystem::path& scene, const std::string& key) {
  const std::string facts = run_in({}, {testing::wobble_program(), "info", scene}).out;
  const std::string label = '"' + key + "\":";
  return std::stod(facts.substr(facts.find(label) + label.size()));
}

/// Confines this thread, and all that it starts, to two of the cores that it may use.
inline void keep_to_two_cores() {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  for (int core = CPU_SETSIZE - 1; CPU_COUNT(&cores) > 2; --core) CPU_CLR(core, &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace wobble::bench
