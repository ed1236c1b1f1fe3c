#include "assets/font/runs.hpp"

#include <fribidi.h>

#include <algorithm>
#include <new>

namespace wobble {
namespace {

/// The line's direction is that of its first letter.
std::vector<FriBidiLevel> embedding_levels(std::u32string_view line) {
  const std::vector<FriBidiChar> letters(line.begin(), line.end());
  const auto length = static_cast<FriBidiStrIndex>(letters.size());
  std::vector<FriBidiCharType> types(length);
  std::vector<FriBidiBracketType> brackets(length);
  std::vector<FriBidiLevel> levels(length);
  fribidi_get_bidi_types(letters.data(), length, types.data());
  fribidi_get_bracket_types(letters.data(), length, types.data(), brackets.data());
  FriBidiParType direction = FRIBIDI_PAR_ON;
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &direction, levels.data()) == 0) {
    throw std::bad_alloc();
  }
  return levels;
}

/// Spaces, punctuation and marks belong to no script, and join their neighbours'.
hb_script_t script_of(char32_t letter) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter);
  return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

/// Rule L2 of the algorithm: from the highest level down, whatever is at least that high turns round.
void put_in_visual_order(std::vector<TextRun>& runs) {
  for (int level = std::ranges::max(runs, {}, &TextRun::level).level; level > 0; --level) {
    const auto high = [&](const TextRun& run) { return run.level >= level; };
    for (auto end = runs.begin(); end != runs.end();) {
      const auto start = std::find_if(end, runs.end(), high);
      end = std::find_if_not(start, runs.end(), high);
      std::reverse(start, end);
    }
  }
}

}  // namespace

std::u32string code_points(std::string_view utf8) {
  // Adding text to a buffer decodes it, and replaces what is malformed.
  hb_buffer_t* const buffer = hb_buffer_create();
  hb_buffer_add_utf8(buffer, utf8.data(), static_cast<int>(utf8.size()), 0, -1);
  std::u32string letters(hb_buffer_get_length(buffer), 0);
  const hb_glyph_info_t* const items = hb_buffer_get_glyph_infos(buffer, nullptr);
  for (std::size_t i = 0; i < letters.size(); ++i) letters[i] = items[i].codepoint;
  hb_buffer_destroy(buffer);
  return letters;
}

std::vector<TextRun> runs_of(std::u32string_view line) {
  if (line.empty()) return {};
  const std::vector<FriBidiLevel> levels = embedding_levels(line);
  std::vector<TextRun> runs;
  for (int i = 0; i < std::ssize(line); ++i) {
    const hb_script_t script = script_of(line[i]);
    const int level = static_cast<unsigned char>(levels[i]);
    const bool continues =
        i > 0 && runs.back().level == level &&
        (script == HB_SCRIPT_COMMON || runs.back().script == HB_SCRIPT_COMMON || script == runs.back().script);
    if (!continues) runs.push_back({i, 0, script, level});
    if (script != HB_SCRIPT_COMMON) runs.back().script = script;
    ++runs.back().length;
  }
  put_in_visual_order(runs);
  return runs;
}

}  // namespace wobble
