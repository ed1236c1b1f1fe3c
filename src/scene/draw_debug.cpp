#include "scene/draw_debug.hpp"

#include <fmt/core.h>

namespace wobble {
namespace {

Affine3 projection(const Snapshot& snapshot, const View& view) {
  const Context& context = snapshot.scene->context;
  const Affine flat = context.flat() ? view.to_pixels * snapshot.camera.to_canvas(snapshot.clip_time) : view.to_pixels;
  const Affine3 to_pixels{to_vec3(flat.x_axis), to_vec3(flat.y_axis), {flat.origin.x, flat.origin.y, 1}};
  if (context.flat()) return to_pixels * Affine3{.z_axis = {}, .origin = {0, 0, 1}};
  const Vec2 canvas = context.size.extent();
  return to_pixels * snapshot.camera.at(snapshot.clip_time).to_picture(canvas);
}

}  // namespace

void draw_debug(const Snapshot& snapshot, int frame, const View& view, DisplayList& list) {
  if (view.debug == DebugLevel::none) return;
  const Scene& scene = *snapshot.scene;
  const Overlay overlay(list, projection(snapshot, view), view.debug, scene.context.flat());
  if (overlay.shows(DebugLevel::motion) && scene.world.bounds.kind == Bounds::Kind::area) {
    overlay.outline(scene.world.bounds.room, Colour::hex(0xff9000));
  }
  for (std::size_t i = 0; i < snapshot.actors.size(); ++i) {
    if (snapshot.exists(static_cast<ObjectId>(i))) snapshot.actors[i]->draw_debug(snapshot.frame_context(), overlay);
  }
  overlay.caption(fmt::format("{}f {:.3f}s", frame, snapshot.clip_time));
}

}  // namespace wobble
