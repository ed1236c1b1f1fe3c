// From PNG frames to clips.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/function_ref.hpp"
#include "batch/frame_set.hpp"
#include "batch/recorded_mix.hpp"
#include "encode/output.hpp"

namespace wobble {

/// What the user asks for in place of what the frames record.
struct Playback {
  std::optional<Rational> fps;
  std::optional<std::filesystem::path> sound;
  std::optional<Rational> sound_start;
  bool silent = false;
};

/// Writes a set of frames, which must outlive it, as the clips that a render would have written.
class Assembly {
 public:
  /// Opens the outputs. Of `quality`, only what the frames cannot know is used. Throws as `open_output` does.
  Assembly(const FrameSet& set, const Playback& playback, const std::vector<Destination>& destinations,
           ClipSettings quality);

  /// What the user should know.
  const std::vector<std::string>& notes() const { return notes_; }

  /// Progress is told as by `render`. Throws InputError if a frame has changed since the set was gathered.
  void write(FunctionRef<void(int done)> on_progress, FunctionRef<void(int done, int total)> on_study);

 private:
  struct Target {
    Size size;
    std::unique_ptr<Output> output;
  };
  struct Slot;

  void read_frames(const std::vector<int>& numbers, FunctionRef<void(Slot&)> prepare,
                   FunctionRef<void(Slot&)> deliver) const;

  const FrameSet& set_;
  /// What the outputs call each frame of the set. A frame takes the sound of the moment that its number says.
  std::vector<int> numbers_;
  Rational fps_;
  std::optional<RecordedMix> mix_;
  std::vector<Target> targets_;
  std::vector<std::string> notes_;
};

}  // namespace wobble
