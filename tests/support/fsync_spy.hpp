#pragma once

#include <filesystem>
#include <vector>

namespace wobble::testing {

/// While it lives, it stands in for `fsync` in this process. A power cut cannot be tested, but the calls can.
struct FsyncSpy {
  FsyncSpy();
  ~FsyncSpy();
  FsyncSpy(const FsyncSpy&) = delete;
  FsyncSpy& operator=(const FsyncSpy&) = delete;

  /// Each file or folder, under the name that it had at the time.
  std::vector<std::filesystem::path> flushed;
  /// If it is not 0, every call fails with this errno.
  int failure = 0;
};

}  // namespace wobble::testing
