#include "scene/draw_frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/prefetch.hpp"
#include "scene/space_of.hpp"

namespace wobble {
namespace {

/// Calls `draw` for each of these that is visible, also one that does not exist now, with the snapshot that shows it.
void for_each_shown(const Snapshot& snapshot, std::span<const ObjectId> order,
                    FunctionRef<void(ObjectId, const Snapshot&)> draw) {
  // The specs of thousands of objects outgrow the cache.
  constexpr std::size_t ahead = 3;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i + ahead < order.size()) prefetch(&snapshot.showing(order[i + ahead]).spec(order[i + ahead]));
    const Snapshot& shown = snapshot.showing(order[i]);
    if (shown.spec(order[i]).is_shown_at(shown.time)) draw(order[i], shown);
  }
}

/// Draws an object over its shadow and its glow, blurred, faded and blended as its spec says.
void draw_with_effects(const ObjectSpec& spec, double time, Canvas canvas, Canvas::Drawing shadow,
                       Canvas::Drawing object) {
  const double opacity = spec.opacity_at(time);
  const double blur = spec.blur_at(time);
  const auto blurred = [&](Canvas layer) { blur > 0 ? layer.blurred(blur, object) : object(layer); };
  std::optional<Glow> glow = spec.glow_at(time);
  const BlendMode blend = spec.shared_blend();
  if (!glow && blend == BlendMode::normal) {
    return canvas.group(opacity, [&](Canvas faded) {
      shadow(faded);
      blurred(faded);
    });
  }
  // Each of these meets what is behind it in its own way, so they cannot share a layer.
  canvas.group(opacity, shadow);
  if (glow) {
    glow->opacity = opacity;
    canvas.glow(*glow, blurred);
  }
  canvas.group(opacity, blend, blurred);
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

void draw_objects(const Snapshot& snapshot, std::span<const ObjectId> order, Canvas canvas) {
  const Canvas seen = canvas.transformed(snapshot.camera.to_canvas(snapshot.clip_time));
  for_each_shown(snapshot, order, [&](ObjectId id, const Snapshot& shown) {
    const Actor& actor = *shown.actors[index_of(id)];
    const ObjectSpec& spec = shown.spec(id);
    const bool exists = shown.exists(id);
    const auto shadow = [&](Canvas layer) {
      if (spec.shadow && exists)
        draw_shadow(spec, shown.time, layer, [&](Canvas ground) { draw_silhouette(shown, id, ground); });
    };
    const auto object = [&](Canvas layer) {
      if (const Trail* trail = shown.trail_of(id)) trail->draw(actor, layer);
      if (exists) actor.draw(shown.frame_context(), layer);
    };
    draw_with_effects(spec, shown.time, spec.on_screen ? canvas : seen, shadow, object);
  });
}

void draw_in_front(const Snapshot& snapshot, std::vector<ObjectId> order, Canvas canvas) {
  const Context& context = snapshot.scene->context;
  const Affine3 to_canvas =
      context.flat() ? Affine3{} : snapshot.camera.at(snapshot.clip_time).to_picture(context.size.extent());
  std::erase_if(order,
                [&](ObjectId id) { return !snapshot.showing(id).actors[index_of(id)]->shows_in_front(context); });
  for_each_shown(snapshot, order, [&](ObjectId id, const Snapshot& shown) {
    if (!shown.exists(id)) return;
    const ObjectSpec& spec = shown.spec(id);
    const auto object = [&](Canvas front) {
      shown.actors[index_of(id)]->draw_in_front(shown.frame_context(), front, to_canvas);
    };
    // In 2D the effects are those of the object itself.
    if (context.flat()) return canvas.group(spec.opacity_at(shown.time), object);
    const auto shadow = [&](Canvas layer) {
      if (spec.shadow) draw_shadow(spec, shown.time, layer, object);
    };
    draw_with_effects(spec, shown.time, canvas, shadow, object);
  });
}

/// Whether anything does more with the background than cover it.
bool mixes_with_background(const Snapshot& snapshot) {
  return std::ranges::any_of(snapshot.actors, [](const auto& actor) {
    return actor->current_spec().glow || actor->current_spec().blend != BlendMode::normal;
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
  const Paint background = snapshot.surroundings->background.paint(snapshot.clip_time, picture / 2, picture);
  std::optional<Space> space;
  if (!scene.context.flat()) space = space_of(snapshot);
  const bool offscreen = space && space->scenery().needs_offscreen();

  const Canvas canvas(list, view.to_pixels);
  const auto paint_background = [&](Canvas /*unused*/) { Canvas(list).fill_all(background); };
  const auto contents = [&](Canvas inside) {
    std::vector<ObjectId> order = snapshot.drawing_order();
    if (!space) {
      draw_objects(snapshot, order, inside);
    } else if (offscreen) {
      inside.draw_offscreen(std::move(*space), background);
    } else {
      inside.draw(std::move(*space));
    }
    draw_in_front(snapshot, std::move(order), inside);
  };
  if (!view.letterboxed) {
    if (!offscreen) paint_background(canvas);
    return contents(canvas);
  }

  const Vec2 extent = scene.context.size.extent();
  const Path frame = Path::rectangle(extent / 2, extent);
  if (!offscreen && !mixes_with_background(snapshot)) {
    paint_background(canvas);
    return canvas.clip(frame, contents);
  }
  // A clip is a layer, so what needs the background must find it in there.
  Path margins = Path::rectangle(extent / 2, picture * 2 / canvas.pixels_per_unit());
  margins.append(frame);
  canvas.clip(margins, paint_background, FillRule::even_odd);
  canvas.clip(frame, [&](Canvas inside) {
    paint_background(inside);
    contents(inside);
  });
}

Post post_of(const Scene& scene, const PostSpec& spec, double clip_time, const View& view) {
  // No object's name has a dot, so none shares this stream.
  Random random = scene.context.random.fork("post.grain").fork(std::bit_cast<std::uint64_t>(clip_time));
  return {saturate(spec.bloom.at(clip_time)), saturate(spec.vignette.at(clip_time)), saturate(spec.grain.at(clip_time)),
          view.to_pixels.y_axis.y, static_cast<std::uint32_t>(random.bits())};
}

}  // namespace wobble
