#include "base/colour.hpp"
#include "fuzzers/fuzzer.hpp"

void wobble::fuzzing::try_input(std::string_view bytes) {
  const Colour colour = parse_colour(bytes);
  for (const double channel : {colour.r, colour.g, colour.b, colour.a}) {
    require(channel >= 0 && channel <= 1, "each channel is from 0 to 1");
  }
}
