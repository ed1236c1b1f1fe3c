#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "support/scratch_folder.hpp"

namespace wobble::testing {

struct Finished {
  /// As a shell reports it: 128 + the signal for a process that was killed.
  int status = 0;
  std::string out;
  std::string err;
  double peak_megabytes = 0;
};

/// A child process, started without a shell. A program's bare name is looked up on PATH.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, const std::filesystem::path& folder = ".",
                   const std::string& input = "");
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void send(int signal) const;
  std::string errors_so_far() const;
  Finished wait();

 private:
  ScratchFolder streams_;
  pid_t id_ = 0;
};

inline Finished run(const std::vector<std::string>& command, const std::filesystem::path& folder = ".",
                    const std::string& input = "") {
  return Process(command, folder, input).wait();
}

}  // namespace wobble::testing
