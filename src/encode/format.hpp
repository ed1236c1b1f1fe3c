#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/size.hpp"

namespace wobble {

enum class Format { png, mp4, webm, mov, mkv, gif, apng, webp, flc, fli, y4m, rgba, wav };

/// As `--format` spells it, which is also the usual extension.
std::string_view name_of(Format format);
bool is_opaque(Format format);
bool holds_sound(Format format);

/// Where a render goes, and as what.
struct Destination {
  /// Reads `-o OUT` and `--format NAME` (empty if not given). It touches no file. Throws InputError.
  static Destination parse(std::string_view out, std::string_view format_name = {});

  /// How the files of a sequence are named.
  struct Numbering {
    std::string before;
    std::size_t digits = 0;
    std::string after;
  };

  /// As the user wrote it; "-" is standard output.
  std::string out;
  Format format = Format::png;
  std::optional<Numbering> numbering;

  /// With `fill` applied to the user's words. A `#` or `%d` that it puts in is only a character.
  Destination filled_in(FunctionRef<std::string(const std::string&)> fill) const;

  /// The size that the format demands, into which the scene must be fitted.
  std::optional<Size> forced_size() const;

  bool is_standard_output() const { return out == "-"; }
  /// Whether each frame is a file of its own, with its number in the name.
  bool is_sequence() const { return numbering.has_value(); }
  /// The file that holds this frame: `out` itself, unless that is a sequence.
  std::filesystem::path path_of(int frame) const;
  /// The folder that holds the file, or the files of a sequence.
  std::filesystem::path folder() const;
  /// For messages, after "cannot write".
  std::string description() const;
};

}  // namespace wobble
