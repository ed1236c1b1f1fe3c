#pragma once

#include <mutex>
#include <optional>

#include "batch/shard.hpp"
#include "cli/data_rows.hpp"
#include "cli/output_options.hpp"
#include "cli/sheets.hpp"
#include "cli/taken_files.hpp"
#include "scene/checkpoints/store.hpp"
#include "scene/draw_frame.hpp"

namespace wobble {

/// What the flags of `render` ask for. They are checked before any scene is read.
class RenderJob {
 public:
  explicit RenderJob(const Arguments& arguments);

  /// Renders one of the scenes, or with --data each of its rows. `poll` is called after each frame, and may throw
  /// to give up.
  void run(const std::string& path, FunctionRef<void()> poll);

 private:
  /// One render: of a scene, by its place on the command line, or of one row for it.
  struct Variant {
    std::size_t scene = 0;
    DataRows* rows = nullptr;
    std::size_t row = 0;

    void print(const std::vector<std::string>& lines) const;
  };

  void run_rows(std::size_t scene, FunctionRef<void()> poll);
  void render_variant(const Scene& scene, const Variant& variant, FunctionRef<void()> poll);
  /// The names in braces in the outputs, but for those that need no column.
  std::vector<std::string> columns_in_outputs() const;
  std::string filled_in(const std::string& name, const Variant& variant) const;
  std::vector<Destination> destinations(const Variant& variant) const;
  std::string atlas_of(const Variant& variant) const;
  void take_files(const Variant& variant, std::span<const int> frames, TakenFiles& taken) const;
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
  /// May be null.
  std::unique_ptr<CheckpointStore> checkpoints_;
  /// By the scenes that have been rendered.
  TakenFiles taken_;
  std::mutex taking_;
};

}  // namespace wobble
