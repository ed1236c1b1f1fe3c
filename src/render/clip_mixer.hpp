// From a scene's tracks and cues to the sound of each frame.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "scene/stepper.hpp"
#include "sound/mixer.hpp"

namespace wobble {

/// Throws a SceneError for each sound file that cannot be used. Reading a scene leaves that out, because it loads
/// libav.
void check_sounds(const Scene& scene);

/// It always mixes from the start of the clip, so a frame has the same sound whichever others are asked for.
class ClipMixer {
 public:
  /// `frames` rise. They and `scene` must outlive this.
  ClipMixer(const Scene& scene, Rational fps, std::span<const int> frames);

  /// Takes the stepper's cues, and mixes as far as those are known. It passes over the ticks that it has heard already,
  /// from a copy of the stepper.
  void listen(Stepper& stepper);
  /// Whether the next frame's sound is known. For that the stepper must have gone a little past the frame's end.
  bool is_ready() const;
  /// The clip time up to which the cues must be known for that.
  Rational needed_time() const;
  /// The next frame's: stereo, interleaved.
  std::vector<std::int16_t> take();

 private:
  const Waveform& waveform_of(const SoundSource& source, Note note);
  /// Mixes up to this sample, for nothing but what it leaves in the limiter.
  void skip_to(std::int64_t sample);

  const Scene* scene_;
  Rational fps_;
  /// Those that have not been taken.
  std::span<const int> frames_;
  std::vector<const SoundAction*> sounds_;
  std::map<std::pair<SoundSource, Note>, Waveform> waveforms_;
  Mixer mixer_;
  /// The last tick whose cues it has.
  Tick heard_ = -1;
  /// The samples before this one can be mixed.
  std::int64_t known_ = 0;
};

}  // namespace wobble
