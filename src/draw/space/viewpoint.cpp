#include "draw/space/viewpoint.hpp"

namespace wobble {

Affine3 Viewpoint::to_view() const {
  const Vec3 ahead = normalized(target - position, {0, 0, -1});
  const Vec3 right = normalized(cross(ahead, {0, 1, 0}), {1, 0, 0});
  return Affine3{right, cross(ahead, right), ahead}.transposed() * Affine3::translation(-position);
}

double Viewpoint::focal_length(double height) const {
  const Vec2 half_angle = direction(field_of_view / 2);
  return height / 2 * half_angle.x / half_angle.y;
}

Affine3 Viewpoint::to_picture(Vec2 size) const {
  const double scale = focal_length(size.y);
  return Affine3{{scale, 0, 0}, {0, scale, 0}, {size.x / 2, size.y / 2, 1}} * to_view();
}

}  // namespace wobble
