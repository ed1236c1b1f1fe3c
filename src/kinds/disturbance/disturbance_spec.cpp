#include "kinds/disturbance/disturbance_spec.hpp"

#include "kinds/kind.hpp"

namespace wobble {
namespace {

using namespace types;
using Spec = DisturbanceSpec;

Type<Spec::Magnet> magnet_type() {
  return Fields<Spec::Magnet>("attract", "A magnet, as strong at any distance.")
      .require("position", &Spec::Magnet::position, position(), "Where it pulls to.")
      .add("strength", &Spec::Magnet::strength, animated(number({}, "px/s²")), "If negative, it pushes away.")
      .type();
}

Type<Spec::Water> water_type() {
  return Fields<Spec::Water>("water",
                             "Lifts a body by the weight of the water that its part under the area's top displaces.")
      .add("density", &Spec::Water::density, animated(number(Range::at_least(0))), "Bodies that are less dense float.")
      .add("drag", &Spec::Water::drag, animated(number(Range::at_least(0), "1/s")), "Slows the wet part, and its spin.")
      .add("current", &Spec::Water::current, animated(vector("px/s")), "The water's velocity.")
      .add("splash", &Spec::Water::splash, animated(number({0, 10})), "The size of its spray.")
      .type();
}

Type<Spec::Eddies> turbulence_type() {
  const Type<Animated<double>> amount = animated(number({0, 10}));
  const Type<Spec::Eddies> full =
      Fields<Spec::Eddies>("turbulence", "Eddies that ride along with a wind. A number alone stands for its `amount`.")
          .add("amount", &Spec::Eddies::amount, amount, "Their speed, as a share of the wind's.")
          .add("size", &Spec::Eddies::size, pixels(Range::at_least(1)), "About how wide one is.")
          .type();
  return {any_of({amount.form, full.form}),
          [=](const Node& node, Reader& reader) {
            const bool is_full = node.is_map() && (node.find("amount") != nullptr || node.find("size") != nullptr);
            return is_full ? full.read(node, reader) : Spec::Eddies{amount.read(node, reader)};
          },
          [](const Spec::Eddies&) { return "0.2"; }};
}

/// Judged by its first and last colours.
bool shows_fill(const Spec& spec) { return spec.fill.colour(0).a > 0 && spec.fill.colour(Range::largest).a > 0; }

void check_disturbance(Spec& spec, const Written& written) {
  if (spec.area && !spec.has_position) spec.position = spec.area->at(spec.start).centre();
  if (spec.has_position && !spec.area) {
    written.complain("position",
                     "a disturbance without an 'area' is everywhere; for a magnet, write attract: {position: ...}");
  }
  if (written.has("angle"))
    written.complain("angle", "a disturbance cannot turn; aim its 'force' or 'acceleration' instead");
  if (spec.gust_time < 0.001) written.complain("gust_time", "'gust_time' must be at least 1 ms");
  if (spec.period && !written.has("gust") && !spec.wind)
    written.complain("period", "'period' makes gusts repeat; add a 'gust'");
  if (!written.context().flat()) warn_of_flattened_fill(spec, written, Flattened::always);
  if (spec.water && shows_fill(spec)) spec.stroke_width = 0;  // or the studio would outline it
}

bool blows(const Written& written) {
  return written.has("force") || written.has("acceleration") || written.has("wind");
}
bool acts(const Spec& spec, const Written& written) {
  return blows(written) || !is_zero(spec.drag) || spec.attract || spec.water;
}
bool is_drawn(const Spec& spec, const Written& written) { return written.has("fill") || spec.stroke; }

}  // namespace

Fields<Spec> disturbance_fields() {
  return kind_fields<Spec>(
             "disturbance",
             "A zone that acts on each dynamic body whose bounding box meets it, and on chains that drift. "
             "Zones add up. It is invisible unless it has a `fill`.",
             object_fields())
      .add("area", &Spec::area, animated(area()), "By default everywhere. A `position` moves its centre there.")
      .add("affects", &Spec::affects, object_set(), "By default every object.")
      .add("force", &Spec::force, animated(vector("mass x px/s²")), "Moves light bodies more than heavy ones.")
      .add("acceleration", &Spec::acceleration, animated(vector("px/s²")), "Moves all bodies alike.")
      .add("wind", &Spec::wind, animated(vector("px/s")),
           "The air's velocity. It presses on each surface by how that faces it, so cloth flutters and planks tumble.")
      .add("air_density", &Spec::air_density, animated(number({0, 1000})), "How hard the wind presses.")
      .add("turbulence", &Spec::turbulence, turbulence_type(), "The wind's eddies.")
      .add("gust", &Spec::gust, animated(number({0, 100})),
           "The share by which the force, acceleration and wind vary, smoothly and at random.")
      .add("gust_time", &Spec::gust_time, time(), "About how long a gust lasts.")
      .add("period", &Spec::period, time(Range::at_least(0.001)),
           "After this the gusts and eddies repeat, so that a clip can loop.")
      .add("drag", &Spec::drag, animated(number(Range::at_least(0), "1/s")),
           "Slows bodies to acceleration / drag; not their spin.")
      .add("attract", &Spec::attract, magnet_type(), "A magnet.")
      .add("water", &Spec::water, water_type(), "With a `fill`, it is drawn translucent and ripples.")
      .add("debug_fill", &Spec::debug_fill, colour(), "Its colour at `--debug 4`.")
      .cosmetic({"debug_fill"})
      .finish(check_disturbance)
      .no_effect({"gloss"}, "on a disturbance")
      .no_effect(
          {"scale"}, [](const Spec& spec) { return !spec.area && !spec.stroke; }, "without an 'area'", "add one")
      .only_in_2d_or_studio({"stroke", "stroke_width"})
      .no_effect(
          {"stroke", "stroke_width"}, [](const Spec& spec) { return spec.water && shows_fill(spec); },
          "on water that has a 'fill'")
      .no_effect(
          {"fill"}, [](const Spec& spec, const Written& written) { return !written.context().flat() && !spec.area; },
          "in a 3D scene without an 'area'", "add one")
      .no_effect(
          {"opacity", "metal", "on_screen", "shadow", "glow", "blur", "blend"},
          [](const Spec& spec, const Written& written) { return !is_drawn(spec, written) && !spec.trail; },
          "on a disturbance that is not drawn", "add a 'fill'")
      .no_effect(
          {"gust", "gust_time", "period"}, [](const Spec&, const Written& written) { return !blows(written); },
          "without a 'force', an 'acceleration' or a 'wind'", "add one")
      .no_effect(
          {"gust_time"}, [](const Spec& spec) { return is_zero(spec.gust); }, "without a 'gust'", "add one")
      .no_effect(
          {"period"},
          [](const Spec& spec) { return is_zero(spec.gust) && (!spec.wind || is_zero(spec.turbulence.amount)); },
          "without a 'gust'", "add one")
      .no_effect(
          {"air_density", "turbulence"}, [](const Spec& spec) { return !spec.wind; }, "without a 'wind'", "add one")
      .no_effect(
          {"affects"}, [](const Spec& spec, const Written& written) { return !acts(spec, written); },
          "on a disturbance that does nothing", "add a 'force', 'acceleration', 'wind', 'drag', 'attract' or 'water'");
}

}  // namespace wobble
