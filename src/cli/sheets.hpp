#pragma once

#include <optional>

#include "cli/command.hpp"
#include "render/contact_sheet.hpp"
#include "render/sprite_sheet.hpp"

namespace wobble {

/// The flags that gather the frames in one picture. It takes the place of the single PNG among the outputs.
class SheetOptions {
 public:
  static Parameters parameters();

  explicit SheetOptions(const Arguments& arguments);

  /// Throws InputError if a sheet is wanted, and no destination or more than one could hold it.
  void check(const std::vector<Destination>& destinations) const;

  /// The selected frames, less those that no destination would show.
  std::vector<int> frames_to_draw(const std::vector<Destination>& destinations, const std::vector<int>& selected) const;

  /// A sheet, or else what `open_output` gives. `atlas` is the value of --atlas for this scene.
  std::unique_ptr<Output> open(const Destination& destination, const ClipSettings& settings,
                               const std::string& atlas) const;

 private:
  std::optional<SheetGrid> grid_;
  std::optional<Atlas> atlas_;
};

}  // namespace wobble
