#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/size.hpp"

namespace wobble {

enum class Format { png, mp4, webm, mov, mkv, gif, apng, webp, flc, fli, y4m, rgba };

/// Where a render goes, and as what.
struct Destination {
  /// Reads `-o OUT` and `--format NAME` (empty if not given). It touches no file. Throws InputError.
  static Destination parse(std::string_view out, std::string_view format_name = {});

  /// As the user wrote it; "-" is standard output.
  std::string out;
  Format format = Format::png;

  /// The size that the format demands, into which the scene must be fitted.
  std::optional<Size> forced_size() const;
};

}  // namespace wobble
