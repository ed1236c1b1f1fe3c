#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.hpp"

namespace wobble {

/// Decodes a PNG or JPEG of any kind, told apart by content, and turns it upright. Its values stay as they are stored,
/// which suits frames that are compared or encoded. Throws an InputError that calls the file `name` if it is damaged,
/// cut short, too large or in another format.
Image decode_image(std::string_view bytes, std::string_view name);

struct DecodedImage {
  Image image;
  /// Flaws that still left a picture, each with the file's name and the cure.
  std::vector<std::string> warnings;
};

/// The same for a picture that is to be drawn: its colours are converted from the colour space that it is tagged with.
DecodedImage decode_to_srgb(std::string_view bytes, std::string_view name);

Image read_image(const std::filesystem::path& path);

}  // namespace wobble
