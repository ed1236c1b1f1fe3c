#include "kinds/hex_spiral/hex_spiral_spec.hpp"

#include "kinds/kind.hpp"

namespace wobble {
namespace {

using Spec = HexSpiralSpec;

void complete(Spec& spec, const Written& written) {
  written.reader().claim_parts(static_cast<double>(Spec::tiles_within(spec.rings)), written.place("rings"));
  if (spec.rate && spec.progress)
    written.complain("rate", "'progress' decides when tiles appear; remove 'rate' or 'progress'");
  spec.delay = written.context().nesting.delay;
  if (!spec.rate) spec.rate = written.context().fps.to_double();
  if (!spec.entrance) spec.entrance = written.context().flat() ? Spec::Entrance::pop : Spec::Entrance::rise;
}

}  // namespace

HexSpiralSpec::HexSpiralSpec() {
  fill = Fill(Fill::Linear{{{0, Colour::hex(0x6fe7cf)}, {0.5, Colour::hex(0x38a9e0)}, {1, Colour::hex(0x5a62d9)}}});
}

Fields<HexSpiralSpec> hex_spiral_fields() {
  using namespace types;
  const auto entrance = choice<Spec::Entrance>({{"pop", Spec::Entrance::pop}, {"rise", Spec::Entrance::rise}});
  const auto fill_by = choice<Spec::FillBy>(
      {{"ring", Spec::FillBy::ring}, {"order", Spec::FillBy::order}, {"height", Spec::FillBy::height}});
  return kind_fields<Spec>("hex_spiral", "Hexagons that arrive one by one along a spiral: flat in 2D, prisms in 3D.",
                           object_fields())
      .add("rings", &Spec::rings, integer({0, 1e6}), "Round the first tile.")
      .add("tile", &Spec::tile, animated(pixels()), "From a tile's centre to its corners.")
      .add("gap", &Spec::gap, animated(pixels()), "Between tiles. They shrink to leave it, and stay where they are.")
      .add("bevel", &Spec::bevel, animated(pixels()), "The width of a tile's cut edge; by default a tenth of `tile`.")
      .add("height", &Spec::height, animated(pixels()), "Of the lowest tile.")
      .add("jitter", &Spec::jitter, animated(pixels()),
           "Each tile is up to this much taller, at random, and the taller ones are paler.")
      .add("walls", &Spec::walls, boolean(), "Whether the last ring is a wall.")
      .add("wall_height", &Spec::wall_height, animated(pixels()), "How much taller the wall is.")
      .add("wall_fill", &Spec::wall_fill, animated(colour()), "The wall's colour.")
      .add("bounce", &Spec::bounce, share(), "Of the prisms, in 3D.")
      .add("friction", &Spec::friction, number({0, 100}), "Of the prisms, in 3D.")
      .add("fill_by", &Spec::fill_by, fill_by, "What picks each tile's colour from a gradient as `fill`.")
      .add("rate", &Spec::rate, number(Range::above(0), "tiles/s"),
           "Tile k starts to appear at k / rate; by default the scene's `fps`.")
      .add("progress", &Spec::progress, animated(share()), "The share of the tiles that are there, in place of `rate`.")
      .add("grow", &Spec::grow, time(), "How long a tile takes to arrive, or to leave when `progress` falls.")
      .add("entrance", &Spec::entrance, entrance, "By default `pop` in 2D and `rise` in 3D.")
      .add("ease", &Spec::ease, easing(), "Shapes the entrance.")
      .cosmetic({"bevel", "wall_fill", "fill_by"})
      .finish(complete)
      .only_in_2d_or_studio({"stroke", "stroke_width"})
      .only_in_3d({"gloss", "bounce", "friction"})
      .no_effect(
          {"wall_height", "wall_fill"}, [](const Spec& spec) { return spec.first_wall() == spec.tile_count(); },
          "without 'walls'")
      .no_effect(
          {"fill_by"}, [](const Spec& spec) { return !spec.fill.is_gradient(); }, "unless 'fill' is a gradient")
      .no_effect(
          {"entrance", "ease"}, [](const Spec& spec) { return spec.grow == 0; }, "with 'grow: 0'")
      .no_effect({"trail"}, [](const Spec& spec) { return spec.stays_put(); }, "on an object that does not move");
}

}  // namespace wobble
