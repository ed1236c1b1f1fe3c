// Keeping text within a width.
#include <algorithm>

#include "assets/font/line_breaks.hpp"
#include "assets/font/runs.hpp"
#include "assets/font/shaped_text.hpp"

namespace wobble {
namespace {

/// Spaces at a break take no room, and a soft hyphen there shows.
std::u32string as_broken_line(std::u32string_view letters) {
  std::u32string line(letters.substr(0, letters.find_last_not_of(U" \u2003\u3000") + 1));
  if (line.ends_with(U'\u00ad')) line.back() = U'-';
  return line;
}

/// The last of the rising `ends` that fits, if the first does. It gallops, so a line costs little however long the rest
/// of its paragraph is.
template <class Fits>
std::size_t last_that_fits(std::span<const std::size_t> ends, const Fits& fits) {
  std::size_t good = 0;
  std::size_t stride = 1;
  for (; good + stride < ends.size() && fits(ends[good + stride]); stride *= 2) good += stride;
  const auto open = ends.subspan(good + 1, std::min(stride, ends.size() - good) - 1);
  return *(std::ranges::partition_point(open, fits) - 1);
}

}  // namespace

// Greedy, as browsers are. Each try is shaped as the line that it would be, so kerning and joining are right at its
// end.
ShapedText ShapedText::wrapped(double max_width, const TextLayout& layout) const {
  ShapedText result = *this;
  result.lines_.clear();
  for (const Line& paragraph : lines_) {
    if (width_of(paragraph, layout) <= max_width || paragraph.letters.empty()) {
      result.lines_.push_back(paragraph);
      continue;
    }
    const std::u32string_view letters = paragraph.letters;
    const LineBreaks breaks(letters);
    const TextDirection direction = direction_of(letters);
    for (std::size_t start = 0, end = 0; start < letters.size(); start = end) {
      const auto line_to = [&](std::size_t to) {
        return shaped(as_broken_line(letters.substr(start, to - start)), direction);
      };
      const auto fits = [&](std::size_t to) { return width_of(line_to(to), layout) <= max_width; };
      const auto after_start = [&](const std::vector<std::size_t>& ends) {
        return std::span(std::ranges::upper_bound(ends, start), ends.end());
      };
      // A word that is too long for any line is cut between its letters, and a line takes at least one of those.
      end = last_that_fits(after_start(breaks.between_letters), fits);
      const auto words = after_start(breaks.between_words);
      for (auto word = std::ranges::upper_bound(words, end); word != words.begin(); --word) {
        if (word != words.begin() + 1 && !fits(word[-1])) continue;
        end = word[-1];
        break;
      }
      result.lines_.push_back(line_to(end));
    }
  }
  return result;
}

TextLayout ShapedText::shrunk(double max_width, TextLayout layout) const {
  const double widest = width(layout);
  if (widest <= max_width) return layout;
  layout.size *= max_width / widest;
  layout.letter_spacing *= max_width / widest;
  return layout;
}

}  // namespace wobble
