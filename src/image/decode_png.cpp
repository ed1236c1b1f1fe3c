#include <spng.h>

#include <cmath>
#include <memory>
#include <new>
#include <optional>
#include <vector>

#include "base/byte_order.hpp"
#include "image/colour_profile.hpp"
#include "image/decoders.hpp"
#include "image/orientation.hpp"

namespace wobble {
namespace {

/// Text has no bearing on the pixels, but libspng would refuse a file for a flaw in it, or for a thousand pieces.
std::string without_text(std::string_view png) {
  constexpr std::size_t signature_size = 8;
  constexpr std::size_t frame_size = 12;
  std::string kept(png.substr(0, signature_size));
  kept.reserve(png.size());
  png.remove_prefix(kept.size());
  while (png.size() >= frame_size + read_big_endian(png)) {
    const std::string_view chunk = png.substr(0, frame_size + read_big_endian(png));
    const std::string_view type = chunk.substr(4, 4);
    if (type != "tEXt" && type != "zTXt" && type != "iTXt") kept += chunk;
    png.remove_prefix(chunk.size());
  }
  kept += png;
  return kept;
}

/// One pass of libspng over a file.
class PngReader {
 public:
  PngReader(std::string_view bytes, std::string_view name) : name_(name) {
    if (!decoder_) throw std::bad_alloc();
    check(spng_set_png_buffer(decoder_.get(), bytes.data(), bytes.size()));
    // By default a damaged tRNS chunk would be dropped, and the picture's transparency with it.
    check(spng_set_crc_action(decoder_.get(), SPNG_CRC_ERROR, SPNG_CRC_ERROR));
    constexpr std::size_t metadata_limit = std::size_t{64} << 20;
    check(spng_set_chunk_limits(decoder_.get(), metadata_limit, metadata_limit));
    check(spng_get_ihdr(decoder_.get(), &header_));
  }

  const spng_ihdr& header() const { return header_; }

  void decode(std::span<std::byte> pixels, spng_format format) {
    check(spng_decode_image(decoder_.get(), pixels.data(), pixels.size(), format, SPNG_DECODE_TRNS));
  }

  /// By the standard's order of precedence: iCCP, sRGB, then gAMA and cHRM. None for sRGB or no tags.
  std::optional<ColourProfile> profile(std::vector<std::string>& warnings) {
    std::optional<ColourProfile> profile;
    if (spng_iccp icc{}; spng_get_iccp(decoder_.get(), &icc) == 0) {
      const bool grey =
          header_.color_type == SPNG_COLOR_TYPE_GRAYSCALE || header_.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
      profile = ColourProfile::from_icc({icc.profile, icc.profile_len}, grey ? Channels::grey : Channels::rgb);
    } else {
      std::uint8_t intent = 0;
      const std::optional<double> exponent = gamma();
      const std::optional<Chromaticities> primaries = chromaticities();
      if (spng_get_srgb(decoder_.get(), &intent) == 0 || (!exponent && !primaries)) return std::nullopt;
      profile = ColourProfile::from_primaries(primaries.value_or(Chromaticities{}), exponent);
    }
    if (!profile) warnings.push_back(unusable_profile_warning(name_));
    return profile;
  }

  /// After `decode`, because the record may follow the pixels.
  std::string exif() {
    spng_exif record{};
    if (spng_get_exif(decoder_.get(), &record) != 0) return {};
    return std::string(exif_header).append(record.data, record.length);
  }

 private:
  void check(int status) const {
    if (status == SPNG_EMEM) throw std::bad_alloc();
    if (status != 0) fail_as_damaged(name_, spng_strerror(status));
  }

  /// None for 2.2, which is how the standard has programs write sRGB's curve in this chunk.
  std::optional<double> gamma() {
    double reciprocal = 0;
    if (spng_get_gama(decoder_.get(), &reciprocal) != 0 || std::abs(reciprocal - 1 / 2.2) < 0.005) return std::nullopt;
    return 1 / reciprocal;
  }

  std::optional<Chromaticities> chromaticities() {
    spng_chrm xy{};
    if (spng_get_chrm(decoder_.get(), &xy) != 0) return std::nullopt;
    return Chromaticities{
        {xy.white_point_x, xy.white_point_y}, {xy.red_x, xy.red_y}, {xy.green_x, xy.green_y}, {xy.blue_x, xy.blue_y}};
  }

  std::string_view name_;
  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder_{spng_ctx_new(0), spng_ctx_free};
  spng_ihdr header_{};
};

}  // namespace

DecodedImage decode_png(std::string_view bytes, std::string_view name, Colours colours) {
  const std::string png = without_text(bytes);
  PngReader reader(png, name);
  const Size size = checked_size(reader.header().width, reader.header().height, name);
  const int bit_depth = reader.header().bit_depth;
  // Deflate packs at most 1032 bytes into one, so a short file that claims a vast picture costs no memory.
  if (size.pixel_count() * bit_depth / 8 > png.size() * 1032) fail_as_damaged(name, "too little data");

  Image image(size);
  reader.decode(std::as_writable_bytes(image.pixels()), SPNG_FMT_RGBA8);
  if (png.rfind("IEND\xae\x42\x60\x82") == std::string::npos) fail_as_damaged(name, "its end is missing");

  std::vector<std::string> warnings;
  const std::optional<ColourProfile> profile = colours == Colours::srgb ? reader.profile(warnings) : std::nullopt;
  if (profile && !profile->is_srgb()) {
    if (bit_depth == 16) {
      std::vector<std::uint16_t> deep(4 * size.pixel_count());
      PngReader(png, name).decode(std::as_writable_bytes(std::span(deep)), SPNG_FMT_RGBA16);
      profile->convert(deep, image);
    } else {
      profile->convert(image);
    }
  }
  return {upright(std::move(image), reader.exif()), std::move(warnings)};
}

}  // namespace wobble
