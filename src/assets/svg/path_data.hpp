#pragma once

#include <string_view>

#include "draw/path.hpp"

namespace wobble::svg {

struct PathData {
  /// As far as it could be read.
  Path path;
  /// The text from the command that could not be read on; empty if all is well.
  std::string_view fault;
};

/// The `d` of a `<path>`.
PathData parse_path_data(std::string_view text);

}  // namespace wobble::svg
