#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <hb.h>

#include "assets/font/font.hpp"

namespace wobble {

/// A stretch of a line in one script, direction and font, which is what HarfBuzz can shape at once.
struct TextRun {
  int first;
  int length;
  hb_script_t script;
  /// Of embedding, by Unicode's bidirectional algorithm. Odd levels run from right to left.
  int level;
  const Font* font;
};

enum class TextDirection : bool { left_to_right, right_to_left };

/// That of its first letter which has one.
TextDirection direction_of(std::u32string_view paragraph);

std::u32string code_points(std::string_view utf8);

/// In the order in which they stand on the page, from the left.
std::vector<TextRun> runs_of(std::u32string_view line, TextDirection paragraph, const Fonts& fonts);

}  // namespace wobble
