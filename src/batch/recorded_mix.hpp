#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "batch/frame_set.hpp"

namespace wobble {

/// The parts of the mix that a set's frames hold, one after another, with endless silence before and after.
class RecordedMix {
 public:
  /// `set` must record a mix, and outlive this. It begins at the sample `start`. Throws InputError if a frame has lost
  /// its part.
  RecordedMix(const FrameSet& set, std::int64_t start);

  /// The next so many samples, valid until the next call. Throws InputError.
  std::span<const std::int16_t> next(std::int64_t count);

 private:
  const FrameSet& set_;
  /// The frame that is read next, and where its part starts, counted from the first of `samples_`.
  std::size_t frame_ = 0;
  std::int64_t frame_start_;
  /// It starts with those that were given out last.
  std::vector<std::int16_t> samples_;
  std::int64_t given_ = 0;
};

}  // namespace wobble
