#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>

#include "base/sound_rate.hpp"

namespace wobble {

/// A look-ahead limiter for stereo. It turns the gain down smoothly before a peak comes, so no wave is cut off, and it
/// leaves untouched what stays under the ceiling.
class Limiter {
 public:
  static constexpr float ceiling = 0.95F;
  /// What comes out is this many samples behind what goes in: 5 ms.
  static constexpr int latency = sound_rate / 200;

  Limiter() { gains_.fill(unity); }

  /// In place, with the channels interleaved.
  void process(std::span<float> samples);

 private:
  /// Gains are fixed-point numbers, so that their running sum never drifts.
  static constexpr std::int64_t unity = 1 << 30;
  static constexpr int window = latency + 1;

  struct Demand {
    std::int64_t sample;
    std::int64_t gain;
  };

  /// The least gain that any recent sample needs.
  std::int64_t held_gain(float peak);

  std::int64_t position_ = 0;
  /// A monotonic queue, for a sliding minimum.
  std::deque<Demand> demands_;
  std::int64_t envelope_ = unity;
  /// The last values of the envelope, whose mean is the gain, and the last samples. Both are rings.
  std::array<std::int64_t, window> gains_{};
  std::int64_t sum_ = unity * window;
  std::array<std::array<float, 2>, window> delayed_{};
};

}  // namespace wobble
