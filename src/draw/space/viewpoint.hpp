#pragma once

#include "base/math.hpp"
#include "draw/space/affine3.hpp"

namespace wobble {

/// A perspective camera at one moment. It stays upright: y is up in its picture.
struct Viewpoint {
  Vec3 position{0, 400, 900};
  Vec3 target;
  /// From the top of the picture to the bottom; above 0 and below 180 degrees.
  Angle field_of_view{40};

  double distance() const { return length(target - position); }

  /// How far ahead things appear at their own size in a picture of this height.
  double focal_length(double height) const;

  /// From the scene to x right, y down and z ahead. Looking straight down, -z is at the top.
  Affine3 to_view() const;

  /// From the scene to (x d, y d, d), where (x, y) is the place in a picture of `size` and d the distance ahead.
  Affine3 to_picture(Vec2 size) const;
};

}  // namespace wobble
