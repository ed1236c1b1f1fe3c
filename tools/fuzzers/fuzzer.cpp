#include "fuzzers/fuzzer.hpp"

#include <cstdint>

#include "base/error.hpp"
#include "base/parallel.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace wobble;
  try {
    // On one thread, what an input covers is the same every time.
    with_threads(1, [&] { fuzzing::try_input({reinterpret_cast<const char*>(data), size}); });
  } catch (const Error& refusal) {
    fuzzing::require(*refusal.what() != '\0', "a refusal gives its reason");
  }
  return 0;
}
