#include "scene/draw_frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/space_of.hpp"

namespace wobble {
namespace {

/// Calls `draw` for each visible object, also one that does not exist now, with the snapshot that shows it, and fades
/// what it draws.
void draw_each(const Snapshot& snapshot, Canvas canvas, FunctionRef<void(ObjectId, const Snapshot&, Canvas)> draw) {
  for (const ObjectId id : snapshot.drawing_order()) {
    const Snapshot& shown = snapshot.showing(id);
    const ObjectSpec& spec = shown.spec(id);
    if (!spec.is_shown_at(shown.time)) continue;
    canvas.group(spec.opacity_at(shown.time), [&](Canvas group) { draw(id, shown, group); });
  }
}

void draw_shadow(const ObjectSpec& spec, double time, Canvas canvas, Canvas::Drawing silhouette) {
  const ShadowSpec& shadow = *spec.shadow;
  const double scale = spec.scale_at(time);
  canvas.transformed(Affine::translation(shadow.offset.at(time) * scale))
      .shadow(shadow.blur.at(time) * scale, shadow.fill.at(time), silhouette);
}

/// A group's is that of its members.
void draw_silhouette(const Snapshot& snapshot, ObjectId id, Canvas ground) {
  snapshot.actors[index_of(id)]->draw_silhouette(snapshot.frame_context(), ground);
  // The members at any depth follow it, and their groups are this one or later ones.
  for (std::size_t i = index_of(id) + 1; i < snapshot.actors.size(); ++i) {
    const ObjectSpec& member = snapshot.actors[i]->current_spec();
    if (member.group == nullptr || member.group_id < id) break;
    if (member.group_id != id || !member.is_shown_at(snapshot.time) || !member.exists_at(snapshot.time)) continue;
    ground.group(member.opacity.at(snapshot.time),
                 [&](Canvas faded) { draw_silhouette(snapshot, static_cast<ObjectId>(i), faded); });
  }
}

void draw_objects(const Snapshot& snapshot, Canvas canvas) {
  const Affine camera = snapshot.camera.to_canvas(snapshot.clip_time);
  draw_each(snapshot, canvas, [&](ObjectId id, const Snapshot& shown, Canvas group) {
    const Actor& actor = *shown.actors[index_of(id)];
    const ObjectSpec& spec = shown.spec(id);
    if (!spec.on_screen) group = group.transformed(camera);
    const auto silhouette = [&](Canvas ground) { draw_silhouette(shown, id, ground); };
    if (spec.shadow && shown.exists(id)) draw_shadow(spec, shown.time, group, silhouette);
    if (const Trail* trail = shown.trail_of(id)) trail->draw(actor, group);
    if (shown.exists(id)) actor.draw(shown.frame_context(), group);
  });
}

void draw_in_front(const Snapshot& snapshot, Canvas canvas) {
  const Context& context = snapshot.scene->context;
  const Affine3 to_canvas =
      context.flat() ? Affine3{} : snapshot.camera.at(snapshot.clip_time).to_picture(context.size.extent());
  draw_each(snapshot, canvas, [&](ObjectId id, const Snapshot& shown, Canvas group) {
    const Actor& actor = *shown.actors[index_of(id)];
    if (!shown.exists(id)) return;
    const auto draw = [&](Canvas front) { actor.draw_in_front(shown.frame_context(), front, to_canvas); };
    // In 2D the shadow is that of the object itself.
    const ObjectSpec& spec = shown.spec(id);
    if (spec.shadow && !context.flat()) draw_shadow(spec, shown.time, group, draw);
    draw(group);
  });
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
  Canvas(list).fill_all(snapshot.surroundings->background.paint(snapshot.clip_time, picture / 2, picture));

  const Canvas canvas(list, view.to_pixels);
  const auto contents = [&](Canvas inside) {
    scene.context.flat() ? draw_objects(snapshot, inside) : inside.draw(space_of(snapshot));
    draw_in_front(snapshot, inside);
  };
  if (view.letterboxed) {
    const Vec2 extent = scene.context.size.extent();
    canvas.clip(Path::rectangle(extent / 2, extent), contents);
  } else {
    contents(canvas);
  }
}

}  // namespace wobble
