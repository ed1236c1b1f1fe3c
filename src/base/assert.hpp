// Checks of the program's own invariants. Bad input is never an assertion: it throws an Error.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace wobble {

/// Debug builds, the sanitizers' among them, check assertions and validate whole data structures on every tick.
#ifdef NDEBUG
inline constexpr bool validating = false;
#else
inline constexpr bool validating = true;
#endif

[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: wobble has a bug: expected %s\n", file, line, condition);
  std::abort();
}

}  // namespace wobble

/// Checked in every build. It is for `validate` functions, which tests call too.
#define WOBBLE_VERIFY(condition) ((condition) ? void() : ::wobble::fail_assertion(#condition, __FILE__, __LINE__))

/// Checked only while `validating`.
#define WOBBLE_ASSERT(condition) (::wobble::validating ? WOBBLE_VERIFY(condition) : void())
