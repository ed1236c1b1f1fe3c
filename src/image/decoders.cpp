#include "image/decoders.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {

void fail_as_damaged(std::string_view name, std::string_view reason) {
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

std::string unusable_profile_warning(std::string_view name) {
  return fmt::format(
      "the colour profile of {} is damaged or does not fit it, and is ignored; save the picture again as sRGB",
      quote(name));
}

}  // namespace wobble
