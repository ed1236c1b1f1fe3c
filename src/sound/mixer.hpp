#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "sound/limiter.hpp"
#include "sound/waveform.hpp"

namespace wobble {

/// Adds up tracks and voices, and limits the sum. It runs forwards from sample 0. The result does not depend on the
/// pieces in which it is asked for, and its memory does not grow with its length.
class Mixer {
 public:
  /// Beyond this many at once, the quietest is faded out.
  static constexpr std::size_t max_voices = 96;
  /// To give a sample, it must know all that starts up to this many samples later.
  static constexpr int look_ahead = Limiter::latency;

  /// A long sound, which is read as it is needed.
  struct Track {
    int channels = 2;
    /// Fills the span, with the channels interleaved, from this sample of the mix on.
    std::function<void(std::int64_t, std::span<float>)> read;
    float volume = 1;
  };

  void add_track(Track track) { tracks_.push_back(std::move(track)); }
  /// `waveform` must outlive this. `start` may be negative, but not among the samples that have been looked at. `pan`
  /// runs from -1, left, to 1, right, at constant power, and 0 leaves both channels as they are.
  void play(const Waveform& waveform, std::int64_t start, double volume, double pan);

  /// The next sample that `mix` gives.
  std::int64_t position() const { return std::max<std::int64_t>(summed_ - look_ahead, 0); }
  /// In stereo, interleaved.
  void mix(std::span<std::int16_t> samples);

 private:
  struct Voice {
    const Waveform* waveform = nullptr;
    std::int64_t start = 0;
    std::array<float, 2> gains{};
    /// It is silent from `end` on, and fades from `fade` on.
    std::int64_t end = 0;
    std::int64_t fade = 0;

    float level_at(std::int64_t sample) const { return waveform->peak_from(sample - start) * (gains[0] + gains[1]); }
  };

  /// Leaves the next so many samples in `block_`.
  void mix_block(std::size_t count);
  void admit(const Voice& voice);
  void add_voice(const Voice& voice);

  std::vector<Track> tracks_;
  /// By start, and then in the order in which they were given.
  std::multimap<std::int64_t, Voice> waiting_;
  std::vector<Voice> voices_;
  Limiter limiter_;
  std::int64_t summed_ = 0;
  std::vector<float> block_;
  std::vector<float> scratch_;
};

}  // namespace wobble
