#include <algorithm>

#include "assets/track.hpp"
#include "fuzzers/fuzzer.hpp"

void wobble::fuzzing::try_input(std::string_view bytes) {
  // The length picks the options, so that an input is just a file.
  TrackOptions options{.dimensions = bytes.size() % 2 == 0 ? 2 : 3};
  if (bytes.size() % 3 != 0) options.decimal_mark = bytes.size() % 3 == 1 ? '.' : ',';

  const auto keys = parse_track(bytes, "track.csv", options);
  require(!keys.empty(), "there are rows");
  for (const auto& key : keys) require(std::isfinite(key.time) && is_finite(key.value), "the numbers are finite");
  require(std::ranges::is_sorted(keys, {}, &Animated<Vec3>::Key::time), "time runs forwards");
}
