#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "render/clip_mixer.hpp"
#include "render/motion_blur.hpp"

namespace wobble {

struct SimulatedFrame {
  int number = 0;
  /// To be drawn, unless motion blur has drawn the `images` already.
  Snapshot snapshot;
  /// One for each view.
  std::vector<Image> images;
  std::vector<std::int16_t> sound;
};

/// The first stage of the frame pipeline. A frame's sound lasts until the next frame, so with a mix it runs a frame or
/// two ahead of what it gives out, and one simulation serves both picture and sound.
class FrameSource {
 public:
  /// Its arguments must outlive it. Without `views` a frame has only its sound. `checkpoints` may be null.
  FrameSource(const Scene& scene, Rational fps, std::span<const int> frames, const std::vector<View>& views, bool mixes,
              CheckpointStore* checkpoints);

  /// How many frames to have under way at once.
  std::size_t slots() const { return slots_; }
  /// Returns false after the last. The memory of the frame's images is used again.
  bool next(SimulatedFrame& frame);

 private:
  /// Goes on to the next frame, or part of the way.
  void step(std::vector<Image>& spare);
  void listen_ahead();

  Rational fps_;
  /// Those that have not been simulated.
  std::span<const int> frames_;
  bool has_pictures_;
  bool has_checkpoints_;
  Stepper stepper_;
  std::optional<MotionBlur> blur_;
  std::optional<ClipMixer> mixer_;
  std::size_t slots_ = 1;
  /// The clip time that the stepper has been taken to.
  Rational clock_;
  std::deque<SimulatedFrame> ahead_;
};

}  // namespace wobble
