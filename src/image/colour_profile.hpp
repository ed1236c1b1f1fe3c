// Conversion to sRGB, by Little CMS.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "base/vec.hpp"
#include "image/image.hpp"

namespace wobble {

/// What a decoder has put into the four channels of a pixel.
enum class Channels {
  /// The same level three times, and alpha.
  grey,
  rgb,
  /// As Adobe stores inks, with 255 for none.
  cmyk,
};

/// CIE x and y. The defaults are those of sRGB.
struct Chromaticities {
  Vec2 white{0.3127, 0.3290};
  Vec2 red{0.64, 0.33};
  Vec2 green{0.30, 0.60};
  Vec2 blue{0.15, 0.06};
};

/// The colour space of a picture's stored values.
class ColourProfile {
 public:
  /// None if the profile is damaged, or is not one for these channels.
  static std::optional<ColourProfile> from_icc(std::string_view bytes, Channels channels);
  /// Light is the stored value to the power of `gamma`; without one the curve is sRGB's. None if they are impossible.
  static std::optional<ColourProfile> from_primaries(const Chromaticities& primaries, std::optional<double> gamma);

  /// Whether it is one of the many profiles of sRGB, which differ in their rounding. Converting would only add noise.
  bool is_srgb() const;

  /// In place. Alpha stays, and inks become opaque.
  void convert(Image& image) const;
  /// Sets the colours of `image` from the same picture in four channels of 16 bits, whose shadows would be banded if
  /// they were rounded first.
  void convert(std::span<const std::uint16_t> deep, Image& image) const;

 private:
  using Handle = std::shared_ptr<void>;

  static std::optional<ColourProfile> from_handle(void* profile, Channels channels);
  Handle transform(int bytes_per_channel) const;

  Handle profile_;
  Channels channels_ = Channels::rgb;
  Handle from_8_bits_;
};

}  // namespace wobble
