#include "image/colour_profile.hpp"

#define CMS_NO_REGISTER_KEYWORD  // which C++17 forbids
#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

#include "base/parallel.hpp"

namespace wobble {
namespace {

/// Every grey, and a grid through the cube of colours.
Image probe_colours() {
  constexpr int steps = 16;
  Image probes({256 + steps * steps * steps, 1});
  for (int level = 0; level < 256; ++level) {
    const auto grey = static_cast<std::uint8_t>(level);
    probes.at(level, 0) = {grey, grey, grey, 255};
  }
  const auto level = [](int digits) { return static_cast<std::uint8_t>(digits % steps * 255 / (steps - 1)); };
  for (int i = 0; i < steps * steps * steps; ++i) {
    probes.at(256 + i, 0) = {level(i), level(i / steps), level(i / steps / steps), 255};
  }
  return probes;
}

}  // namespace

std::optional<ColourProfile> ColourProfile::from_icc(std::string_view bytes, Channels channels) {
  return from_handle(cmsOpenProfileFromMem(bytes.data(), bytes.size()), channels);
}

std::optional<ColourProfile> ColourProfile::from_primaries(const Chromaticities& primaries,
                                                           std::optional<double> gamma) {
  constexpr int power_law = 1;
  constexpr int iec_61966_2_1 = 4;
  const std::array parameters{gamma.value_or(2.4), 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      cmsBuildParametricToneCurve(nullptr, gamma ? power_law : iec_61966_2_1, parameters.data()), cmsFreeToneCurve);
  if (!curve) throw std::bad_alloc();
  const std::array curves{curve.get(), curve.get(), curve.get()};
  const auto bright = [](Vec2 xy) { return cmsCIExyY{xy.x, xy.y, 1}; };
  const cmsCIExyY white = bright(primaries.white);
  const cmsCIExyYTRIPLE corners{bright(primaries.red), bright(primaries.green), bright(primaries.blue)};
  if (!(white.y > 0)) return std::nullopt;
  return from_handle(cmsCreateRGBProfile(&white, &corners, curves.data()), Channels::rgb);
}

std::optional<ColourProfile> ColourProfile::from_handle(void* profile, Channels channels) {
  if (profile == nullptr) return std::nullopt;
  ColourProfile result;
  result.profile_ = Handle(profile, cmsCloseProfile);
  // A photograph that was made grey often keeps its RGB profile.
  result.channels_ =
      channels == Channels::grey && cmsGetColorSpace(profile) == cmsSigRgbData ? Channels::rgb : channels;
  result.from_8_bits_ = result.transform(1);
  if (!result.from_8_bits_) return std::nullopt;
  return result;
}

ColourProfile::Handle ColourProfile::transform(int bytes_per_channel) const {
  const cmsUInt32Number layout = channels_ == Channels::grey  ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3)
                                 : channels_ == Channels::rgb ? COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1)
                                                              : COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | FLAVOR_SH(1);
  // For greys and for 16 bits, Little CMS would speed things up with a coarse table that is levels off in the shadows.
  const cmsUInt32Number flags = channels_ == Channels::grey || bytes_per_channel == 2 ? cmsFLAGS_NOOPTIMIZE : 0;
  const Handle srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!srgb) throw std::bad_alloc();
  void* const made = cmsCreateTransform(profile_.get(), layout | BYTES_SH(bytes_per_channel), srgb.get(), TYPE_RGBA_8,
                                        INTENT_RELATIVE_COLORIMETRIC, flags | cmsFLAGS_BLACKPOINTCOMPENSATION);
  return made != nullptr ? Handle(made, cmsDeleteTransform) : nullptr;
}

bool ColourProfile::is_srgb() const {
  if (channels_ == Channels::cmyk) return false;
  constexpr int tolerance = 2;
  const Image stored = probe_colours();
  Image shown = stored;
  convert(shown);
  const std::size_t count = channels_ == Channels::grey ? 256 : stored.pixels().size();
  return std::ranges::equal(stored.pixels().first(count), shown.pixels().first(count), [](Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= tolerance;
  });
}

void ColourProfile::convert(Image& image) const {
  parallel_for(image.height(), [&](std::size_t y) {
    const std::span<Pixel> row = image.row(static_cast<int>(y));
    cmsDoTransform(from_8_bits_.get(), row.data(), row.data(), row.size());
    if (channels_ != Channels::cmyk) return;
    for (Pixel& pixel : row) pixel.a = 255;
  });
}

void ColourProfile::convert(std::span<const std::uint16_t> deep, Image& image) const {
  const Handle from_16_bits = transform(2);
  if (!from_16_bits) throw std::bad_alloc();
  parallel_for(image.height(), [&](std::size_t y) {
    const std::span<Pixel> row = image.row(static_cast<int>(y));
    cmsDoTransform(from_16_bits.get(), &deep[4 * y * row.size()], row.data(), row.size());
  });
}

}  // namespace wobble
