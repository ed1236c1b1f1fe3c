#include "image/read_image.hpp"

#include <fmt/core.h>
#include <spng.h>
#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <new>

#include "base/byte_order.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "image/jpeg_layout.hpp"

namespace wobble {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void fail_as_damaged(std::string_view name, std::string_view reason) {
  throw InputError(
      fmt::format("{} is damaged or cut short ({}); save or copy it again", quote(name), lower_case(reason)));
}

Size checked_size(std::int64_t width, std::int64_t height, std::string_view name) {
  if (width > Size::max_side || height > Size::max_side) {
    throw InputError(fmt::format("{} is {}x{} pixels, past the limit of {} a side; scale it down", quote(name), width,
                                 height, Size::max_side));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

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

Image decode_png(std::string_view bytes, std::string_view name) {
  const auto check = [&](int status) {
    if (status == SPNG_EMEM) throw std::bad_alloc();
    if (status != 0) fail_as_damaged(name, spng_strerror(status));
  };
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), spng_ctx_free);
  if (!decoder) throw std::bad_alloc();
  check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
  // By default a damaged tRNS chunk would be dropped, and the picture's transparency with it.
  check(spng_set_crc_action(decoder.get(), SPNG_CRC_ERROR, SPNG_CRC_ERROR));
  constexpr std::size_t metadata_limit = std::size_t{64} << 20;
  check(spng_set_chunk_limits(decoder.get(), metadata_limit, metadata_limit));

  spng_ihdr header{};
  check(spng_get_ihdr(decoder.get(), &header));
  const Size size = checked_size(header.width, header.height, name);
  // Deflate packs at most 1032 bytes into one, so a short file that claims a vast picture costs no memory.
  if (size.pixel_count() * header.bit_depth / 8 > bytes.size() * 1032) fail_as_damaged(name, "too little data");

  Image image(size);
  check(spng_decode_image(decoder.get(), image.pixels().data(), image.pixels().size_bytes(), SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS));
  if (bytes.rfind("IEND\xae\x42\x60\x82") == std::string_view::npos) fail_as_damaged(name, "its end is missing");
  return image;
}

/// Turns stored pixels the right way up.
Image upright(const Pixel* stored, Size size, Orientation orientation) {
  Image image(orientation.transposed ? Size{size.height, size.width} : size);
  for (int y = 0; y < size.height; ++y) {
    const int row = orientation.rows_reversed ? size.height - 1 - y : y;
    for (int x = 0; x < size.width; ++x) {
      const int column = orientation.columns_reversed ? size.width - 1 - x : x;
      (orientation.transposed ? image.at(row, column) : image.at(column, row)) = *stored++;
    }
  }
  return image;
}

[[noreturn]] void refuse_jpeg(std::string_view name) {
  throw InputError(
      fmt::format("{} is damaged, or a rare kind of JPEG; save it again as PNG or as an ordinary JPEG", quote(name)));
}

/// Cameras and phones write files that draw these warnings, and are whole.
bool is_harmless(std::string_view complaint) {
  return std::ranges::any_of(std::array{"extraneous bytes"sv, "Invalid SOS parameters"sv, "unknown JFIF revision"sv},
                             [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; });
}

/// From cyan, magenta, yellow and black as Adobe stores them, with 255 for no ink.
Pixel printed(Pixel inks) {
  const auto under_black = [&](int level) { return static_cast<std::uint8_t>((level * inks.a + 127) / 255); };
  return {under_black(inks.r), under_black(inks.g), under_black(inks.b), 255};
}

/// With libjpeg-turbo, because stb_image writes outside its tables when a file is damaged.
Image decode_jpeg(std::string_view bytes, std::string_view name) {
  const JpegLayout layout = survey_jpeg(bytes);
  if (!layout.complete) fail_as_damaged(name, "its end is missing");
  const Size size = checked_size(layout.size.width, layout.size.height, name);
  // Each block of 8x8 pixels takes a bit at the least.
  if (size.pixel_count() / 64 > bytes.size() * 8) fail_as_damaged(name, "too little data");

  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) throw std::bad_alloc();
  const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
  Size stated;
  int subsampling = 0;
  int colour_space = 0;
  // Its status is left to the decoding, which also takes the rare subsamplings that this has no name for.
  tjDecompressHeader3(decoder.get(), data, bytes.size(), &stated.width, &stated.height, &subsampling, &colour_space);
  if (size.pixel_count() == 0 || stated != size) refuse_jpeg(name);

  const bool in_inks = colour_space == TJCS_CMYK || colour_space == TJCS_YCCK;
  Image stored(size);
  // The accurate transform gives the same pixels with and without SIMD.
  const int status = tjDecompress2(decoder.get(), data, bytes.size(), &stored.at(0, 0).r, size.width, 0, size.height,
                                   in_inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS);
  if (status != 0 && !is_harmless(tjGetErrorStr2(decoder.get()))) refuse_jpeg(name);
  if (in_inks) std::ranges::transform(stored.pixels(), stored.pixels().begin(), printed);
  return upright(stored.pixels().data(), size, layout.orientation);
}

/// What a file that is neither PNG nor JPEG seems to be.
std::string_view describe_content(std::string_view bytes) {
  struct Signature {
    std::size_t offset;
    std::string_view mark;
    std::string_view description;
  };
  constexpr std::array<Signature, 9> signatures{{{0, "GIF8", "a GIF image"},
                                                 {8, "WEBP", "a WebP image"},
                                                 {0, "BM", "a BMP image"},
                                                 {0, "II*\0"sv, "a TIFF image"},
                                                 {0, "MM\0*"sv, "a TIFF image"},
                                                 {4, "ftypavif", "an AVIF image"},
                                                 {4, "ftyphei", "a HEIC image"},
                                                 {0, "8BPS", "a Photoshop document"},
                                                 {0, "<", "SVG or other markup"}}};
  for (const Signature& signature : signatures) {
    if (bytes.size() > signature.offset && bytes.substr(signature.offset).starts_with(signature.mark)) {
      return signature.description;
    }
  }
  return bytes.empty() ? "empty" : "in an unknown format";
}

}  // namespace

Image decode_image(std::string_view bytes, std::string_view name) {
  try {
    if (bytes.starts_with("\x89PNG")) return decode_png(without_text(bytes), name);
    if (bytes.starts_with("\xff\xd8\xff")) return decode_jpeg(bytes, name);
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(name);
  }
  refuse_lfs_pointer(bytes, name);
  throw InputError(fmt::format("{} is {}; use a PNG or JPEG image", quote(name), describe_content(bytes)));
}

Image read_image(const std::filesystem::path& path) { return decode_image(read_file(path), path.string()); }

}  // namespace wobble
