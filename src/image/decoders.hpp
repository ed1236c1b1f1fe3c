// The formats behind read_image.hpp, and the refusals that they share.
#pragma once

#include <cstdint>
#include <string_view>

#include "image/read_image.hpp"

namespace wobble {

enum class Colours { stored, srgb };

DecodedImage decode_png(std::string_view bytes, std::string_view name, Colours colours);
DecodedImage decode_jpeg(std::string_view bytes, std::string_view name, Colours colours);

[[noreturn]] void fail_as_damaged(std::string_view name, std::string_view reason);

/// Refuses a picture that is past the limit.
Size checked_size(std::int64_t width, std::int64_t height, std::string_view name);

std::string unusable_profile_warning(std::string_view name);

}  // namespace wobble
