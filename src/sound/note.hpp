#pragma once

#include <compare>
#include <optional>
#include <string_view>

namespace wobble {

/// A pitch of the equal-tempered scale in which A4 is 440 Hz.
struct Note {
  /// Above C4.
  int semitones = 0;

  /// Scientific pitch notation from C0 to B8, such as `C4`, `F#3` or `Bb5`, in any letter case.
  static std::optional<Note> parse(std::string_view name);

  double hertz() const;
  /// Its frequency over that of C4.
  double ratio() const;

  friend auto operator<=>(Note, Note) = default;
};

}  // namespace wobble
