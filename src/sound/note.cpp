#include "sound/note.hpp"

#include <array>

#include "base/math.hpp"
#include "base/text.hpp"

namespace wobble {

std::optional<Note> Note::parse(std::string_view name) {
  const std::string word = replaced(replaced(lower_case(name), "♯", "#"), "♭", "b");
  if (word.size() < 2 || word.size() > 3) return std::nullopt;
  const std::size_t letter = std::string_view("cdefgab").find(word.front());
  const int sign = word.size() == 2 ? 0 : word[1] == '#' ? 1 : -1;
  if (sign == -1 && word[1] != 'b') return std::nullopt;
  const int octave = word.back() - '0';
  if (letter == std::string_view::npos || octave < 0 || octave > 8) return std::nullopt;
  constexpr std::array major_scale{0, 2, 4, 5, 7, 9, 11};
  return Note{12 * (octave - 4) + major_scale[letter] + sign};
}

double Note::hertz() const { return 440 * Note{semitones - 9}.ratio(); }

double Note::ratio() const { return power(2, semitones / 12.0); }

}  // namespace wobble
