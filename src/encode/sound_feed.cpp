#include "encode/sound_feed.hpp"

#include <algorithm>

namespace wobble {

std::int64_t nearest_sample(Rational time) { return nearest_whole(time * Rational(sound_rate)); }

SampleRange samples_of_frame(int frame, Rational fps) {
  return {nearest_sample(Rational(frame) / fps), nearest_sample(Rational(frame + 1) / fps)};
}

SoundFeed::SoundFeed(const ClipSettings& settings) : settings_(settings) {
  if (settings.soundtrack) file_.emplace(settings.soundtrack->file);
}

std::int64_t SoundFeed::length() const {
  if (!settings_.has_mix) return nearest_sample(Rational(std::ssize(settings_.frames)) / settings_.fps);
  std::int64_t sum = 0;
  for (const int frame : settings_.frames) sum += samples_of_frame(frame, settings_.fps).size();
  return sum;
}

void SoundFeed::feed(const OutgoingFrame& frame, FunctionRef<void(std::span<const float>)> take) {
  if (settings_.has_mix) {
    samples_.resize(frame.sound.size());
    std::ranges::transform(frame.sound, samples_.begin(),
                           [](std::int16_t sample) { return static_cast<float>(sample) / 32768; });
    return take(samples_);
  }
  const auto [begin, end] = samples_of_frame(fed_, settings_.fps);
  const std::int64_t lead =
      file_ ? nearest_sample(Rational(frame.number - fed_) / settings_.fps - settings_.soundtrack->start) : 0;
  for (std::int64_t at = begin; at < end; at += sound_rate) {
    samples_.resize(std::min<std::int64_t>(end - at, sound_rate) * channels());
    if (file_) file_->read(at + lead, samples_);
    take(samples_);
  }
  ++fed_;
}

}  // namespace wobble
