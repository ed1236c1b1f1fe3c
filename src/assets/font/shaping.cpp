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

Buffer glyphs_of(std::u32string_view letters, const TextRun& run, const Font& font, TextFeatures wanted) {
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
  if (!wanted.ligatures) {
    set(HB_TAG('l', 'i', 'g', 'a'), false);
    set(HB_TAG('c', 'l', 'i', 'g'), false);
  }
  // Only the shaper that every build of HarfBuzz has.
  constexpr std::array<const char*, 2> shapers{"ot", nullptr};
  if (hb_shape_full(font.harfbuzz(), buffer.get(), features.data(), features.size(), shapers.data()) == 0) {
    throw damaged_font(font.name(), "its rules for joining letters never end");
  }
  return buffer;
}

/// A cluster is a letter with its marks, and any of them may be the one without a glyph.
char32_t first_lacking(std::u32string_view from_cluster, const Font& font) {
  for (const char32_t letter : from_cluster) {
    if (hb_codepoint_t glyph = 0; hb_font_get_nominal_glyph(font.harfbuzz(), letter, &glyph) == 0) return letter;
  }
  return from_cluster.front();
}

bool maps_no_character(const Font& font) {
  const std::unique_ptr<hb_set_t, decltype(&hb_set_destroy)> mapped(hb_set_create(), hb_set_destroy);
  hb_face_collect_unicodes(hb_font_get_face(font.harfbuzz()), mapped.get());
  return hb_set_is_empty(mapped.get()) != 0;
}

InputError lacks(const Font& font, std::u32string_view letters) {
  if (maps_no_character(font)) return damaged_font(font.name(), "its table of characters cannot be read");
  constexpr std::size_t most_named = 5;
  std::vector<std::string> names;
  for (const char32_t letter : letters.substr(0, most_named)) {
    std::string shown;
    append_utf8(shown, letter);
    names.push_back(fmt::format("{} (U+{:04X})", quote(shown), static_cast<std::uint32_t>(letter)));
  }
  if (letters.size() > most_named) names.push_back(fmt::format("{} more", letters.size() - most_named));
  return InputError(fmt::format("{} has no {}; set 'font' to a .ttf or .otf file that has every character of the text",
                                font.name(), one_of(std::vector<std::string_view>(names.begin(), names.end()))));
}

}  // namespace

ShapedText::ShapedText(std::string_view utf8, const Font& font, TextFeatures features)
    : unit_(font.unit()), cap_height_(font.cap_height()) {
  // A YAML block ends in a line break, which starts no line.
  if (utf8.ends_with('\n')) utf8.remove_suffix(1);
  if (const std::size_t count = code_points(utf8).size(); count > max_letters) {
    throw InputError(fmt::format("the text has {} characters, and the limit is {}; split it", count, max_letters));
  }

  std::u32string lacking;
  for (std::string_view written : split(utf8, "\n")) {
    if (written.ends_with('\r')) written.remove_suffix(1);
    std::u32string letters = code_points(written);
    std::ranges::replace(letters, U'\t', U'\u2003');  // an em space
    Line& line = lines_.emplace_back();
    for (const TextRun& run : runs_of(letters)) shape(letters, run, font, features, line, lacking);
    for (const Glyph& glyph : line.glyphs) {
      if (!outlines_.contains(glyph.id)) outlines_[glyph.id] = font.outline(glyph.id);
    }
  }
  if (!lacking.empty()) throw lacks(font, lacking);

  const bool blank = std::ranges::all_of(outlines_, [](const auto& glyph) { return glyph.second.verbs().empty(); });
  if (blank && std::ranges::any_of(utf8, [](char letter) { return letter > ' ' && letter <= '~'; })) {
    throw damaged_font(font.name(), "its letters have no outlines");
  }
}

void ShapedText::shape(std::u32string_view letters, const TextRun& run, const Font& font, TextFeatures features,
                       Line& line, std::u32string& lacking) {
  const Buffer buffer = glyphs_of(letters, run, font, features);
  const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer.get(), nullptr);
  const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  int gaps = line.glyphs.empty() ? -1 : line.glyphs.back().gaps;
  for (unsigned i = 0; i < hb_buffer_get_length(buffer.get()); ++i) {
    if (glyphs[i].codepoint == 0) {
      const char32_t letter = first_lacking(letters.substr(glyphs[i].cluster), font);
      if (lacking.find(letter) == std::u32string::npos) lacking += letter;
    }
    if (i == 0 || glyphs[i].cluster != glyphs[i - 1].cluster) ++gaps;
    const Vec2 offset{line.advance + places[i].x_offset, static_cast<double>(places[i].y_offset)};
    line.glyphs.push_back({glyphs[i].codepoint, offset, gaps});
    line.advance += places[i].x_advance;
  }
}

}  // namespace wobble
