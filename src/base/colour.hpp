#pragma once

#include <string>
#include <string_view>

namespace wobble {

/// sRGB with straight alpha, each channel from 0 to 1.
struct Colour {
  double r = 0;
  double g = 0;
  double b = 0;
  double a = 1;

  /// From 0xrrggbb.
  static constexpr Colour hex(unsigned rgb, double alpha = 1) {
    return {(rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, alpha};
  }
  /// Hue in degrees; saturation and lightness from 0 to 1.
  static Colour hsl(double hue, double saturation, double lightness, double alpha = 1);

  constexpr bool opaque() const { return a >= 1; }
  constexpr Colour faded(double opacity) const { return {r, g, b, a * opacity}; }
  /// How bright it looks, from 0 to 1.
  constexpr double luma() const { return 0.2126 * r + 0.7152 * g + 0.0722 * b; }
  /// Mixed with white or black by `share`, keeping its alpha.
  Colour lighter(double share) const;
  Colour darker(double share) const;

  friend constexpr bool operator==(const Colour&, const Colour&) = default;
};

namespace colours {
inline constexpr Colour black{0, 0, 0};
inline constexpr Colour white{1, 1, 1};
inline constexpr Colour transparent{0, 0, 0, 0};
}  // namespace colours

/// Mixes with premultiplied alpha, as CSS does, so that a fade to `transparent` does not darken. The result is clamped.
Colour mix(const Colour& from, const Colour& to, double share);

/// As `#rrggbbaa`.
std::string to_hex(const Colour& colour);

/// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a CSS name, `rgb()`, `rgba()`, `hsl()` or `hsla()`, in any case.
/// Throws InputError.
Colour parse_colour(std::string_view text);

}  // namespace wobble
