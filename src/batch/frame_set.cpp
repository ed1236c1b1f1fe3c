#include "batch/frame_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/numbered_files.hpp"
#include "batch/provenance.hpp"
#include "scene/frame_list.hpp"

namespace wobble {
namespace {

using Frame = FrameSet::Frame;
using Frames = std::vector<Frame>;

/// Looks at the records of frames, unless they are to be ignored.
struct Records {
  bool ignored = false;

  const FrameRecord* of(const Frame& frame) const {
    return !ignored && frame.facts && frame.facts->record ? &*frame.facts->record : nullptr;
  }
};

/// "frame 7" or "frames 3,7-9", cut short if need be.
std::string named(const std::vector<int>& numbers) {
  constexpr std::size_t longest = 60;
  const std::string list = format_frame_list(numbers);
  if (list.size() <= longest) return (numbers.size() == 1 ? "frame " : "frames ") + list;
  return fmt::format("{} frames, among them {}", numbers.size(), list.substr(0, list.rfind(',', longest)));
}

std::string flag_for(const std::vector<int>& numbers) {
  const std::string list = format_frame_list(numbers);
  return list.empty() || list.size() > 60 ? "--frames" : "--frames " + list;
}

Frames inspected(const std::vector<NumberedFile>& files) {
  Frames frames(files.size());
  parallel_for(files.size(),
               [&](std::size_t i) { frames[i] = {files[i].number, files[i].path, inspect_png_file(files[i].path)}; });
  return frames;
}

/// A sequence may have been renumbered as a whole, say from 1001. Its frames go by the numbers that they record.
void undo_renumbering(Frames& frames, Records records) {
  std::map<int, std::size_t> votes;
  for (const Frame& frame : frames) {
    if (const FrameRecord* record = records.of(frame)) ++votes[frame.number - record->frame];
  }
  if (votes.size() != 1 || votes.begin()->first > frames.front().number) return;
  if (votes.begin()->second * 2 <= frames.size()) return;
  for (Frame& frame : frames) frame.number -= votes.begin()->first;
}

/// Every frame that is there, or that one of them says was selected. Without records, all from the first to the last.
std::vector<int> expected_numbers(const Frames& frames, Records records) {
  std::vector<bool> expected(frames.back().number + 1);
  std::set<std::string> selections;
  for (const Frame& frame : frames) {
    expected[frame.number] = true;
    const FrameRecord* record = records.of(frame);
    if (record == nullptr || !selections.insert(record->render.selection).second) continue;
    const std::vector<int> selection = selection_of(record->render);
    if (!selection.empty()) expected.resize(std::max<std::size_t>(expected.size(), selection.back() + 1));
    for (const int number : selection) expected[number] = true;
  }
  if (selections.empty()) {
    // A span past the limit cannot be whole, and its first gap is enough to say so.
    const int first = frames.front().number;
    std::fill_n(expected.begin() + first, std::min(frames.back().number - first, 2 * Scene::max_frames), true);
  }
  std::vector<int> numbers;
  for (int number = 0; number < std::ssize(expected); ++number) {
    if (expected[number]) numbers.push_back(number);
  }
  return numbers;
}

/// The frames of the whole scene, as far as the records tell.
int recorded_frame_count(const Frames& frames, Records records) {
  int count = 0;
  for (const Frame& frame : frames) {
    if (const FrameRecord* record = records.of(frame)) count = std::max(count, record->render.frame_count);
  }
  return count <= Scene::max_frames ? count : 0;
}

std::vector<int> asked_numbers(const FrameRequest& request, const Frames& frames, Records records) {
  std::vector<int> expected = expected_numbers(frames, records);
  if (!request.frames) return expected;
  // `last` is the last that is expected, but a number may be any of the scene's: 0-10:3 was rendered as 0, 3, 6 and 9.
  int count = expected.back() + 1;
  if (lower_case(*request.frames).find("last") == std::string::npos) {
    count = std::max(count, recorded_frame_count(frames, records));
  }
  try {
    return parse_frame_list(*request.frames, count);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--frames, for {}: {}", quote(request.place), error.what()));
  }
}

std::vector<int> numbers_of(const Frames& frames) {
  std::vector<int> numbers(frames.size());
  std::ranges::transform(frames, numbers.begin(), &Frame::number);
  return numbers;
}

/// Whether it was wobble that made them, and so can make them again.
bool any_recorded(const Frames& frames) {
  return std::ranges::any_of(frames, [](const Frame& frame) { return Records().of(frame) != nullptr; });
}

void require_whole(const Frames& frames) {
  std::vector<int> damaged;
  for (const Frame& frame : frames) {
    if (!frame.facts) damaged.push_back(frame.number);
  }
  if (damaged.empty()) return;
  const Frame& first = *std::ranges::find(frames, damaged.front(), &Frame::number);
  throw InputError(fmt::format("{} is damaged, cut short or no PNG file; make {} again{}", quote(first.path.string()),
                               named(damaged), any_recorded(frames) ? ", as render --resume does" : ""));
}

/// Equal for frames that belong together, and fit for a message.
std::string origin_of(const Frame& frame, Records records) {
  const Size size = frame.facts->size;
  const FrameRecord* record = records.of(frame);
  if (record == nullptr) {
    return fmt::format("{}x{}{}", size.width, size.height, records.ignored ? "" : ", from another program");
  }
  return fmt::format("{}x{}, render {}{}", size.width, size.height, quote(record->render.digest),
                     record->retouched ? " changed by another program" : "");
}

void require_one_origin(const Frames& frames, Records records, const std::string& place) {
  std::map<std::string, std::vector<int>> by_origin;
  for (const Frame& frame : frames) by_origin[origin_of(frame, records)].push_back(frame.number);
  if (by_origin.size() == 1) return;

  const auto most = std::ranges::max_element(by_origin, {}, [](const auto& entry) { return entry.second.size(); });
  const auto odd = most == by_origin.begin() ? std::next(most) : by_origin.begin();
  const Frame& example = *std::ranges::find(frames, odd->second.front(), &Frame::number);
  const bool same_size =
      std::ranges::all_of(frames, [&](const Frame& f) { return f.facts->size == example.facts->size; });
  throw InputError(fmt::format(
      "{} holds a mix of renders: {} ({}), but {} ({}), such as {}; render again with --resume and remove what is "
      "left over, or pick one set with {}{}",
      quote(place), named(most->second), most->first, named(odd->second), odd->first,
      quote(example.path.filename().string()), flag_for(most->second),
      same_size ? ", or take them as they are with --ignore-records" : ""));
}

void require_true_numbers(const Frames& frames, Records records) {
  for (const Frame& frame : frames) {
    const FrameRecord* record = records.of(frame);
    if (record == nullptr || record->frame == frame.number) continue;
    throw InputError(
        fmt::format("{} holds frame {} in the place of frame {}; render it again, as --resume does, or "
                    "take the frames as they are with --ignore-records",
                    quote(frame.path.string()), record->frame, frame.number));
  }
}

void require_all(const std::vector<int>& asked, const Frames& frames, const std::string& place) {
  const std::vector<int> present = numbers_of(frames);
  std::vector<int> missing;
  std::ranges::set_difference(asked, present, std::back_inserter(missing));
  if (missing.empty()) return;
  throw InputError(fmt::format("{} is missing {}; finish the render{}, or encode a part with {}", quote(place),
                               named(missing), any_recorded(frames) ? ", as --resume does" : "", flag_for(present)));
}

/// When a clip was split by `--frames` and a part in the middle was lost, no frame records that it was ever wanted.
std::vector<std::string> notes_on_gaps(const Frames& frames, Records records) {
  if (records.of(frames.front()) == nullptr) return {};
  const auto selection = [&](const Frame& frame) { return records.of(frame)->render.selection; };
  std::vector<int> skipped;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    if (selection(frames[i - 1]) == selection(frames[i])) continue;
    for (int number = frames[i - 1].number + 1; number < frames[i].number; ++number) skipped.push_back(number);
  }
  if (skipped.empty()) return {};
  return {fmt::format("the clip skips {}, between the parts of two renders; if a part was lost, render it with {}",
                      named(skipped), flag_for(skipped))};
}

/// Shards may have seen the sound from different places, and `--resume` tells only one frame that it has moved.
std::set<std::filesystem::path> sound_places(const Frames& frames, Records records) {
  std::set<std::filesystem::path> places;
  for (const Frame& frame : frames) {
    const FrameRecord* record = records.of(frame);
    if (record != nullptr && record->render.sound) places.insert(frame.path.parent_path() / record->render.sound->file);
  }
  return places;
}

}  // namespace

FrameSet gather_frames(const FrameRequest& request) {
  const Records records{request.ignore_records};
  Frames frames = inspected(list_numbered_files(request.place));
  undo_renumbering(frames, records);
  const std::vector<int> asked = asked_numbers(request, frames, records);
  FrameSet set{.sound_places = sound_places(frames, records)};
  std::erase_if(frames, [&](const Frame& frame) { return !std::ranges::binary_search(asked, frame.number); });

  require_whole(frames);
  if (!frames.empty()) require_one_origin(frames, records, request.place);
  require_true_numbers(frames, records);
  require_all(asked, frames, request.place);

  set.frames = std::move(frames);
  if (const FrameRecord* record = records.of(set.frames.front())) set.record = *record;
  if (!request.frames) set.notes = notes_on_gaps(set.frames, records);
  return set;
}

}  // namespace wobble
