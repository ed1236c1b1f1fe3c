#include <algorithm>
#include <array>

#include "draw/tapered_line.hpp"
#include "kinds/chain/coat.hpp"

namespace wobble::chain {
namespace {

Profile lizard_profile(double length, double /*spacing*/) {
  std::vector<Profile::Knot> knots{{0, 0.078},    {0.056, 0.106}, {0.125, 0.066}, {0.2, 0.094}, {0.315, 0.122},
                                   {0.44, 0.088}, {0.53, 0.056},  {0.75, 0.032},  {1, 0.006}};
  for (Profile::Knot& knot : knots) knot = {knot.along * length, knot.width * length};
  return Profile(std::move(knots));
}

/// The trunk bows from side to side between shoulders and hips, which lengthens each step, and the tail swings after.
double bow(double share, double strides) {
  const double shoulders = legs.front().along;
  const double hips = legs.back().along;
  const double arch = sin(Angle::from_turns((share - shoulders) / (hips - shoulders) / 2));
  const double trunk = 0.013 * arch * cos(Angle::from_turns(strides));
  if (share < hips) return trunk * mix(0.6, 1.0, saturate(share / shoulders));
  const double behind = share - hips;
  return trunk * (1 - smoothstep(behind / 0.3)) +
         0.11 * square(behind) * sin(Angle::from_turns(strides - 1.3 * behind));
}

/// Five toes with round pads, which close as the foot lifts.
void add_toes(Path& path, const Foot& foot, double size) {
  for (int toe = -2; toe <= 2; ++toe) {
    const Vec2 out = direction(Angle{toe * mix(38.0, 28.0, foot.lift)});
    const Vec2 tip = foot.now * (out * (size * (2.9 - 0.14 * toe * toe) * (1 - 0.15 * foot.lift)));
    path.append(tapered_line(std::array<Disc, 2>{{{foot.now.position, 0.55 * size}, {tip, 0.26 * size}}}));
    path.append(Path::circle(tip, 0.46 * size));
  }
}

void draw_legs(const Creature& creature, const Coat& coat, const Body& body, Canvas canvas) {
  const double size = 0.118 * std::min(body.widest(), 0.16 * body.length());
  Path limbs;
  std::array<Path, 3> gleams;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const Leg& leg = legs[i];
    const Foot& foot = creature.feet[i];
    const double along = leg.along * body.length();
    const Vec2 hip = body.point(along, leg.side * 0.6 * body.half_width(along));
    const Vec2 knee = knee_between(hip, foot.now.position, Leg::bone * body.length(), -leg.side * leg.bends);
    const auto limb = [&](double at_hip, double at_knee, double at_foot) {
      return tapered_line(std::array<Disc, 3>{{{hip, at_hip}, {knee, at_knee}, {foot.now.position, at_foot}}});
    };
    limbs.append(limb((leg.bends > 0 ? 2.05 : 1.7) * size, 1.2 * size, 0.8 * size));
    add_toes(limbs, foot, size);
    for (std::size_t layer = 0; layer < gleams.size(); ++layer) {
      const double radius = size * (0.95 - 0.25 * static_cast<double>(layer));
      gleams[layer].append(limb(1.5 * radius, radius, 0.65 * radius));
    }
  }
  const double shade = creature.silhouette ? 0 : saturate(creature.spec.shade.at(creature.time));
  const Colour colour = coat.fin(coat.body());
  coat.stroke(limbs, canvas, 2);
  canvas.fill(limbs, mix(colour, coat.dusk(), 0.26 * shade));
  if (shade == 0) return;
  for (const Path& gleam : gleams) canvas.fill(gleam, colour.lighter(0.08 * shade).faded(0.35));
}

void draw_lizard(const Creature& creature, Canvas canvas) {
  const ChainSpec& spec = creature.spec;
  const double amplitude = spec.length() * spec.sway.at(creature.time);
  const Body body(creature.joints, spec.length(), spec.profile, 1.2,
                  [&](double along) { return amplitude * bow(along / spec.length(), creature.beats); });
  const Coat coat(creature);
  draw_legs(creature, coat, body, canvas);
  coat.dress(body, canvas);
  const double head = body.half_width(0);
  coat.draw_eyes(body, canvas, 0.45 * head, 0.8, 0.37 * head, Colour::hex(0xffc94d), 0.62);
}

}  // namespace

const Skin& lizard_skin() {
  static const Skin skin{.name = "lizard",
                         .travel = Skin::Travel::walks,
                         .stride_lengths = Leg::stride,
                         .pattern = Pattern::spots,
                         .fills = {Colour::hex(0x2fb59b), Colour::hex(0x86bf3f), Colour::hex(0x5a8fe0)},
                         .pattern_fills = {Colour::hex(0xf7edb5), Colour::hex(0xff7a45)},
                         .profile = lizard_profile,
                         .draw = draw_lizard};
  return skin;
}

}  // namespace wobble::chain
