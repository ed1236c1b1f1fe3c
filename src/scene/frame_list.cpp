#include "scene/frame_list.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

[[noreturn]] void refuse(std::string_view item) {
  throw InputError(fmt::format("{} is not a frame or a range; write 12, 0-99, 1-3,7,10-50:5 or last", quote(item)));
}

std::int64_t parse_frame(std::string_view text, std::string_view item, int frame_count) {
  if (equal_ignoring_case(trim(text), "last")) return frame_count - 1;
  const auto frame = parse_integer(text);
  if (!frame) refuse(item);
  if (*frame >= frame_count) {
    throw InputError(fmt::format("frame {} is past the end; the scene has {}, from 0 to {}", *frame,
                                 counted(frame_count, "frame"), frame_count - 1));
  }
  return *frame;
}

}  // namespace

std::vector<int> parse_frame_list(std::string_view text, int frame_count) {
  std::vector<bool> selected(frame_count);
  for (const std::string_view item : split(text, ",")) {
    const auto range_and_step = split(item, ":");
    const auto ends = split(range_and_step[0], "-");
    const std::int64_t step = range_and_step.size() > 1 ? parse_integer(range_and_step[1]).value_or(0) : 1;
    if (range_and_step.size() > ends.size() || ends.size() > 2 || step < 1) refuse(item);
    const std::int64_t first = parse_frame(ends.front(), item, frame_count);
    const std::int64_t last = parse_frame(ends.back(), item, frame_count);
    if (last < first) throw InputError(fmt::format("{} runs backwards; write {}-{}", quote(item), last, first));
    for (std::int64_t i = 0; i <= (last - first) / step; ++i) selected[first + i * step] = true;
  }
  std::vector<int> frames;
  for (int frame = 0; frame < frame_count; ++frame) {
    if (selected[frame]) frames.push_back(frame);
  }
  return frames;
}

std::string format_frame_list(std::span<const int> frames) {
  std::string text;
  while (!frames.empty()) {
    const int step = frames.size() > 1 ? frames[1] - frames[0] : 1;
    std::size_t run = 1;
    while (run < frames.size() && frames[run] - frames[run - 1] == step) ++run;
    if (run == 2 && step > 1) run = 1;
    text += fmt::format("{}{}", text.empty() ? "" : ",", frames[0]);
    if (run > 1) text += fmt::format("-{}", frames[run - 1]);
    if (run > 1 && step > 1) text += fmt::format(":{}", step);
    frames = frames.subspan(run);
  }
  return text;
}

}  // namespace wobble
