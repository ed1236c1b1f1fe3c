#include <algorithm>
#include <functional>

#include "fuzzers/fuzzer.hpp"
#include "scene/frame_list.hpp"

void wobble::fuzzing::try_input(std::string_view bytes) {
  constexpr int frame_count = 300;
  const std::vector<int> frames = parse_frame_list(bytes, frame_count);
  require(!frames.empty() && frames.front() >= 0 && frames.back() < frame_count, "the frames are the scene's");
  require(std::ranges::adjacent_find(frames, std::greater_equal()) == frames.end(), "the frames rise");
  require(parse_frame_list(format_frame_list(frames), frame_count) == frames, "a written list reads back");
}
