#include "assets/font/runs.hpp"

#include <fribidi.h>

#include <algorithm>
#include <new>

namespace wobble {
namespace {

std::vector<FriBidiLevel> embedding_levels(std::u32string_view line, TextDirection paragraph) {
  const std::vector<FriBidiChar> letters(line.begin(), line.end());
  const auto length = static_cast<FriBidiStrIndex>(letters.size());
  std::vector<FriBidiCharType> types(length);
  std::vector<FriBidiBracketType> brackets(length);
  std::vector<FriBidiLevel> levels(length);
  fribidi_get_bidi_types(letters.data(), length, types.data());
  fribidi_get_bracket_types(letters.data(), length, types.data(), brackets.data());
  FriBidiParType direction = paragraph == TextDirection::right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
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

/// A mark, a joiner or a selector, which is shaped with the letter before it.
bool is_attached(char32_t letter) {
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), letter);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

/// For the letter that `letters` start with: the first font that has it with its marks, or else without them.
const Font* font_for(std::u32string_view letters, const Fonts& fonts) {
  if (fonts.size() == 1) return &fonts.front();
  const std::u32string_view cluster(letters.begin(), std::find_if_not(letters.begin() + 1, letters.end(), is_attached));
  for (const std::u32string_view wanted : {cluster, cluster.substr(0, 1)}) {
    for (const Font& font : fonts) {
      if (std::ranges::all_of(wanted, [&](char32_t letter) { return font.has_letter(letter); })) return &font;
    }
  }
  return &fonts.front();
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

TextDirection direction_of(std::u32string_view paragraph) {
  std::vector<FriBidiCharType> types(paragraph.size());
  std::ranges::transform(paragraph, types.begin(), [](char32_t letter) { return fribidi_get_bidi_type(letter); });
  const bool is_backwards =
      !types.empty() &&
      fribidi_get_par_direction(types.data(), static_cast<FriBidiStrIndex>(types.size())) == FRIBIDI_PAR_RTL;
  return is_backwards ? TextDirection::right_to_left : TextDirection::left_to_right;
}

std::vector<TextRun> runs_of(std::u32string_view line, TextDirection paragraph, const Fonts& fonts) {
  if (line.empty()) return {};
  const std::vector<FriBidiLevel> levels = embedding_levels(line, paragraph);
  std::vector<TextRun> runs;
  for (int i = 0; i < std::ssize(line); ++i) {
    const hb_script_t script = script_of(line[i]);
    const int level = static_cast<unsigned char>(levels[i]);
    const Font* const font = i > 0 && is_attached(line[i]) ? runs.back().font : font_for(line.substr(i), fonts);
    const bool continues =
        i > 0 && runs.back().level == level && runs.back().font == font &&
        (script == HB_SCRIPT_COMMON || runs.back().script == HB_SCRIPT_COMMON || script == runs.back().script);
    if (!continues) runs.push_back({i, 0, script, level, font});
    if (script != HB_SCRIPT_COMMON) runs.back().script = script;
    ++runs.back().length;
  }
  put_in_visual_order(runs);
  return runs;
}

}  // namespace wobble
