#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "draw/path.hpp"

struct hb_font_t;

namespace wobble {

/// One of the faces that a font file holds.
struct FontFace {
  /// In a collection, from 0.
  int index = 0;
  /// For a variable font: 400 is regular and 700 bold.
  std::optional<double> weight;

  friend auto operator<=>(const FontFace&, const FontFace&) = default;
};

/// A TrueType or OpenType font. Copies share it, and threads may use it at once.
class Font {
 public:
  /// The same on every machine and in every release.
  static const Font& built_in();

  /// Throws InputError if the file is no font, is damaged or lacks the face.
  static Font read(const std::filesystem::path& path, const FontFace& face = {});

  /// What messages call it: "the built-in font" or "the font 'a.ttf'".
  const std::string& name() const { return name_; }

  /// The length of one of the font's own units, in ems.
  double unit() const { return unit_; }
  /// The height of its capitals, in ems.
  double cap_height() const { return cap_height_; }

  bool has_letter(char32_t letter) const;
  /// Unhinted, in the font's units, with y up. It lasts as long as a copy of the font does.
  const Path& outline(std::uint32_t glyph) const;

  hb_font_t* harfbuzz() const { return font_.get(); }

 private:
  struct Outlines;

  Font(std::string name, std::string_view bytes, const FontFace& face);

  void choose_weight(double weight);

  std::string name_;
  std::shared_ptr<hb_font_t> font_;
  std::shared_ptr<Outlines> outlines_;
  double unit_;
  double cap_height_ = 0.7;
};

/// Each letter is set in the first that has it. There is at least one.
using Fonts = std::vector<Font>;

}  // namespace wobble
