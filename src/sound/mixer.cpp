#include "sound/mixer.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"

namespace wobble {
namespace {

constexpr std::size_t block_length = 1024;
/// Of a voice that makes room for another: 5 ms, which does not click.
constexpr int fade_length = sound_rate / 200;

/// `from` has one channel or two, and `to` has two.
void add_scaled(std::span<const float> from, int channels, std::array<float, 2> gains, float* to) {
  if (channels == 1) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      const float sample = from[i];
      to[2 * i] += sample * gains[0];
      to[2 * i + 1] += sample * gains[1];
    }
    return;
  }
  for (std::size_t i = 0; i < from.size(); i += 2) {
    to[i] += from[i] * gains[0];
    to[i + 1] += from[i + 1] * gains[1];
  }
}

}  // namespace

void Mixer::play(const Waveform& waveform, std::int64_t start, double volume, double pan) {
  WOBBLE_ASSERT(summed_ == 0 || start >= summed_);
  const std::int64_t end = start + waveform.length();
  if (end <= std::max<std::int64_t>(start, 0) || volume == 0) return;
  const std::array gains{static_cast<float>(volume * std::sqrt(1 - pan)),
                         static_cast<float>(volume * std::sqrt(1 + pan))};
  waiting_.emplace(start, Voice{&waveform, start, gains, end, end});
}

void Mixer::mix(std::span<std::int16_t> samples) {
  if (summed_ == 0) mix_block(look_ahead);
  while (!samples.empty()) {
    mix_block(std::min(samples.size() / 2, block_length));
    std::ranges::transform(block_, samples.begin(), [](float sample) {
      // Truncation rounds down once the number is positive.
      return static_cast<std::int16_t>(static_cast<int>(double{sample} * 32768 + 32768.5) - 32768);
    });
    samples = samples.subspan(block_.size());
  }
}

void Mixer::mix_block(std::size_t count) {
  const std::int64_t end = summed_ + static_cast<std::int64_t>(count);
  block_.assign(2 * count, 0);
  for (const Track& track : tracks_) {
    scratch_.resize(count * track.channels);
    track.read(summed_, scratch_);
    add_scaled(scratch_, track.channels, {track.volume, track.volume}, block_.data());
  }
  while (!waiting_.empty() && waiting_.begin()->first < end) admit(waiting_.extract(waiting_.begin()).mapped());
  for (const Voice& voice : voices_) add_voice(voice);
  std::erase_if(voices_, [&](const Voice& voice) { return voice.end <= end; });
  limiter_.process(block_);
  summed_ = end;
}

void Mixer::admit(const Voice& voice) {
  const std::int64_t now = voice.start;
  std::size_t sounding = 0;
  auto quietest = voices_.end();
  float least = voice.level_at(now);
  for (auto other = voices_.begin(); voices_.size() >= max_voices && other != voices_.end(); ++other) {
    if (other->fade <= now) continue;
    ++sounding;
    if (other->level_at(now) >= least) continue;
    least = other->level_at(now);
    quietest = other;
  }
  if (sounding >= max_voices) {
    if (quietest == voices_.end()) return;
    quietest->fade = now;
    quietest->end = std::min(quietest->end, now + fade_length);
    if (quietest->start == now) voices_.erase(quietest);
  }
  voices_.push_back(voice);
}

void Mixer::add_voice(const Voice& voice) {
  const int channels = voice.waveform->channels();
  const std::int64_t end = std::min(voice.end, summed_ + std::ssize(block_) / 2);
  const auto add = [&](std::int64_t from, std::int64_t to, float level) {
    if (from >= to) return;
    add_scaled(voice.waveform->samples().subspan((from - voice.start) * channels, (to - from) * channels), channels,
               {voice.gains[0] * level, voice.gains[1] * level}, &block_[2 * (from - summed_)]);
  };
  add(std::max(voice.start, summed_), std::min(voice.fade, end), 1);
  for (std::int64_t i = std::max(voice.fade, summed_); i < end; ++i)
    add(i, i + 1, 1 - static_cast<float>(i - voice.fade) / fade_length);
}

}  // namespace wobble
