#include "kinds/liquid/draw_liquid.hpp"

#include "kinds/liquid/liquid_surface.hpp"

namespace wobble {
namespace {

/// How much of an opaque `fill` shows.
constexpr double liquid_opacity = 0.78;

Aabb view_of(const Canvas& canvas) {
  const Affine to_scene = canvas.to_pixels().inverse();
  const Vec2 size = canvas.list().size().extent();
  Aabb view;
  for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) view.include(to_vec3(to_scene * corner));
  return view;
}

/// Some of the drops that have foam carry a bubble, which dwindles with it.
void draw_bubbles(const LiquidState& state, const Colour& colour, Canvas canvas) {
  for (std::size_t i = 0; i < state.drops.size(); ++i) {
    if (state.looks[i].foam < 24) continue;
    const double chance = Random(i).unit();
    if (chance > 0.16) continue;
    const double radius = state.spacing * (0.2 + 2.2 * chance) * std::sqrt((state.looks[i].foam - 23) / 232.0);
    canvas.fill(Ellipse::circle(state.drops[i].position, radius), colour);
  }
}

}  // namespace

void draw_liquid(const LiquidSpec& spec, const LiquidState& state, const FrameContext& frame, Canvas canvas) {
  if (state.drops.empty() || !(canvas.pixels_per_unit() > 1e-6)) return;
  const LiquidSurface surface(state, view_of(canvas), 1 / canvas.pixels_per_unit());
  if (surface.body.verbs().empty()) return;

  const double time = frame.time;
  const Colour tint = spec.fill.colour(time);
  const Colour light = Colour{tint.r, tint.g, tint.b}.lighter(0.8);
  const double shown = std::min(4 * tint.a, 1.0);
  const double foam = saturate(spec.foam.at(time)) * shown;
  const double rim = 1.8 * std::sqrt(state.spacing / 4);
  const Vec2 size = frame.context.size.extent();
  canvas.group(spec.fill.opaque() ? liquid_opacity : 1,
               [&](Canvas group) { group.fill(surface.body, spec.fill.paint(time, size / 2, size)); });
  canvas.clip(surface.body, [&](Canvas inside) {
    inside.stroke(surface.rough_free_edge, {.width = 7 * rim, .join = Stroke::Join::bevel}, light.faded(0.14 * shown));
    if (foam > 0) {
      inside.fill(surface.foam[0], light.faded(0.2 * foam));
      inside.fill(surface.foam[1], light.lighter(0.6).faded(0.4 * foam));
      draw_bubbles(state, colours::white.faded(0.75 * foam), inside);
    }
    if (!spec.stroke)
      inside.stroke(surface.free_edge, {.width = 2 * rim, .join = Stroke::Join::bevel}, light.faded(0.85 * shown));
  });
  if (spec.stroke) canvas.stroke(surface.body, {.width = spec.stroke_width_at(time)}, spec.stroke->at(time));
}

}  // namespace wobble
