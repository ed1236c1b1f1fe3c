#include "scene/space_of.hpp"

namespace wobble {
namespace {

Light light_of(const Snapshot& snapshot) {
  const LightSpec& spec = snapshot.surroundings->light;
  const double time = snapshot.clip_time;
  return {.model = spec.model,
          .sun_direction = spec.from ? spec.from->at(time) : snapshot.camera.usual_sun(),
          .sun = spec.sun.at(time),
          .sun_strength = spec.sun_strength.at(time),
          .ambient = spec.ambient.at(time),
          .ambient_strength = spec.ambient_strength.at(time),
          .shadows = spec.shadows.at(time),
          .softness = spec.softness};
}

/// A little paler than a dark background and a little darker than a pale one, and as transparent.
Colour floor_to_go_with(const Colour& background) {
  const Colour tint = mix(Colour::hex(0xa9bde8), Colour::hex(0x9aa0b0), background.luma());
  return mix(background, tint.faded(background.a), 0.3);
}

std::optional<FloorLook> floor_of(const Snapshot& snapshot) {
  const Scene& scene = *snapshot.scene;
  const double time = snapshot.clip_time;
  const FloorSpec& spec = scene.floor;
  if (!spec.shown.value_or(scene.world.bounds.room.min.y == 0)) return {};
  return FloorLook{spec.fill ? spec.fill->at(time) : floor_to_go_with(snapshot.surroundings->background.colour(time)),
                   spec.tile, spec.reflect.at(time)};
}

Finish finish_of(const ObjectSpec& spec, double time) {
  if (!spec.stroke) return {spec.metal_at(time)};
  return {spec.metal_at(time), spec.stroke->at(time), spec.stroke_width_at(time)};
}

}  // namespace

Space space_of(const Snapshot& snapshot) {
  const Scene& scene = *snapshot.scene;
  Space space({.viewpoint = snapshot.camera.at(snapshot.clip_time),
               .size = scene.context.size.extent(),
               .light = light_of(snapshot),
               .floor = floor_of(snapshot),
               .lens = snapshot.camera.lens_at(snapshot.clip_time),
               .walls = snapshot.surroundings->background.colour(snapshot.clip_time)});
  const std::vector<ObjectId> order = snapshot.drawing_order();
  for (const ObjectId id : order) {
    const Snapshot& shown = snapshot.showing(id);
    const ObjectSpec& spec = shown.spec(id);
    if (!spec.is_shown_at(shown.time) || !spec.exists_at(shown.time)) continue;
    space.group(spec.opacity_at(shown.time), [&] {
      space.finished(finish_of(spec, shown.time),
                     [&] { shown.actors[index_of(id)]->draw_solid(shown.frame_context(), space); });
    });
  }
  for (const ObjectId id : order) {
    const Snapshot& shown = snapshot.showing(id);
    const Trail* const trail = shown.trail_of(id);
    if (trail == nullptr) continue;
    space.group(shown.spec(id).opacity_at(shown.time), [&] { trail->draw_solid(*shown.actors[index_of(id)], space); });
  }
  return space;
}

}  // namespace wobble
