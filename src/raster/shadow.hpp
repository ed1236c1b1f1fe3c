#pragma once

#include <cstdint>
#include <vector>

#include "draw/blurs.hpp"
#include "raster/band.hpp"

namespace wobble {

/// A drop shadow that has been drawn and blurred as a whole, so that no band needs its neighbours.
class PreparedShadow {
 public:
  PreparedShadow() = default;
  /// For the picture's pixels in `box`. `shadow` must outlive this.
  PreparedShadow(const PlacedShadow& shadow, const PixelBox& box);

  /// Draws the part in `box` over a band. Threads may paint different bands at once.
  void paint(const PixelBox& box, const Band& band) const;

 private:
  /// The place of a pixel's centre among the centres of the caster's pixels, across or down.
  double place_of(int pixel) const { return (pixel + 0.5) / shadow_->coarseness + shadow_->margin - 0.5; }

  const PlacedShadow* shadow_ = nullptr;
  /// Whole blocks of the picture's columns.
  int left_ = 0;
  int width_ = 0;
  /// The caster's rows, each stretched to those columns.
  std::vector<std::uint8_t> rows_;
};

/// One for each of the list's shadows.
std::vector<PreparedShadow> prepare_shadows(const DisplayList& list);

}  // namespace wobble
