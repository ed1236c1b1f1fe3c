#pragma once

#include <memory>
#include <vector>

#include "encode/output.hpp"

namespace wobble {

struct SheetGrid {
  int columns = 1;
  int rows = 1;

  /// As many of `frames` as there are cells, evenly spread from the first to the last.
  std::vector<int> pick(const std::vector<int>& frames) const;
};

/// One PNG of the frames that `grid` picks, pixel for pixel, each with its number and time in the margin below it.
/// Throws InputError if it would be too large, or OutputError.
std::unique_ptr<Output> open_contact_sheet(const Destination& destination, const ClipSettings& settings,
                                           SheetGrid grid);

}  // namespace wobble
