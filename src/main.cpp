#include "base/atomic_file.hpp"
#include "base/memory.hpp"
#include "cli/command_line.hpp"

int main(int count, char** words) {
  return static_cast<int>(wobble::reporting_errors([&] {
    wobble::keep_freed_memory();
    wobble::clean_up_on_signals();
    return wobble::run_command_line(count, words);
  }));
}
