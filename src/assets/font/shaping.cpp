// From characters to glyphs.
#include <fmt/core.h>
#include <hb.h>

#include <algorithm>
#include <array>

#include "assets/font/font_file.hpp"
#include "assets/font/runs.hpp"
#include "assets/font/shaped_text.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

using Buffer = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

/// Whether its letters flow into one another, or hang from one line.
bool is_cursive(hb_script_t script) {
  constexpr std::array cursive{HB_SCRIPT_ARABIC,     HB_SCRIPT_SYRIAC,   HB_SCRIPT_NKO,     HB_SCRIPT_MANDAIC,
                               HB_SCRIPT_MONGOLIAN,  HB_SCRIPT_PHAGS_PA, HB_SCRIPT_ADLAM,   HB_SCRIPT_HANIFI_ROHINGYA,
                               HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI,  HB_SCRIPT_GURMUKHI};
  return std::ranges::find(cursive, script) != cursive.end();
}

/// Spaces, digits and punctuation stand apart in any script.
bool is_letter(char32_t character) {
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
  return category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                                                            category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK);
}

bool is_decimal_digit(char32_t letter) { return letter >= U'0' && letter <= U'9'; }

Buffer glyphs_of(std::u32string_view letters, const TextRun& run, TextFeatures wanted) {
  const Font& font = *run.font;
  Buffer buffer(hb_buffer_create(), hb_buffer_destroy);
  // The whole line goes in, because a letter's form may depend on its neighbour in the next run.
  hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(letters.data()),
                      static_cast<int>(letters.size()), run.first, run.length);
  hb_buffer_set_direction(buffer.get(), run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
  hb_buffer_set_script(buffer.get(), run.script);
  // No language is set, since HarfBuzz's guess would be the machine's locale.

  std::vector<hb_feature_t> features;
  const auto set = [&](hb_tag_t tag, bool on) {
    features.push_back({tag, on ? 1U : 0U, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
  };
  if (wanted.even_digits) set(HB_TAG('t', 'n', 'u', 'm'), true);
  if (!wanted.ligatures && !is_cursive(run.script)) {
    set(HB_TAG('l', 'i', 'g', 'a'), false);
    set(HB_TAG('c', 'l', 'i', 'g'), false);
  }
  for (unsigned i = 0; wanted.digit_cells && i < letters.size(); ++i) {
    if (!is_decimal_digit(letters[i])) continue;
    if (i == 0 || !is_decimal_digit(letters[i - 1])) features.push_back({HB_TAG('k', 'e', 'r', 'n'), 0, i, i});
    ++features.back().end;
  }
  // Only the shaper that every build of HarfBuzz has.
  constexpr std::array<const char*, 2> shapers{"ot", nullptr};
  if (hb_shape_full(font.harfbuzz(), buffer.get(), features.data(), features.size(), shapers.data()) == 0) {
    throw damaged_font(font.name(), "its rules for joining letters never end");
  }
  return buffer;
}

/// In the font's units.
hb_position_t widest_digit(TextRun run, TextFeatures features) {
  constexpr std::u32string_view digits = U"0123456789";
  run.first = 0;
  run.length = digits.size();
  const Buffer buffer = glyphs_of(digits, run, features);
  const std::span places(hb_buffer_get_glyph_positions(buffer.get(), nullptr), hb_buffer_get_length(buffer.get()));
  return std::ranges::max(places, {}, &hb_glyph_position_t::x_advance).x_advance;
}

/// A cluster is a letter with its marks, and any of them may be the one without a glyph.
char32_t first_lacking(std::u32string_view from_cluster, const Font& font) {
  for (const char32_t letter : from_cluster) {
    if (!font.has_letter(letter)) return letter;
  }
  return from_cluster.front();
}

bool maps_no_character(const Font& font) {
  const std::unique_ptr<hb_set_t, decltype(&hb_set_destroy)> mapped(hb_set_create(), hb_set_destroy);
  hb_face_collect_unicodes(hb_font_get_face(font.harfbuzz()), mapped.get());
  return hb_set_is_empty(mapped.get()) != 0;
}

InputError lacks(const Fonts& fonts, std::u32string_view letters) {
  for (const Font& font : fonts) {
    if (maps_no_character(font)) return damaged_font(font.name(), "its table of characters cannot be read");
  }
  constexpr std::size_t most_named = 5;
  std::vector<std::string> names;
  for (const char32_t letter : letters.substr(0, most_named)) {
    std::string shown;
    append_utf8(shown, letter);
    names.push_back(fmt::format("{} (U+{:04X})", quote(shown), static_cast<std::uint32_t>(letter)));
  }
  if (letters.size() > most_named) names.push_back(fmt::format("{} more", letters.size() - most_named));
  const std::string missing = one_of(std::vector<std::string_view>(names.begin(), names.end()));
  if (fonts.size() > 1)
    return InputError(fmt::format("none of the fonts has {}; add one that does to 'font'", missing));
  return InputError(
      fmt::format("{} has no {}; set 'font' to a .ttf or .otf file that has every character of the text, "
                  "or to a list of fallbacks",
                  fonts.front().name(), missing));
}

}  // namespace

ShapedText::ShapedText(std::string_view utf8, Fonts fonts, TextFeatures features)
    : fonts_(std::move(fonts)),
      features_(features),
      unit_(fonts_.front().unit()),
      cap_height_(fonts_.front().cap_height()) {
  // A YAML block ends in a line break, which starts no line.
  if (utf8.ends_with('\n')) utf8.remove_suffix(1);
  if (const std::size_t count = code_points(utf8).size(); count > max_letters) {
    throw InputError(fmt::format("the text has {} characters, and the limit is {}; split it", count, max_letters));
  }

  std::u32string lacking;
  bool blank = true;
  for (std::string_view written : split(utf8, "\n")) {
    if (written.ends_with('\r')) written.remove_suffix(1);
    std::u32string letters = code_points(written);
    std::ranges::replace(letters, U'\t', U'\u2003');  // an em space
    const TextDirection direction = direction_of(letters);
    const Line& line = lines_.emplace_back(shaped(std::move(letters), direction, &lacking));
    blank =
        blank && std::ranges::all_of(line.glyphs, [](const Glyph& glyph) { return glyph.outline->verbs().empty(); });
  }
  if (!lacking.empty()) throw lacks(fonts_, lacking);
  if (blank && std::ranges::any_of(utf8, [](char letter) { return letter > ' ' && letter <= '~'; })) {
    throw damaged_font(fonts_.front().name(), "its letters have no outlines");
  }
}

ShapedText::Line ShapedText::shaped(std::u32string letters, TextDirection direction, std::u32string* lacking) const {
  Line line{std::move(letters)};
  line.glyphs.reserve(line.letters.size());
  for (const TextRun& run : runs_of(line.letters, direction, fonts_)) append(run, line, lacking);
  return line;
}

void ShapedText::append(const TextRun& run, Line& line, std::u32string* lacking) const {
  const Font& font = *run.font;
  const double to_first_units = font.unit() / unit_;
  const Buffer buffer = glyphs_of(line.letters, run, features_);
  const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer.get(), nullptr);
  const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  const hb_position_t cell = features_.digit_cells ? widest_digit(run, features_) : 0;
  int gaps = line.glyphs.empty() ? -1 : line.glyphs.back().gaps;
  for (unsigned i = 0; i < hb_buffer_get_length(buffer.get()); ++i) {
    if (glyphs[i].codepoint == 0 && lacking != nullptr) {
      const char32_t letter = first_lacking(std::u32string_view(line.letters).substr(glyphs[i].cluster), font);
      if (lacking->find(letter) == std::u32string::npos) *lacking += letter;
    }
    const auto joins = [&](unsigned glyph) {
      return is_cursive(run.script) && is_letter(line.letters[glyphs[glyph].cluster]);
    };
    if (i == 0 || (glyphs[i].cluster != glyphs[i - 1].cluster && !(joins(i - 1) && joins(i)))) ++gaps;
    const bool has_cell = cell > 0 && places[i].x_advance > 0 && is_decimal_digit(line.letters[glyphs[i].cluster]);
    const double padding = has_cell ? cell - places[i].x_advance : 0;
    const Vec2 offset{line.advance + (places[i].x_offset + padding / 2) * to_first_units,
                      places[i].y_offset * to_first_units};
    line.glyphs.push_back({&font.outline(glyphs[i].codepoint), font.unit(), offset, gaps, glyphs[i].cluster});
    line.advance += (places[i].x_advance + padding) * to_first_units;
  }
}

}  // namespace wobble
