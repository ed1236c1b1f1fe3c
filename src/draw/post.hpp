#pragma once

#include <cstdint>

namespace wobble {

/// What a lens and film add to a finished picture. Each amount is from 0 to 1.
struct Post {
  double bloom = 0;
  double vignette = 0;
  double grain = 0;
  /// The side of a grain in pixels, and what decides their pattern.
  double grain_size = 1;
  std::uint32_t grain_seed = 0;

  bool any() const { return bloom > 0 || vignette > 0 || grain > 0; }
};

}  // namespace wobble
