#include "kinds/liquid/liquid_spec.hpp"

#include "kinds/kind.hpp"

namespace wobble {
namespace {

using namespace types;

Type<LiquidSpec::Pour> pour_type() {
  using Pour = LiquidSpec::Pour;
  return Fields<Pour>("pour", "A stream of liquid, from its object's `start` on.")
      .require("position", &Pour::position, position(), "Where it comes out.")
      .add("velocity", &Pour::velocity, animated(vector("px/s")),
           "At which it comes out; by default `[0, 200]`. At 0 it stops.")
      .add("width", &Pour::width, animated(pixels({0, 100'000})), "Of the stream, square to its velocity.")
      .add("until", &Pour::until, moment(), "When it stops. By default never.")
      .type();
}

void find_contours(LiquidSpec& spec, const Written& written) {
  if (spec.area) {
    const Vec2 half = spec.area->size().xy() / 2;
    spec.contours = {{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
    if (!spec.has_position) spec.position = spec.area->centre();
  } else if (spec.shape) {
    const Figure figure = figure_of(*spec.shape, written.context());
    spec.contours = figure.flat()->contours;
    if (spec.shape->svg && !written.has("fill")) spec.fill = figure.flat()->decal->mean_colour();
    if (spec.shape->pieces) Written(*written.node().find("shape"), written.reader()).no_effect("pieces", "on a liquid");
    if (!spec.has_position && !spec.shape->polygon.empty()) spec.position = Vec3{};
  }
}

void finish_liquid(LiquidSpec& spec, const Written& written) {
  spec.feels_disturbances = true;
  if (!written.context().flat()) {
    throw Diagnostic(written.place("type"),
                     "a liquid is flat; use it in a scene with 'dimensions: 2', or use a disturbance with 'water'");
  }
  if (spec.area && spec.shape)
    throw Diagnostic(written.place("shape"), "a liquid has either an 'area' or a 'shape'; remove one");
  if (!spec.area && !spec.shape && !spec.pour) {
    throw Diagnostic(written.place(),
                     "a liquid needs an 'area', such as [[0, 400], [600, 720]], a 'shape' or a 'pour', such as "
                     "{position: [300, 50]}");
  }
  if (spec.pour && spec.pour->until && *spec.pour->until <= spec.start)
    written.warn("pour", "its 'until' is not after the liquid's 'start', so it pours nothing; make 'until' later");

  const Place place = written.place(spec.area ? "area" : "shape");
  written.reader().diagnostics.attempt(place, [&] { find_contours(spec, written); });
  const Aabb box = bounds_of(spec.contours);
  if (box.empty()) return;
  const Vec3 counts =
      box.size() * (spec.own_scale_at(spec.start) * written.context().nesting.largest_scale / spec.spacing);
  if (std::min(counts.x, counts.y) < 0.5)
    written.warn(spec.area ? "area" : "shape",
                 "it is thinner than half the 'spacing', so it holds no liquid; lower the 'spacing'");
  written.reader().claim_parts(std::ceil(counts.x) * std::ceil(counts.y), place);
}

}  // namespace

Fields<LiquidSpec> liquid_fields() {
  using Spec = LiquidSpec;
  return kind_fields<Spec>("liquid", "Water, oil or honey that pours, splashes and floats things. 2D only.",
                           object_fields())
      .add("area", &Spec::area, area(),
           "The rectangle that it fills at first, round the bodies and gels that are there.")
      .add("shape", &Spec::shape, shape(), "In place of `area`, round its `position`.")
      .add("pour", &Spec::pour, pour_type(), "A stream that adds to it.")
      .add("velocity", &Spec::velocity, vector("px/s"), "That of its `area` or `shape` at first.")
      .add("spacing", &Spec::spacing, pixels({0.5, 1000}),
           "Between its particles, which is its finest detail. All liquids of a scene take the finest.")
      .add("density", &Spec::density, animated(number({0.01, 100})), "What is less dense floats on it.")
      .add("viscosity", &Spec::viscosity, animated(share()), "From 0 for water to 1 for honey.")
      .add("tension", &Spec::tension, animated(share()), "How strongly its surface pulls it into round drops.")
      .add("foam", &Spec::foam, animated(share()), "How white it is drawn where it is churned.")
      .add("ignores", &Spec::ignores, object_set(), "The objects that liquid passes through.")
      .cosmetic({"foam"})
      .finish(finish_liquid)
      .no_effect({"gloss"}, "on a liquid")
      .no_effect(
          {"position", "angle", "scale", "velocity"}, [](const Spec& spec) { return !spec.area && !spec.shape; },
          "on a liquid that is only poured", "use the keys of its 'pour'")
      .no_effect({"foam"}, [](const Spec& spec) { return !spec.visible; }, "with 'visible: false'");
}

}  // namespace wobble
