#include "base/atomic_file.hpp"
#include "cli/command_line.hpp"

int main(int count, char** words) {
  return static_cast<int>(wobble::reporting_errors([&] {
    wobble::clean_up_on_signals();
    return wobble::run_command_line(count, words);
  }));
}
