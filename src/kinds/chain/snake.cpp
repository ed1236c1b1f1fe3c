#include <algorithm>
#include <cmath>

#include "kinds/chain/coat.hpp"

namespace wobble::chain {
namespace {

Profile snake_profile(double length, double spacing) {
  const double width = std::clamp(2.6 * spacing, 0.04 * length, 0.11 * length);
  return Profile({{0, 0.92 * width},
                  {0.55 * width, 1.16 * width},
                  {1.45 * width, 0.74 * width},
                  {0.36 * length, width},
                  {0.62 * length, 0.92 * width},
                  {0.85 * length, 0.5 * width},
                  {length, 0.08 * width}});
}

/// It flicks out once in each beat.
void draw_tongue(const Creature& creature, const Coat& coat, const Body& body, Canvas canvas) {
  const double phase = (creature.beats - std::floor(creature.beats) - 0.25) / 0.5;
  if (phase <= 0 || phase >= 1) return;
  const double reach = body.half_width(0) * 2.2 * sin(Angle::from_turns(phase / 2));
  const double quiver = 0.14 * sin(Angle::from_turns(3 * phase));
  const Bearing mouth = body.bearing(0.9 * body.whole().from);
  const auto at = [&](double ahead, double aside) {
    return mouth * (Vec2{ahead, aside + quiver * square(ahead)} * reach);
  };
  Path tongue;
  for (const double side : {-1.0, 1.0}) {
    tongue.move_to(at(0, 0)).line_to(at(0.55, 0)).quad_to(at(0.8, 0), at(1, 0.17 * side));
  }
  canvas.stroke(tongue, {0.15 * body.half_width(0)}, coat.fin(Colour::hex(0xe5384f)));
}

void draw_snake(const Creature& creature, Canvas canvas) {
  const ChainSpec& spec = creature.spec;
  const double width = spec.profile.widest();
  const double amplitude = 0.2 * width * spec.sway.at(creature.time);
  // The wave runs down the body as fast as the body goes, so on the ground it stands still.
  const Body body(creature.joints, spec.length(), spec.profile, 1.35, [&](double along) {
    const double steadiness = 0.35 + 0.65 * smoothstep(along / (0.6 * spec.stride));
    return amplitude * steadiness * sin(Angle::from_turns(creature.beats - along / spec.stride));
  });
  const Coat coat(creature);
  draw_tongue(creature, coat, body, canvas);
  coat.dress(body, canvas);
  if (creature.silhouette) return;

  const double head = body.half_width(0);
  coat.draw_eyes(body, canvas, -0.1 * head, 0.7, 0.3 * head, Colour::hex(0xffd75e), 0.36);
  for (const double side : {-1.0, 1.0}) {
    canvas.fill(Ellipse::circle(body.point(-1.02 * head, 0.2 * side * head), 0.06 * head), coat.dusk());
  }
}

}  // namespace

const Skin& snake_skin() {
  static const Skin skin{.name = "snake",
                         .travel = Skin::Travel::slithers,
                         .stride_lengths = 0.2,
                         .stride_widths = 7.5,
                         .pattern = Pattern::diamonds,
                         .fills = {Colour::hex(0x4fae62), Colour::hex(0xd9803f), Colour::hex(0x4a9fc4)},
                         .pattern_fills = {Colour::hex(0x1d4a3c), Colour::hex(0xf4e9b4)},
                         .profile = snake_profile,
                         .draw = draw_snake};
  return skin;
}

}  // namespace wobble::chain
