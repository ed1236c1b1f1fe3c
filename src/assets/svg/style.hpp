#pragma once

#include "assets/svg/document.hpp"
#include "base/colour.hpp"
#include "draw/stroke.hpp"

namespace wobble::svg {

/// All that an element takes from those round it.
struct Style {
  /// A `fill` or a `stroke`.
  struct Ink {
    /// A gradient, if it names one. The colour then stands in where that cannot be used.
    std::string_view address;
    Colour colour = colours::transparent;
    bool is_current_colour = false;
  };

  /// From its user space to the artwork's coordinates.
  Affine placement;
  /// What percentages are of.
  Vec2 viewport;

  Ink fill{.colour = colours::black};
  Ink stroke;
  Colour current_colour = colours::black;
  double fill_opacity = 1;
  double stroke_opacity = 1;
  FillRule fill_rule = FillRule::nonzero;
  FillRule clip_rule = FillRule::nonzero;
  Stroke line{.join = Stroke::Join::mitre, .cap = Stroke::Cap::butt};
  /// Its text, which is valid.
  std::string_view dashes;
  double dash_offset = 0;
  bool is_stroke_first = false;
  bool is_visible = true;
  bool has_markers = false;
  /// Inside a `<clipPath>`, only the shapes themselves count.
  bool is_clip = false;

  /// With what the element says.
  Style inside(const Element& element, Document& document) const;

  /// What a percentage is of, if it runs neither across nor down.
  double diagonal() const { return length(viewport) / std::numbers::sqrt2; }
};

/// A length of the element's, of which 100% is `whole`.
std::optional<double> read_length(const Element& element, std::string_view key, double whole, Document& document);
/// Two of them, across and down, which are 0 by default.
Vec2 read_point(const Element& element, std::string_view x, std::string_view y, Vec2 whole, Document& document);

}  // namespace wobble::svg
