#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/pixel_box.hpp"
#include "raster/band.hpp"

namespace wobble {

/// Where a picture's pixels fall among those of a plane that is no finer, for bilinear filtering.
class Magnification {
 public:
  /// Between the plane's pixel `before` and the next.
  struct Place {
    int before = 0;
    float past = 0;
  };

  Magnification() = default;
  /// For the columns of `box`. The picture's corner is at `corner` in the plane, whose pixels are `factor` times as
  /// large.
  Magnification(Size plane, double factor, Vec2 corner, const PixelBox& box)
      : plane_(plane), step_(1 / factor), corner_(corner), left_(Band::round_down(box.left)) {
    for (int x = left_; x < Band::round_up(box.right); ++x) {
      Place place = place_of(x, corner.x, plane.width);
      // Rounding must not skip a pixel, or a block's taps would not fit one vector.
      if (x > left_ && place.before > befores_.back() + 1) place = {befores_.back() + 1, 1};
      befores_.push_back(place.before);
      pasts_.push_back(place.past);
    }
  }

  Place row(int y) const { return place_of(y, corner_.y, plane_.height); }
  /// Those of the columns from `x` on.
  const std::int32_t* befores(int x) const { return &befores_[x - left_]; }
  const float* pasts(int x) const { return &pasts_[x - left_]; }

 private:
  Place place_of(int pixel, double corner, int side) const {
    const double place = std::clamp((pixel + 0.5) * step_ + corner - 0.5, 0.0, side - 1.0);
    return {static_cast<int>(place), static_cast<float>(place - static_cast<int>(place))};
  }

  Size plane_;
  double step_ = 1;
  Vec2 corner_;
  int left_ = 0;
  std::vector<std::int32_t> befores_;
  std::vector<float> pasts_;
};

}  // namespace wobble
