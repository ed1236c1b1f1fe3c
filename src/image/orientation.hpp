#pragma once

#include <string_view>

#include "image/image.hpp"

namespace wobble {

/// What starts the EXIF record of a JPEG. A PNG leaves it out.
inline constexpr std::string_view exif_header{"Exif\0\0", 6};

/// Turns and mirrors a picture as its EXIF record says, which cameras write instead of turning the pixels. The record
/// starts with `exif_header`; one that is empty, damaged or silent on the matter changes nothing.
Image upright(Image stored, std::string_view exif);

}  // namespace wobble
