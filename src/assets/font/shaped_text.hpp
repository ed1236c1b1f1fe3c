// Text as outlines:
//
//     const ShapedText title("Jelly", Font::built_in());
//     canvas.fill(title.outline({.size = 120}), colour);
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "assets/font/font.hpp"
#include "base/aabb.hpp"

namespace wobble {

struct TextRun;

/// How shaped text is set. The origin is half way between the top of the first line's capitals and the last baseline,
/// at the lines' left ends, middles or right ends. y is down.
struct TextLayout {
  enum class Align { left, centre, right };

  /// The em, in pixels.
  double size = 64;
  Align align = Align::centre;
  /// From baseline to baseline, in ems.
  double line_spacing = 1.2;
  /// Added between letters, in pixels.
  double letter_spacing = 0;
};

struct TextFeatures {
  /// Joined letters would stay joined among letters that are spaced apart.
  bool ligatures = true;
  /// Digits of one width, so that a number that changes stays in place.
  bool even_digits = false;
};

/// Lines of glyphs, chosen, kerned and ordered as the font and the scripts ask.
class ShapedText {
 public:
  static constexpr std::size_t max_letters = 10'000;

  ShapedText() = default;
  /// `utf8` has \n between lines. Throws InputError if it is too long, or if the font lacks some of it.
  ShapedText(std::string_view utf8, const Font& font, TextFeatures features = {});

  /// To be filled by the nonzero rule: holes wind against the outline around them, and outlines may overlap.
  Path outline(const TextLayout& layout) const;
  /// The same as closed runs of points, which stray at most `tolerance` pixels from the curves.
  std::vector<std::vector<Vec2>> polygons(const TextLayout& layout, double tolerance = 0.05) const;
  /// Around the outlines and their control points. Empty for blank text.
  Aabb bounds(const TextLayout& layout) const;
  /// How far the longest line advances, in pixels.
  double width(const TextLayout& layout) const;

 private:
  struct Glyph {
    std::uint32_t id;
    /// From the line's left end, in the font's units.
    Vec2 offset;
    /// How many gaps between letters are to its left.
    int gaps;
  };
  struct Line {
    std::vector<Glyph> glyphs;
    double advance = 0;
  };

  /// Continues `line`, and adds to `lacking` the characters that have no glyph.
  static void shape(std::u32string_view letters, const TextRun& run, const Font& font, TextFeatures features,
                    Line& line, std::u32string& lacking);
  double width_of(const Line& line, const TextLayout& layout) const;

  std::vector<Line> lines_;
  std::map<std::uint32_t, Path> outlines_;
  double unit_ = 0;
  double cap_height_ = 0;
};

}  // namespace wobble
