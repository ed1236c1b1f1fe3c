#include "support/fsync_spy.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <string>

namespace wobble::testing {
namespace {

FsyncSpy* current_spy = nullptr;

}  // namespace

FsyncSpy::FsyncSpy() { current_spy = this; }
FsyncSpy::~FsyncSpy() { current_spy = nullptr; }

}  // namespace wobble::testing

// The linker prefers this to the C library's.
extern "C" int fsync(int fd) {
  wobble::testing::FsyncSpy* const spy = wobble::testing::current_spy;
  if (spy == nullptr) return static_cast<int>(::syscall(SYS_fsync, fd));
  spy->flushed.push_back(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(fd)));
  errno = spy->failure;
  return spy->failure == 0 ? 0 : -1;
}
