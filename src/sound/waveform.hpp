#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/sound_rate.hpp"

namespace wobble {

/// A sound that is held in memory, at `sound_rate`.
class Waveform {
 public:
  /// Five minutes.
  static constexpr std::int64_t max_length = 300 * sound_rate;

  /// One or two channels, interleaved.
  Waveform(std::vector<float> samples, int channels);

  int channels() const { return channels_; }
  std::int64_t length() const { return std::ssize(samples_) / channels_; }
  std::span<const float> samples() const { return samples_; }
  /// The largest magnitude from about this sample on.
  float peak_from(std::int64_t sample) const { return peaks_[sample / samples_per_peak]; }

  /// Played this many times as fast, and so as high, by windowed sinc interpolation. It is cut at `max_length`.
  Waveform resampled(double speed) const;

 private:
  static constexpr std::int64_t samples_per_peak = 256;

  std::vector<float> samples_;
  int channels_;
  std::vector<float> peaks_;
};

}  // namespace wobble
