#include "kinds/ball/draw_ball.hpp"

#include "kinds/ball/deformation.hpp"

namespace wobble {
namespace {

/// Light from the upper left, over the unit disc.
Gradient roundness(double shade) {
  const Colour shadow = Colour::hex(0x140a28);
  return {Gradient::Shape::radial,
          {{0, colours::white.faded(0.55 * shade)},
           {0.36, colours::white.faded(0)},
           {0.5, shadow.faded(0.04 * shade)},
           {0.78, shadow.faded(0.38 * shade)},
           {1, shadow.faded(0.8 * shade)}},
          Affine::translation({-0.32, -0.42}) * Affine::scaling(1.56)};
}

}  // namespace

void draw_ball(Canvas canvas, const BallSpec& spec, const Fill& fill, const BodyState& state, const Hit& hit,
               double radius, double time) {
  const Deformation deformation = Deformation::of(spec, state, hit, radius, time);
  const Ellipse outline{{deformation.apply({radius, 0}, 2).xy(), deformation.apply({0, radius}, 2).xy(),
                         (state.position + deformation.shift).xy()}};
  // The picture spins first and is stretched after, so the outline follows the motion however the ball has turned.
  const Affine spun = outline.from_unit_disc * Affine::rotation(state.angle);
  const Paint paint = spec.image ? Picture{spec.image, {{2, 0}, {0, 2}, {-1, -1}}} : fill.paint(time, {}, {2, 2});
  const double shade = saturate(spec.shade.at(time));

  if (spec.pattern == Pattern::none && shade == 0) {
    canvas.fill(Ellipse{spun}, paint);
  } else {
    canvas.clip(outline, [&](Canvas inside) {
      // Everything overlaps the rim by a pixel or more, so that the clip alone shapes it.
      const double overlap = 2.5 + 4 / std::max(radius * canvas.pixels_per_unit(), 0.01);
      const Path cover = Path::rectangle({}, {overlap, overlap});
      const std::vector<Colour> inks = spec.inks_at(time);
      inside.transformed(spun).fill(cover, paint);
      draw_pattern(inside.transformed(spun), spec.pattern, fill.colour(time), inks);
      if (shade > 0) inside.transformed(outline.from_unit_disc).fill(cover, roundness(shade));
    });
  }
  if (spec.stroke) canvas.stroke(outline, spec.stroke_width_at(time), spec.stroke->at(time));
}

}  // namespace wobble
