#include "sound/limiter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wobble {

std::int64_t Limiter::held_gain(float peak) {
  // For a whole wave of the lowest note, or the gain would follow the wave and distort it.
  constexpr int hold = sound_rate / 40;
  if (peak > ceiling) {
    const auto gain = static_cast<std::int64_t>(unity * (double{ceiling} / peak));
    while (!demands_.empty() && demands_.back().gain >= gain) demands_.pop_back();
    demands_.push_back({position_, gain});
  }
  if (!demands_.empty() && demands_.front().sample + latency + hold < position_) demands_.pop_front();
  return demands_.empty() ? unity : demands_.front().gain;
}

void Limiter::process(std::span<float> samples) {
  constexpr int release = sound_rate / 8;
  for (std::size_t i = 0; i < samples.size(); i += 2, ++position_) {
    const std::int64_t held = held_gain(std::max(std::abs(samples[i]), std::abs(samples[i + 1])));
    envelope_ = std::min(held, envelope_ + (unity - envelope_) / release + 1);
    const std::int64_t slot = position_ % window;
    sum_ += envelope_ - std::exchange(gains_[slot], envelope_);
    delayed_[slot] = {samples[i], samples[i + 1]};
    const double gain = static_cast<double>(sum_) / (unity * window);
    const std::array<float, 2>& oldest = delayed_[slot + 1 == window ? 0 : slot + 1];
    samples[i] = static_cast<float>(oldest[0] * gain);
    samples[i + 1] = static_cast<float>(oldest[1] * gain);
  }
}

}  // namespace wobble
