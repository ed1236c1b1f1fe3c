#pragma once

#include <optional>
#include <string_view>

#include "base/rational.hpp"

namespace wobble {

/// What a frame rate must be, for messages.
inline constexpr std::string_view frame_rate_advice = "a rate from 0.001 to 10000, such as 30, 29.97 or 30000/1001";

/// A decimal or a fraction. The rounded names of the NTSC rates, such as 29.97, mean the exact fractions.
std::optional<Rational> parse_frame_rate(std::string_view text);

}  // namespace wobble
