#pragma once

#include <vector>

#include "draw/blurs.hpp"
#include "raster/filter/magnification.hpp"
#include "raster/filter/plane.hpp"

namespace wobble {

/// A blur or a glow that has been drawn and filtered as a whole, so that no band needs its neighbours.
class PreparedBlur {
 public:
  PreparedBlur() = default;
  /// For the picture's pixels in `box`. `blur` must outlive this.
  PreparedBlur(const PlacedBlur& blur, const PixelBox& box);

  /// Draws the part in `box` over a band. Threads may paint different bands at once.
  void paint(const PixelBox& box, const Band& band) const;

 private:
  const PlacedBlur* blur_ = nullptr;
  /// Premultiplied red, green, blue and alpha in levels.
  std::vector<Plane> planes_;
  Magnification places_;
};

/// One for each of the list's blurs.
std::vector<PreparedBlur> prepare_blurs(const DisplayList& list);

}  // namespace wobble
