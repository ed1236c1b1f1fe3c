#include "scene/draw_frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/space_of.hpp"

namespace wobble {
namespace {

void draw_each(const Snapshot& snapshot, Canvas canvas, FunctionRef<void(const Actor&, Canvas)> draw) {
  const Moment moment = snapshot.moment();
  for (std::size_t i = 0; i < snapshot.cast.size(); ++i) {
    const ObjectSpec& spec = *snapshot.scene->objects[i].spec;
    const double opacity = saturate(spec.opacity.at(moment.time));
    if (!spec.visible || opacity == 0 || !spec.exists_at(moment.time)) continue;
    canvas.group(opacity, [&](Canvas group) { draw(*snapshot.cast[i], group); });
  }
}

void draw_objects(const Snapshot& snapshot, Canvas canvas) {
  draw_each(snapshot, canvas, [&](const Actor& actor, Canvas group) { actor.draw(snapshot.moment(), group); });
}

void draw_solids(const Snapshot& snapshot, Canvas canvas) {
  canvas.draw(space_of(snapshot));
  const Affine3 to_canvas = snapshot.camera.at(snapshot.clip_time).to_picture(snapshot.scene->context.size.extent());
  draw_each(snapshot, canvas,
            [&](const Actor& actor, Canvas group) { actor.draw_in_front(snapshot.moment(), group, to_canvas); });
}

}  // namespace

View View::scaled(Size canvas, double scale) {
  const Vec2 exact = canvas.extent() * scale;
  if (std::max(exact.x, exact.y) >= Size::max_side + 0.5) {
    throw InputError(fmt::format("a scale of {} makes the picture {:.0f}x{:.0f}, and the limit is {} a side", scale,
                                 exact.x, exact.y, Size::max_side));
  }
  const Size size{std::max(1, static_cast<int>(std::round(exact.x))),
                  std::max(1, static_cast<int>(std::round(exact.y)))};
  // Each side takes up its own rounding, so that what meets the canvas's edge meets the picture's.
  return {size, Affine::scaling(size.extent().x / canvas.width, size.extent().y / canvas.height)};
}

View View::fitted(Size canvas, Size picture) {
  const Vec2 room = picture.extent();
  View view = scaled(canvas, std::min(room.x / canvas.width, room.y / canvas.height));
  view.letterboxed = view.size != picture;
  const Vec2 margin = (room - view.size.extent()) / 2;
  view.to_pixels.origin = {std::floor(margin.x), std::floor(margin.y)};
  view.size = picture;
  return view;
}

void draw_frame(const Snapshot& snapshot, const View& view, DisplayList& list) {
  const Scene& scene = *snapshot.scene;
  list.reset(view.size);
  const Vec2 picture = view.size.extent();
  Canvas(list).fill_all(scene.background.paint(snapshot.clip_time, picture / 2, picture));

  const Canvas canvas(list, view.to_pixels);
  const auto contents = [&](Canvas inside) {
    scene.context.flat() ? draw_objects(snapshot, inside) : draw_solids(snapshot, inside);
  };
  if (view.letterboxed) {
    const Vec2 extent = scene.context.size.extent();
    canvas.clip(Path::rectangle(extent / 2, extent), contents);
  } else {
    contents(canvas);
  }
}

}  // namespace wobble
