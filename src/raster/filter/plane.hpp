// Pictures of one channel, and Gaussian filters whose cost does not grow with their width.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/line_aligned.hpp"
#include "draw/blurs.hpp"
#include "raster/band.hpp"

namespace wobble {

/// One float for each pixel, 0 at first. Filters take its edge pixels to continue beyond it.
class Plane {
 public:
  Plane() = default;
  explicit Plane(Size size) : size_(size), stride_(stride_for(size.width)), values_(stride_ * size.height) {}

  static std::size_t stride_for(int width) { return Band::round_up(width) + 2 * Band::block; }

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  int stride() const { return static_cast<int>(stride_); }
  bool empty() const { return values_.empty(); }

  /// Two blocks after its last one may be read and written too.
  float* row(int y) { return &values_[stride_ * y]; }
  const float* row(int y) const { return &values_[stride_ * y]; }
  const float* nearest_row(int y) const { return row(std::clamp(y, 0, size_.height - 1)); }

 private:
  Size size_;
  std::size_t stride_ = 0;
  std::vector<float, LineAligned<float>> values_;
};

/// Through the filter [1 3 3 1] / 8. An odd side is rounded up.
Plane halved(const Plane& plane);

/// Doubles the size of `coarse` bilinearly, to `size`.
Plane doubled(const Plane& coarse, Size size);

/// The sum of the filter's terms, which come narrowest first. Each is taken at the level of a pyramid where it is only
/// a few pixels wide (Burt, "Fast filter transforms for image processing").
Plane blurred(const Plane& plane, std::span<const Gaussian> filter);

/// The same for several, in parallel and in place.
void blur_each(std::span<Plane> planes, std::span<const Gaussian> filter);

}  // namespace wobble
