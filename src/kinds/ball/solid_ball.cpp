#include "kinds/ball/deformation.hpp"
#include "kinds/ball/draw_ball.hpp"
#include "kinds/common/solids.hpp"

namespace wobble {

void draw_solid_ball(Space& space, const BallSpec& spec, const Fill& fill, const BodyState& state, const Hit& hit,
                     double radius, double time) {
  const Deformation deformation = Deformation::of(spec, state, hit, radius, time);
  const auto axis = [&](Vec3 offset) { return deformation.apply(state.orientation * offset, 3); };
  Ellipsoid ball{
      {axis({radius, 0, 0}), axis({0, radius, 0}), axis({0, 0, radius}), state.position + deformation.shift}};

  ball.markings.picture = spec.image ? spec.image : fill.texture();
  Colour colour = fill.colour(time);
  if (ball.markings.picture) {
    // Its mean colour stands in where the picture is transparent, as it is beyond a round one's rim.
    colour = Fill(Fill::Photo{ball.markings.picture}).colour(time);
    colour.a = 1;
  } else {
    ball.markings.picture = gradient_on(ball, fill, time, space);
  }
  if (spec.pattern != Pattern::none) {
    const std::vector<Colour> inks = spec.inks_at(time);
    ball.markings.pattern = spec.pattern;
    ball.markings.inks = three_inks(colour, inks);
  }
  space.add(ball, {colour, spec.gloss.at(time)});
}

}  // namespace wobble
