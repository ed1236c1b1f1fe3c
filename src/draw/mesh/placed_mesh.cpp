// The members of Canvas that record meshes.
#include "draw/mesh/placed_mesh.hpp"

#include <utility>

#include "base/area.hpp"
#include "draw/canvas.hpp"
#include "draw/mesh/mesh.hpp"
#include "draw/space/space.hpp"

namespace wobble {

void Canvas::draw(FlatMesh mesh) const {
  Area bounds;
  for (const Vec2 point : mesh.points) {
    if (const Vec2 placed = to_pixels_ * point; is_finite(placed)) bounds.include(to_vec3(placed));
  }
  if (bounds.empty()) return;
  // Points move a little when they are rounded to fixed point, but never across a pixel's border.
  const PixelBox box = PixelBox::touched(bounds.min.xy(), bounds.max.xy(), list_->size());
  if (!box.empty()) list_->add_mesh({std::make_shared<const FlatMesh>(std::move(mesh)), to_pixels_}, box);
}

void Canvas::draw(Space space) const {
  list_->add_mesh({std::make_shared<const Space>(std::move(space)), to_pixels_}, PixelBox::whole(list_->size()));
}

}  // namespace wobble
