#include "kinds/chain/chain_spec.hpp"

#include <algorithm>
#include <cmath>

#include "kinds/kind.hpp"

namespace wobble::chain {
namespace {

/// The way after which a route repeats, or 0.
double lap_of(const Route& route) {
  if (const auto* wander = route.as<WanderRoute>()) return wander->lap();
  if (const auto* path = route.as<PathRoute>()) return path->curve.length();
  if (const auto* circle = route.as<CircleRoute>()) return 2 * pi * circle->radius.at(0);
  return 0;
}

/// A whole number of strides make a lap, so that a clip can loop.
double stride_of(const ChainSpec& spec) {
  constexpr double quickest_beat = 0.3;
  const Skin& skin = *spec.skin;
  double stride = std::max(skin.stride_lengths * spec.length(), skin.stride_widths * spec.profile.widest());
  const auto* wander = spec.position.as<WanderRoute>();
  if (wander != nullptr && skin.travel == Skin::Travel::swims) {
    stride = std::max(stride, wander->plan().speed * quickest_beat / spec.largest_own_scale());
  }
  const double lap = lap_of(spec.position) / spec.largest_own_scale();
  return lap > stride ? lap / std::round(lap / stride) : stride;
}

void choose_colours(ChainSpec& spec, const Written& written) {
  if (written.has("fill") && written.has("fills")) written.complain("fills", "give 'fill' or 'fills', not both");
  if (written.has("fill") || written.has("fills")) return;
  spec.fills.assign(spec.skin->fills.begin(), spec.skin->fills.end());
  if (spec.pattern_fill.empty()) {
    spec.pattern_fill.assign(spec.skin->pattern_fills.begin(), spec.skin->pattern_fills.end());
  }
}

void finish_chain(ChainSpec& spec, const Written& written) {
  if (!written.context().flat()) written.complain("type", "a chain is flat; use it in a scene with 'dimensions: 2'");
  if (spec.spread && !written.has("count")) written.complain("spread", "'spread' is for a school; add a 'count'");
  written.reader().claim_parts(1.0 * spec.count * spec.segments,
                               written.place(spec.count > spec.segments ? "count" : "segments"));

  spec.profile = spec.skin->profile(spec.length(), spec.spacing);
  if (!written.has("max_bend") && spec.skin->travel != Skin::Travel::dragged) {
    // It curls round a circle a little over twice as wide as its skin. `widths` has no say, because it is only drawn.
    spec.max_bend = std::min(Angle::from_radians(spec.spacing / (1.2 * spec.profile.widest())), Angle{45});
  }
  if (!spec.widths.empty()) spec.profile = Profile::even(spec.widths, spec.length());
  spec.stride = stride_of(spec);
  if (spec.spread) *spec.spread *= spec.largest_own_scale();
  choose_colours(spec, written);
  spec.feels_disturbances = spec.drift;
  if (!spec.shadow || !spec.shadow_offset) return;
  spec.shadow->offset = *spec.shadow_offset;
  Written(*written.node().find("shadow"), written.reader()).no_effect("offset", "beside a 'shadow_offset'");
}

Type<const Skin*> skin_type() {
  std::vector<std::pair<std::string, const Skin*>> skins;
  for (const Skin* skin : {&dots_skin(), &line_skin(), &snake_skin(), &fish_skin(), &lizard_skin()}) {
    skins.emplace_back(skin->name, skin);
  }
  return types::choice(skins);
}

Type<ChainSpec::Reaction> reaction_type(const std::string& name, const std::string& key, const std::string& summary) {
  using Reaction = ChainSpec::Reaction;
  return Fields<Reaction>(name, summary)
      .require(key, &Reaction::objects, types::object_set(), "One object or several. Each counts while it exists.")
      .add("radius", &Reaction::radius, types::animated(types::pixels()), "From its centre to where a head notices it.")
      .type();
}

}  // namespace

Fields<ChainSpec> chain_fields() {
  using namespace types;
  const auto colours = one_or_more(animated(colour()));
  const auto pattern = choice<Pattern>({{"none", Pattern::none},
                                        {"patches", Pattern::patches},
                                        {"spots", Pattern::spots},
                                        {"bands", Pattern::bands},
                                        {"diamonds", Pattern::diamonds}});
  return kind_fields<ChainSpec>("chain", "Points that follow a head at `position`, bare or as a creature. 2D only.",
                                object_fields())
      .add("segments", &ChainSpec::segments, integer(Range::at_least(2)), "Its points, head included.")
      .add("spacing", &ChainSpec::spacing, pixels(Range::at_least(0.001)), "The exact length of each link.")
      .add("max_bend", &ChainSpec::max_bend, degrees({0, 180}), "Between two links. Less by default for creatures.")
      .add("drift", &ChainSpec::drift, boolean(), "Lets gravity and disturbances act on the followers.")
      .add("count", &ChainSpec::count, integer(Range::at_least(1)), "Makes a school, whose members keep apart.")
      .add("spread", &ChainSpec::spread, pixels(),
           "The radius in which a school gathers round `position`. Without it, each member of a wandering school goes "
           "its own way.")
      .add("flee", &ChainSpec::flee, reaction_type("flee", "from", "What a chain darts away from."),
           "Each head darts away from something that comes near, and goes back to its place afterwards.")
      .add("seek", &ChainSpec::seek, reaction_type("seek", "to", "What a chain makes for."),
           "Each head makes for something that is near, and goes back to its place afterwards.")
      .add("skin", &ChainSpec::skin, skin_type(), "How it is drawn.")
      .add("widths", &ChainSpec::widths, one_or_more(pixels()),
           "From side to side, spread evenly from head to tail. By default they suit the skin and its length.")
      .add("sway", &ChainSpec::sway, animated(number({0, 10})),
           "How much a creature undulates as it goes. It changes only how it is drawn.")
      .add("fills", &ChainSpec::fills, colours, "In place of `fill`: colours that a school's members take in turn.")
      .add("fin_fill", &ChainSpec::fin_fill, colours,
           "The colour of fins, legs or tongue; several are taken in turn. By default it goes with the body.")
      .add("pattern", &ChainSpec::pattern, pattern, "Markings that ride on a creature. Each skin has its own default.")
      .add("pattern_fill", &ChainSpec::pattern_fill, colours,
           "The markings' colours. Each creature takes the first two that differ from its body.")
      .add("shade", &ChainSpec::shade, animated(share()), "Light and shadow that make a creature look round.")
      .add("shadow_offset", &ChainSpec::shadow_offset, animated(pair()), "In place of the `offset` of its `shadow`.")
      .cosmetic({"sway", "fills", "fin_fill", "pattern", "pattern_fill", "shade", "shadow_offset"})
      .finish(finish_chain)
      .only_in_3d({"gloss"})
      .no_effect(
          {"sway", "fin_fill", "pattern", "pattern_fill", "shade"},
          [](const ChainSpec& spec) { return spec.skin->travel == Skin::Travel::dragged; }, "on a bare chain",
          "choose the 'skin' snake, fish or lizard")
      .no_effect(
          {"pattern_fill"}, [](const ChainSpec& spec) { return spec.pattern == Pattern::none; }, "with 'pattern: none'")
      .no_effect(
          {"spread"}, [](const ChainSpec& spec) { return spec.count == 1; }, "on a single chain", "raise its 'count'")
      .no_effect(
          {"shadow_offset"}, [](const ChainSpec& spec) { return !spec.shadow; }, "without a 'shadow'", "add one");
}

}  // namespace wobble::chain
