#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "anim/animated.hpp"

namespace wobble {

struct TrackOptions {
  int dimensions = 2;
  /// For a column of frame numbers.
  double fps = 30;
  /// A point or a comma, where the file leaves it in doubt.
  std::optional<char> decimal_mark;
};

/// Reads a recorded pointer from the bytes of a CSV file: a time and a position in each row (docs/routes.md).
/// Throws an InputError that starts with `name` and the line.
std::vector<Animated<Vec3>::Key> parse_track(std::string_view bytes, const std::string& name,
                                             const TrackOptions& options = {});

}  // namespace wobble
