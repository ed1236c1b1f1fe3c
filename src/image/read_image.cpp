#include "image/read_image.hpp"

#include <fmt/core.h>

#include <array>
#include <new>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "image/decoders.hpp"

namespace wobble {
namespace {

using namespace std::string_view_literals;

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

DecodedImage decode(std::string_view bytes, std::string_view name, Colours colours) {
  try {
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes, name, colours);
    if (bytes.starts_with("\xff\xd8\xff")) return decode_jpeg(bytes, name, colours);
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(name);
  }
  refuse_lfs_pointer(bytes, name);
  throw InputError(fmt::format("{} is {}; use a PNG or JPEG image", quote(name), describe_content(bytes)));
}

}  // namespace

DecodedImage decode_to_srgb(std::string_view bytes, std::string_view name) {
  return decode(bytes, name, Colours::srgb);
}

Image decode_image(std::string_view bytes, std::string_view name) { return decode(bytes, name, Colours::stored).image; }

Image read_image(const std::filesystem::path& path) { return decode_image(read_file(path), path.string()); }

}  // namespace wobble
