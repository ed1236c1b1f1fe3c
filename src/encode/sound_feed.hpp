#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "encode/output.hpp"
#include "encode/sound.hpp"

namespace wobble {

struct SampleRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  std::int64_t size() const { return end - begin; }
};

std::int64_t nearest_sample(Rational time);
/// From its own time to the next frame's.
SampleRange samples_of_frame(int frame, Rational fps);

/// A clip's sound, frame by frame: the mix, the soundtrack or silence. Each frame brings the sound of its own moment,
/// so sound and picture stay together across any gap in the selection.
class SoundFeed {
 public:
  /// `settings` must outlive this. Throws as `Sound` does.
  explicit SoundFeed(const ClipSettings& settings);

  int channels() const { return file_ ? file_->channels() : 2; }
  /// Of all the frames, in samples.
  std::int64_t length() const;
  /// Call it for each frame in turn. The channels are interleaved.
  void feed(const OutgoingFrame& frame, FunctionRef<void(std::span<const float>)> take);

 private:
  const ClipSettings& settings_;
  std::optional<Sound> file_;
  std::vector<float> samples_;
  int fed_ = 0;
};

}  // namespace wobble
