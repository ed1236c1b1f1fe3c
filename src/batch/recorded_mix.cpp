#include "batch/recorded_mix.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "encode/sound_feed.hpp"

namespace wobble {
namespace {

InputError lost_its_sound(const FrameSet::Frame& frame) {
  return InputError(
      fmt::format("{} has lost its sound, which another program did not keep; write the scene's with render -o mix.wav "
                  "and name that with --audio, or give --audio none",
                  quote(frame.path.string())));
}

}  // namespace

RecordedMix::RecordedMix(const FrameSet& set, std::int64_t start) : set_(set), frame_start_(start) {
  for (const FrameSet::Frame& frame : set.frames) {
    if (!frame.facts->has_mix_chunk) throw lost_its_sound(frame);
  }
}

std::span<const std::int16_t> RecordedMix::next(std::int64_t count) {
  samples_.erase(samples_.begin(), samples_.begin() + 2 * given_);
  frame_start_ -= std::exchange(given_, count);
  samples_.resize(std::max<std::size_t>(samples_.size(), 2 * count));
  for (; frame_ < set_.frames.size() && frame_start_ < count; ++frame_) {
    const FrameSet::Frame& frame = set_.frames[frame_];
    const auto part = read_mix_chunk(read_file(frame.path));
    if (!part) throw lost_its_sound(frame);
    const std::int64_t length = samples_of_frame(frame.number, set_.record->render.fps).size();
    const std::int64_t skipped = std::max<std::int64_t>(-2 * frame_start_, 0);
    const std::int64_t end = std::min(std::ssize(*part), 2 * length);
    if (skipped < end) {
      samples_.resize(std::max<std::size_t>(samples_.size(), 2 * frame_start_ + end));
      std::copy(part->begin() + skipped, part->begin() + end, samples_.begin() + (2 * frame_start_ + skipped));
    }
    frame_start_ += length;
  }
  return std::span(samples_).first(2 * count);
}

}  // namespace wobble
