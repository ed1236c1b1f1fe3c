#include "kinds/ball/ball_spec.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kinds/kind.hpp"

namespace wobble {
namespace {

using namespace types;

Type<JugglePlan::Order> order_type() {
  const auto indices = list(integer(Range::at_least(0)), 1);
  return {any_of({indices.form, words({"random"})}), [indices](const Node& node, Reader& reader) {
            if (is_word(node, "random")) return JugglePlan::Order{.random = true};
            if (!node.is_list()) reader.refuse(node, "a list of spots' numbers, or random");
            return JugglePlan::Order{indices.read(node, reader)};
          }};
}

void check_juggle(JugglePlan& plan, const Written& written) {
  plan.first_kick = written.context().nesting.delay;
  for (const int spot : plan.order.spots) {
    if (spot < std::ssize(plan.spots)) continue;
    written.complain("order", fmt::format("there is no spot {}; they are counted from 0, so the last is {}", spot,
                                          plan.spots.size() - 1));
  }
  if (std::ranges::adjacent_find(plan.times, [](double a, double b) { return b < a + 1e-6; }) != plan.times.end()) {
    written.complain("times", "each of the 'times' must be later than the one before");
  }
  if (!plan.times.empty()) written.reader().note_onset(written.place("times"), plan.times.front(), "the kicks start");
}

Type<JugglePlan> juggle_type() {
  return Fields<JugglePlan>("juggle", "Kicks a ball from spot to spot, in parabolas. Each kick is a full upward hit.")
      .require("spots", &JugglePlan::spots, list(vector(), 1), "Where its centre is when it is kicked.")
      .add("order", &JugglePlan::order, order_type(), "The spots by number from 0, repeated; by default each in turn.")
      .add("interval", &JugglePlan::interval, time(Range::at_least(0.002)), "Between kicks. The first is at time 0.")
      .add("times", &JugglePlan::times, list(moment(), 1), "Uneven kicks instead. After the last the ball flies free.")
      .add("height", &JugglePlan::height, pixels(), "How far the arc peaks above the straight line.")
      .add("spin", &JugglePlan::spin, number({}, "degrees/s"),
           "For each spot crossed, clockwise to the right. The first two spots set the distance.")
      .finish(check_juggle)
      .no_effect(
          {"interval"}, [](const JugglePlan& plan) { return !plan.times.empty(); }, "beside 'times'")
      .type();
}

Type<BallSpec::Radius> radius_type() {
  using Radius = BallSpec::Radius;
  const auto one = animated(pixels());
  const auto range = Fields<Radius::Between>("range", "A number that is picked at random for each ball.")
                         .require("min", &Radius::Between::min, pixels(), "The least.")
                         .require("max", &Radius::Between::max, pixels(), "The most.")
                         .finish([](const Radius::Between& between, const Written& written) {
                           if (between.max < between.min)
                             written.complain("max", "'max' is less than 'min'; swap them");
                         })
                         .type();
  return {any_of({one.form, range.form}),
          [one, range](const Node& node, Reader& reader) {
            const bool is_range = node.find("min") != nullptr || node.find("max") != nullptr;
            return is_range ? Radius{.range = range.read(node, reader)} : Radius{one.read(node, reader)};
          },
          [one](const Radius& radius) { return one.show(radius.keys); },
          [one](Radius& radius, KeyedPath path) {
            std::optional<Keyed> found = one.find_keyed(radius.keys, path);
            if (found) found->is_new = std::exchange(radius.range, std::nullopt).has_value();
            return found;
          }};
}

void check_crowd(BallSpec& spec, const Written& written) {
  written.reader().claim_parts(spec.count.value_or(1), written.place("count"));
  if (!spec.count) {
    for (const char* key : {"area", "rate", "spray", "palette"}) {
      if (written.has(key)) written.complain(key, fmt::format("'{}' is for many balls; add a 'count'", key));
    }
    if (spec.radius.range) written.complain("radius", "a range of radii is for many balls; add a 'count'");
    return;
  }
  spec.set_scripted(false);  // its position is the nozzle's
  if (spec.area && !spec.has_position) spec.position = spec.area->at(spec.start).centre();
  if (spec.juggle) written.complain("juggle", "only a single ball can be juggled; remove 'count'");
  if (written.has("position") && (spec.area || !spec.rate)) {
    written.complain("position",
                     "many balls start in an 'area', or come from a 'position' at a 'rate'; keep one of the two");
  }
}

void check_juggled(BallSpec& spec, const Written& written) {
  if (!spec.juggle) return;
  for (const char* key : {"position", "velocity"}) {
    if (written.has(key))
      written.complain(key, fmt::format("a juggled ball goes where its spots are; remove '{}'", key));
  }
  if (!written.has("axis")) spec.axis = {0, 0, 1};
  spec.set_scripted(spec.juggle->times.empty());
}

}  // namespace

Fields<BallSpec> ball_fields() {
  const auto pattern = choice<Pattern>({{"none", Pattern::none},
                                        {"panels", Pattern::panels},
                                        {"beach", Pattern::beach},
                                        {"stripe", Pattern::stripe},
                                        {"quarters", Pattern::quarters},
                                        {"dot", Pattern::dot},
                                        {"star", Pattern::star}});
  return kind_fields<BallSpec>("ball", "A disc, or a sphere in 3D, that can squash and stretch.", body_fields())
      .add("radius", &BallSpec::radius, radius_type(), "Squash and stretch change only how it is drawn.")
      .add("image", &BallSpec::image, picture(), "A picture that is stretched over it, in place of `fill`.")
      .add("pattern", &BallSpec::pattern, pattern, "Markings that show its spin.")
      .add("pattern_fill", &BallSpec::pattern_fill, one_or_more(animated(colour())),
           "The markings' colours. By default they go with `fill`.")
      .add("shade", &BallSpec::shade, animated(share()), "In 2D, light and shadow that make it look round.")
      .add("stretch", &BallSpec::stretch, animated(number({0, 1000})),
           "It is 1 + stretch x speed / 1000 times as long along its velocity, and as much narrower.")
      .add("max_stretch", &BallSpec::max_stretch, number({1, 1000}), "The most times as long that it gets.")
      .add("squash", &BallSpec::squash, animated(number({0, 0.99})),
           "The share of its thickness that a hit of 1000 px/s or more takes away.")
      .add("recover", &BallSpec::recover, time(), "How long a squash takes to give way to the stretch.")
      .add("juggle", &BallSpec::juggle, juggle_type(), "In place of `position`.")
      .add("rolling_friction", &BallSpec::rolling_friction, share(), "Slows its rolling on surfaces; try 0.02.")
      .add("count", &BallSpec::count, integer(Range::at_least(1)), "Makes this many, scattered without overlap.")
      .add("area", &BallSpec::area, animated(area()), "Where they start. By default inside the bounds or the canvas.")
      .add("rate", &BallSpec::rate, number(Range::above(0), "balls/s"),
           "Brings them in one by one from `start` on, in `area` or at `position`. One waits if there is no room.")
      .add("spray", &BallSpec::spray, number(Range::at_least(0), "px/s"),
           "Each gets a random velocity up to this, on top of `velocity`.")
      .add("palette", &BallSpec::palette, list(fill(), 1), "Each takes one of these at random, in place of `fill`.")
      .cosmetic({"image", "pattern", "pattern_fill", "shade", "stretch", "max_stretch", "squash", "recover", "palette"})
      .finish(check_juggled)
      .finish(check_crowd)
      .finish([](const BallSpec& spec, const Written& written) {
        warn_of_flattened_fill(spec, written, Flattened::gradients_in_simple_3d);
      })
      .only_in_2d({"shade"})
      .only_in_2d_or_studio({"stroke", "stroke_width"})
      .only_in_3d({"gloss"})
      .no_effect(
          {"fill"}, [](const BallSpec& spec) { return !spec.palette.empty(); }, "beside a 'palette'")
      // A pattern and a trail take their colours from the fill.
      .no_effect(
          {"fill", "palette"},
          [](const BallSpec& spec) { return spec.image && spec.pattern == Pattern::none && !spec.trail; },
          "beside an 'image'")
      .no_effect(
          {"pattern_fill"}, [](const BallSpec& spec) { return spec.pattern == Pattern::none; }, "without a 'pattern'",
          "add one")
      .no_effect(
          {"max_stretch"}, [](const BallSpec& spec) { return is_zero(spec.stretch); }, "without a 'stretch'", "add one")
      .no_effect(
          {"recover"}, [](const BallSpec& spec) { return is_zero(spec.squash); }, "without a 'squash'", "add one")
      .no_effect(
          {"squash", "recover", "rolling_friction"},
          [](const BallSpec& spec) { return spec.motion == Motion::none && !spec.juggle; },
          "with 'motion: none', which touches nothing")
      .no_effect(
          {"squash", "recover", "rolling_friction"}, [](const BallSpec& spec) { return spec.is_part; },
          "on a part of a dynamic group");
}

}  // namespace wobble
