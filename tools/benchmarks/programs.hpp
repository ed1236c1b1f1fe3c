// For benchmarks that run whole programs.
#pragma once

#include <sched.h>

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

/// Confines this thread, and all that it starts, to two of the cores that it may use.
inline void keep_to_two_cores() {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  for (int core = CPU_SETSIZE - 1; CPU_COUNT(&cores) > 2; --core) CPU_CLR(core, &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace wobble::bench
