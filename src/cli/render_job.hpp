#pragma once

#include <optional>

#include "batch/shard.hpp"
#include "cli/output_options.hpp"
#include "cli/sheets.hpp"
#include "cli/taken_files.hpp"
#include "scene/draw_frame.hpp"

namespace wobble {

/// What the flags of `render` ask for. They are checked before any scene is read.
class RenderJob {
 public:
  explicit RenderJob(const Arguments& arguments);

  /// Renders one of the scenes. `checkpoint` is called after each frame, and may throw to give up.
  void run(const std::string& path, FunctionRef<void()> checkpoint);

 private:
  std::vector<Destination> destinations(const std::string& scene) const;
  std::string atlas_of(const std::string& scene) const;
  void take_files(std::size_t scene, std::span<const int> frames, TakenFiles& taken) const;
  /// All but the frames.
  ClipSettings settings_for(const Destination& destination, const Scene& scene, const Sampling& sampling) const;
  View view_for(const Destination& destination, const Scene& scene) const;

  const Arguments& arguments_;
  double scale_;
  std::optional<Size> size_;
  DebugLevel debug_;
  Shard shard_;
  bool resume_;
  Progress::Style progress_;
  ClipSettings quality_;
  SheetOptions sheets_;
  /// By the scenes that have been rendered.
  TakenFiles taken_;
};

}  // namespace wobble
