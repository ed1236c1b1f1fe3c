#pragma once

#include <filesystem>
#include <string_view>

#include "image/image.hpp"

namespace wobble {

/// Decodes a PNG or JPEG of any kind, told apart by content. Throws an InputError that calls the file `name` if it is
/// damaged, cut short, too large or in another format.
Image decode_image(std::string_view bytes, std::string_view name);

Image read_image(const std::filesystem::path& path);

}  // namespace wobble
