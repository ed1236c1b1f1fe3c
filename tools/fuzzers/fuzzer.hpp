// What the libFuzzer targets share. A crash, a sanitizer's report, a timeout, a failed `require` and any exception
// but an Error are all findings.
#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <string_view>

namespace wobble::fuzzing {

inline void require(bool holds, std::string_view claim) {
  if (holds) return;
  fmt::print(stderr, "it is not so that {}\n", claim);
  std::abort();
}

/// Each target defines it. It may refuse its input by throwing an Error.
void try_input(std::string_view bytes);

}  // namespace wobble::fuzzing
