#pragma once

#include <cstddef>
#include <span>

#include "encode/palette/census.hpp"

namespace wobble {

enum class ChannelDepth {
  eight_bits,
  /// As on VGA hardware. Level v of 63 stands for `v << 2 | v >> 4` of 255.
  six_bits,
};

/// At most `limit` different colours, from dark to light: the given ones if they fit, and otherwise a set that is close
/// to all of them.
Palette choose_palette(std::span<const ColourCount> colours, std::size_t limit, ChannelDepth depth);

}  // namespace wobble
