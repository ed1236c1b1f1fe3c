// Text as outlines:
//
//     const ShapedText title("Jelly", Font::built_in());
//     canvas.fill(title.outline({.size = 120}), colour);
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "assets/font/font.hpp"
#include "base/contour.hpp"
#include "base/function_ref.hpp"

namespace wobble {

struct TextRun;
enum class TextDirection : bool;

/// How shaped text is set. The origin is half way between the top of the first line's capitals and the last baseline,
/// at the lines' left ends, middles or right ends. y is down.
struct TextLayout {
  enum class Align { left, centre, right };

  /// The em, in pixels.
  double size = 64;
  Align align = Align::centre;
  /// From baseline to baseline, in ems.
  double line_spacing = 1.2;
  /// Added between letters, in pixels, unless their script joins them.
  double letter_spacing = 0;
};

struct TextFeatures {
  /// Joined letters would stay joined among letters that are spaced apart. Cursive scripts always keep theirs.
  bool ligatures = true;
  /// The font's tabular figures, if it has any. They may still differ by a hair, and be kerned.
  bool even_digits = false;
  /// Each digit is centred in the room of the widest and is not kerned, so a number that changes stays in place.
  bool digit_cells = false;
};

/// Lines of glyphs, chosen, kerned and ordered as the font and the scripts ask.
class ShapedText {
 public:
  static constexpr std::size_t max_letters = 10'000;

  ShapedText() = default;
  /// `utf8` has \n between lines. Throws InputError if it is too long, or if the fonts lack some of it.
  ShapedText(std::string_view utf8, Fonts fonts, TextFeatures features = {});
  ShapedText(std::string_view utf8, const Font& font, TextFeatures features = {})
      : ShapedText(utf8, Fonts{font}, features) {}

  /// With each line that would be wider broken into several.
  ShapedText wrapped(double max_width, const TextLayout& layout) const;
  /// The layout, made smaller if its longest line would be wider.
  TextLayout shrunk(double max_width, TextLayout layout) const;

  /// To be filled by the nonzero rule: holes wind against the outline around them, and outlines may overlap.
  Path outline(const TextLayout& layout) const;
  /// The same as closed runs of points, which stray at most `tolerance` pixels from the curves.
  std::vector<Contour> polygons(const TextLayout& layout, double tolerance = 0.05) const;
  /// One for each outline. Their numbers rise in reading order, and a letter's accents have its number.
  std::vector<OutlineMark> marks(const TextLayout& layout) const;
  /// Around the outlines and their control points. Empty for blank text.
  Aabb bounds(const TextLayout& layout) const;
  /// How far the longest line advances, in pixels.
  double width(const TextLayout& layout) const;

 private:
  struct Glyph {
    const Path* outline;
    /// The length of one of its own font's units, in ems.
    double unit;
    /// From the line's left end, in the first font's units.
    Vec2 offset;
    /// How many gaps between letters are to its left.
    int gaps;
    /// Where its letter is among the line's.
    std::size_t cluster;
  };
  struct Line {
    std::u32string letters;
    std::vector<Glyph> glyphs;
    double advance = 0;
  };

  /// Adds to `lacking`, unless that is null, the characters that have no glyph.
  Line shaped(std::u32string letters, TextDirection direction, std::u32string* lacking = nullptr) const;
  void append(const TextRun& run, Line& line, std::u32string* lacking) const;
  void for_each_glyph(const TextLayout& layout, FunctionRef<void(const Path&, std::size_t)> visit) const;
  double width_of(const Line& line, const TextLayout& layout) const;

  std::vector<Line> lines_;
  Fonts fonts_;
  TextFeatures features_;
  double unit_ = 0;
  double cap_height_ = 0;
};

}  // namespace wobble
