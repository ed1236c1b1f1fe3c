#include "fuzzers/fuzzer.hpp"
#include "render/extremes.hpp"

void wobble::fuzzing::try_input(std::string_view bytes) { testing::play_briefly(std::string(bytes)); }
