#include "kinds/gel/gel_spec.hpp"

#include <algorithm>

#include "kinds/gel/gel_parts.hpp"
#include "kinds/gel/soil.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

using namespace types;

constexpr Range spacings{0.01, 100'000};

/// For a key whose default follows from other keys.
template <class T>
Type<T> without_default(const Type<T>& type) {
  return {type.form, type.read};
}

void build_topology(GelSpec& spec, const Written& written) {
  if (spec.shape && !spec.lattice.empty()) {
    throw Diagnostic(written.place("shape"), "a gel has either a 'lattice' or a 'shape'; remove one");
  }
  if (spec.shape) {
    spec.parts = parts_of_shape(spec, written);
  } else if (!spec.lattice.empty()) {
    spec.parts = {part_of_lattice(spec, written)};
  } else {
    throw Diagnostic(written.place(), "a gel needs a 'lattice', such as [8, 6], or a 'shape', such as {circle: 60}");
  }
}

void check_looks(const GelSpec& spec, const Written& written) {
  const int rank = spec.rank();
  if (spec.thickness && rank == spec.dimensions) {
    written.complain("thickness", "only a string or a cloth has a 'thickness'; remove it");
  }
  if (spec.corner_radius > 0 && (spec.shape || rank == 1)) {
    written.complain("corner_radius", "'corner_radius' rounds a 'lattice' of two or three sides; remove it");
  }
  if (spec.look != GelSpec::Look::soil) return;
  if (rank != 2 || spec.dimensions != 2) written.complain("look", "soil is for a sheet or a shape in a 2D scene");
  if (spec.image) written.complain("image", "a gel shows either an 'image' or 'look: soil'; remove one");
}

/// The strain that its own weight would cause, as a round number: standing on end, or bending where it reaches sideways
/// from its pins.
double usual_stress(const GelSpec& spec) {
  const Vec3 size = spec.frame.size();
  Aabb pins;
  for (const GelPart& part : spec.parts) {
    for (const PointIndex pin : part.pinned) pins.include(part.topology->grid.rest_position(pin));
  }
  double load = std::max({size.x, size.y, size.z});
  if (!pins.empty() && spec.rank() == spec.dimensions) {
    const double overhang = std::max(pins.min.x - spec.frame.min.x, spec.frame.max.x - pins.max.x);
    load = std::max(load, 3 * square(overhang) / std::max(size.y, spec.spacing));
  }
  const double guess = 2e-4 * load * spec.density / spec.stiffness;
  for (const double round : {0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2}) {
    if (round >= guess) return round;
  }
  return 0.4;
}

void choose_looks(GelSpec& spec, const Written& written) {
  const bool is_cloth = spec.rank() == 2 && spec.dimensions == 3;
  if (!written.has("gloss")) spec.gloss = spec.dimensions == 2 ? 0 : is_cloth ? 0.1 : 0.7;
  if (!written.has("stress_range")) spec.stress_range = spec.strength.value_or(usual_stress(spec));
  const Vec2 canvas = written.context().size.extent();
  if (!written.has("legend") && spec.show == GelSpec::Show::stress) {
    std::vector<double>& scales = written.reader().legend_scales;
    const auto row = std::ranges::find(scales, spec.stress_range) - scales.begin();
    const bool is_first = row == std::ssize(scales);
    if (is_first) scales.push_back(spec.stress_range);
    spec.legend = is_first ? std::optional(Vec2{canvas.x / 2, canvas.y * (0.91 - 0.105 * static_cast<double>(row))})
                           : std::nullopt;
  }

  if (spec.look == GelSpec::Look::soil) {
    if (!written.has("fill")) spec.fill = Colour::hex(0x9a6a43);
    for (GelPart& part : spec.parts)
      part.soil =
          std::make_shared<const Soil>(part.topology, spec.fill.colour(0), spec.grass, spec.random.fork("soil"));
    return;
  }
  if (spec.image) spec.fill = Fill(Fill::Photo{spec.image, Fill::Photo::Fit::stretch});
}

void scale_lengths(GelSpec& spec, const Nesting& nesting) {
  const double largest = spec.largest_own_scale() * nesting.largest_scale;
  // One that never grows to more than a speck is built as written and then shrunk, which keeps it stable.
  constexpr double finest_spacing = 0.25;
  if (largest == 1 || largest * spec.spacing < finest_spacing) return;
  spec.built_scale = std::min(largest, spacings.max / spec.spacing);
  spec.spacing *= spec.built_scale;
  spec.corner_radius *= spec.built_scale;
  if (spec.thickness) *spec.thickness *= spec.built_scale;
}

void complete(GelSpec& spec, const Written& written) {
  spec.dimensions = written.context().dimensions;
  scale_lengths(spec, written.context().nesting);
  if (!written.reader().diagnostics.attempt(written.place("shape"), [&] { build_topology(spec, written); })) return;
  check_looks(spec, written);

  BodyState start{.position = spec.position.at(spec.start)};
  spec.turn(start, spec.dimensions, spec.angle.at(spec.start), {});
  pin_parts(spec, start, written.reader());
  spec.check_stagger(spec.parts.size(), written);
  spec.is_pinned = !spec.pin.empty();
  spec.set_scripted((!spec.position.constant() || !spec.angle.constant()) && spec.pin.empty());
  choose_looks(spec, written);
}

bool shows_lattice(const GelSpec& spec) {
  return spec.show == GelSpec::Show::springs || spec.show == GelSpec::Show::points;
}

}  // namespace

GelMaterial GelSpec::material() const {
  return {.stiffness = stiffness,
          .damping = damping,
          .reach = reach,
          .volume = volume,
          .density = density,
          .mass = mass.value_or(0),
          .strength = strength.value_or(GelMaterial{}.strength)};
}

Fields<GelSpec> gel_fields() {
  using Volume = GelMaterial::Volume;
  using Show = GelSpec::Show;
  using Look = GelSpec::Look;
  const auto volumes =
      choice<Volume>({{"cells", Volume::cells}, {"neighbours", Volume::neighbours}, {"foam", Volume::foam}});
  const auto shows = choice<Show>(
      {{"surface", Show::surface}, {"springs", Show::springs}, {"points", Show::points}, {"stress", Show::stress}});
  return kind_fields<GelSpec>("gel", "Points joined by springs: a string, cloth, foam, jelly or land.", shaped_fields())
      .add("lattice", &GelSpec::lattice, list(integer(Range::at_least(1)), 1, 3),
           "Its points along x, y and z: `[n]` is a string, `[nx, ny]` a sheet or a cloth, `[nx, ny, nz]` a block.")
      .add("shape", &GelSpec::shape, shape(), "In place of `lattice`.")
      .add("spacing", &GelSpec::spacing, pixels(spacings), "Between its points.")
      .add("thickness", &GelSpec::thickness, pixels({0.01, 100'000}),
           "Of a string or a cloth, to the eye and to contacts. By default a half or a quarter of `spacing`.")
      .add("reach", &GelSpec::reach, integer({1, 2}), "How many points away its springs go. 2 is stiffer.")
      .add("stiffness", &GelSpec::stiffness, number({0.01, 1000}),
           "A foam block 100 px tall shortens by about 1% / stiffness under its own weight.")
      .add("damping", &GelSpec::damping, share(), "Stills its wobble, and leaves its flight and spin alone.")
      .add("volume", &GelSpec::volume, volumes, "Jelly keeps the volume of its `cells`; `foam` just squashes.")
      .add("pin", &GelSpec::pin, pins(), "What stays put, or moves with an animated `position` and `angle`.")
      .add("strength", &GelSpec::strength, or_none(number(Range::above(0))), "The strain at which it tears.")
      .add("settle", &GelSpec::settle, boolean(), "It starts at rest under its own weight, in the shape as written.")
      .add("image", &GelSpec::image, picture(),
           "Covers its rectangle. An SVG or a mask with no `fill` shows its own colours.")
      .add("look", &GelSpec::look, choice<Look>({{"plain", Look::plain}, {"soil", Look::soil}}),
           "In 2D, `soil` has strata in the colour of `fill`, pebbles and grass.")
      .add("grass", &GelSpec::grass, colour(), "What grows on soil; `transparent` leaves it bare.")
      .add("upright", &GelSpec::upright, number({0, 5}),
           "Turns each piece back the right way up, like a buoy, at about this many swings a second.")
      .add("corner_radius", &GelSpec::corner_radius, pixels(), "Rounds how a lattice is drawn.")
      .add("show", &GelSpec::show, shows, "What is drawn of it.")
      .add("stress_range", &GelSpec::stress_range, without_default(number(Range::at_least(1e-6))),
           "The strain at the end of the colour map. By default `strength`, or about what its own weight causes.")
      .add("legend", &GelSpec::legend, without_default(or_none(pair())),
           "Where on the screen the colour map's legend is. By default at the bottom.")
      .cosmetic({"image", "look", "grass", "corner_radius", "show", "stress_range", "legend"})
      .finish(complete)
      .only_in_2d_or_studio({"stroke", "stroke_width"})
      .no_effect({"stroke", "stroke_width"}, shows_lattice, "unless 'show' is surface or stress")
      .no_effect(
          {"gloss", "grass"}, [](const GelSpec& spec) { return spec.dimensions == 2 && spec.show != Show::surface; },
          "unless 'show' is surface")
      .no_effect(
          {"fill"}, [](const GelSpec&, const Written& written) { return written.has("image"); }, "beside an 'image'")
      .no_effect(
          {"grass"}, [](const GelSpec& spec) { return spec.look != Look::soil; }, "without 'look: soil'", "add that")
      .no_effect(
          {"stress_range", "legend"}, [](const GelSpec& spec) { return spec.show != Show::stress; },
          "without 'show: stress'", "add that")
      .no_effect(
          {"pin"}, [](const GelSpec& spec) { return spec.motion != Motion::dynamic; }, "on a gel that is not dynamic")
      .no_effect(
          {"goal"}, [](const GelSpec& spec) { return !spec.pin.empty(); }, "on a gel that has a 'pin'")
      // The scale of the stress map follows from some of these.
      .no_effect(
          {"stiffness", "damping", "volume", "strength", "settle", "upright"},
          [](const GelSpec& spec) { return !spec.is_pushed() && spec.show != Show::stress; },
          "on a gel that keeps its shape, as one does that is not dynamic, or is animated without a 'pin'")
      .no_effect(
          {"volume"}, [](const GelSpec& spec) { return spec.rank() < spec.dimensions; }, "on a string or a cloth");
}

}  // namespace wobble
