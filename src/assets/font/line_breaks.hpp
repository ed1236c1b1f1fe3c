// Where a line may be broken, by Unicode's annexes 14 and 29 as ICU has them.
#pragma once

#include <string_view>
#include <vector>

namespace wobble {

/// Each rises, and ends with the length of the letters.
struct LineBreaks {
  explicit LineBreaks(std::u32string_view letters);

  /// Before a word, after a hyphen, between ideographs and so on.
  std::vector<std::size_t> between_words;
  /// A letter is kept together with its marks.
  std::vector<std::size_t> between_letters;
};

}  // namespace wobble
