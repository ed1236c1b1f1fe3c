#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/size.hpp"
#include "encode/frame_record.hpp"

namespace wobble {

/// PNG files that were found to make one whole clip.
struct FrameSet {
  struct Frame {
    int number = 0;
    std::filesystem::path path;
    /// It shows whether the file is still the one that was checked.
    std::optional<PngFacts> facts;
  };

  /// At least one, by rising number. They have the same size.
  std::vector<Frame> frames;
  /// What the first frame records; none for another program's frames.
  std::optional<FrameRecord> record;
  /// Where any frame of the folder says that its sound is.
  std::set<std::filesystem::path> sound_places;
  std::vector<std::string> notes;

  Size size() const { return frames.front().facts->size; }
};

struct FrameRequest {
  /// A folder, or a pattern such as `out/shot_####.png`.
  std::string place;
  /// As `--frames` spells them. By default all that the frames record, or all from the first to the last.
  std::optional<std::string> frames;
  /// Takes every frame as another program's.
  bool ignore_records = false;
};

/// Throws an InputError if a frame that is asked for is missing or damaged, or does not belong with the others.
FrameSet gather_frames(const FrameRequest& request);

}  // namespace wobble
