#include "kinds/chain/coat.hpp"

#include <algorithm>
#include <cmath>

#include "base/overloaded.hpp"
#include "draw/mesh/mesh.hpp"
#include "kinds/chain/markings.hpp"

namespace wobble::chain {
namespace {

/// Towards the light, which stands to the upper left.
constexpr Vec2 to_light{-0.6, -0.8};

Colour in_turn(const ChainSpec::Colours& colours, const Creature& creature) {
  return colours[creature.index % colours.size()].at(creature.time);
}

bool alike(Colour a, Colour b) { return length(Vec3{a.r - b.r, a.g - b.g, a.b - b.b}) < 0.2; }

Colour body_colour(const Creature& creature) {
  const ChainSpec& spec = creature.spec;
  return spec.fills.empty() ? spec.fill.colour(creature.time) : in_turn(spec.fills, creature);
}

std::array<Colour, 2> marking_colours(const Creature& creature, Colour body) {
  const ChainSpec::Colours& choices = creature.spec.pattern_fill;
  if (choices.empty()) {
    return body.luma() > 0.75 ? std::array{body.darker(0.3), body.darker(0.7)}
                              : std::array{body.lighter(0.6), body.darker(0.55)};
  }
  // Chosen by the colours at the start, so that it does not change its mind as they fade.
  Creature newborn = creature;
  newborn.time = 0;
  const auto stands_out = [&](const auto& choice) { return !alike(choice.at(0), body_colour(newborn)); };
  auto main = std::ranges::find_if(choices, stands_out);
  if (main == choices.end()) main = choices.begin();
  const auto accent = std::find_if(main + 1, choices.end(), stands_out);
  return {main->at(creature.time), (accent != choices.end() ? accent : main)->at(creature.time)};
}

/// The light or shadow on a round body, where its surface leans this way: by 0 on top and by 1 at the rim.
Colour light_on(Vec2 lean, Colour dusk, double strength) {
  const double rim = dot(lean, lean);
  const Vec2 off_gleam = lean - to_light * 0.35;
  const double dark = rim * (0.16 + 0.3 * rim - 0.16 * dot(lean, to_light));
  const double gleam = 0.3 * square(saturate(1 - 4 * dot(off_gleam, off_gleam)));
  return dark > gleam ? dusk.faded((dark - gleam) * strength) : colours::white.faded((gleam - dark) * strength);
}

/// A veil of light and shadow that reaches a little beyond the outline. `pixel` is the size of one.
FlatMesh shading(const Body& body, Body::Stretch stretch, Colour dusk, double strength, double pixel) {
  constexpr std::array columns{-1.0, -0.85, -0.58, -0.3, 0.0, 0.3, 0.58, 0.85, 1.0};
  const double margin = std::max(0.04 * body.widest(), 0.7 * pixel);
  double last_row = -Aabb::endless;
  FlatMesh mesh;
  for (const double along : body.stations(stretch)) {
    const double tip = body.into_tip(along);
    // Light changes slowly along the body, and quickly round its tips.
    if (along < stretch.to && along - last_row < std::max(2 * pixel, tip == 0 ? 0.2 * body.widest() : 0)) continue;
    last_row = along;
    const double half = body.half_width(along) + margin;
    const Vec2 forward = body.bearing(along).forward;
    for (const double aside : columns) {
      const auto corner = static_cast<std::uint32_t>(mesh.points.size());
      mesh.points.push_back(body.point(along + tip * margin, aside * half));
      mesh.point_colours.push_back(
          light_on(rotated({-tip, aside * std::sqrt(1 - square(tip))}, forward), dusk, strength));
      constexpr std::uint32_t row = columns.size();
      if (corner > row && aside > -1) mesh.add_quad(corner, corner - 1, corner - row - 1, corner - row);
    }
  }
  return mesh;
}

/// Darkens the rest of the body where a piece is about to be laid across it.
void shade_beneath(const Body& body, Body::Stretch piece, Colour shadow, Canvas canvas) {
  const Body::Stretch rest{piece.to + body.widest(), body.whole().to};
  if (rest.from >= rest.to) return;
  const Path flanks = body.flanks(piece);
  canvas.clip(body.outline(rest), [&](Canvas beneath) {
    for (const double width : {0.75, 0.5, 0.3, 0.14}) beneath.stroke(flanks, {width * body.widest()}, shadow);
  });
}

}  // namespace

Coat::Coat(const Creature& creature)
    : creature_(&creature),
      body_(creature.silhouette.value_or(body_colour(creature))),
      marks_(marking_colours(creature, body_)) {}

Colour Coat::fin(Colour natural) const {
  const ChainSpec::Colours& given = creature_->spec.fin_fill;
  return creature_->silhouette.value_or(given.empty() ? natural : in_turn(given, *creature_));
}

Colour Coat::dusk() const { return mix(body_.darker(0.7), Colour::hex(0x14102e, body_.a), 0.45); }

Paint Coat::paint() const {
  const ChainSpec& spec = creature_->spec;
  if (creature_->silhouette || !spec.fills.empty()) return body_;
  const Vec2 head = creature_->joints.front();
  const Vec2 tail = creature_->joints.back();
  const Affine placement = Affine::translation((head + tail) / 2) * Affine::rotation(normalized(head - tail));
  const double width = spec.profile.widest();
  Paint paint = spec.fill.paint(creature_->time, {}, {length(head - tail) + width, width});
  std::visit(Overloaded{[](Colour&) {}, [&](auto& placed) { placed.placement = placement * placed.placement; }}, paint);
  return paint;
}

void Coat::dress(const Body& body, Canvas canvas, Canvas::Drawing details) const {
  const Paint base = paint();
  if (creature_->silhouette) return canvas.fill(body.outline(body.whole()), base);

  const ChainSpec& spec = creature_->spec;
  const std::vector<Marking> markings =
      markings_on(body, spec.pattern.value_or(spec.skin->pattern), spec.random.fork("markings").fork(creature_->index));
  // Shading is lost on a body that is a few pixels wide, and costs most in a school of those.
  const double pixel = 1 / canvas.pixels_per_unit();
  const double shade = saturate(spec.shade.at(creature_->time)) * saturate(body.widest() / pixel / 4 - 2.2);
  const auto lengthened = [&](Body::Stretch stretch, double front, double back) {
    return Body::Stretch{std::max(stretch.from - front * body.step(), body.whole().from),
                         std::min(stretch.to + back * body.step(), body.whole().to)};
  };
  const std::vector<Body::Stretch> pieces = body.pieces();
  for (const Body::Stretch piece : pieces) {
    // Its cost grows with the square of the pieces, so a great tangle goes without.
    if (shade > 0 && pieces.size() <= 32) shade_beneath(body, piece, dusk().faded(0.17 * shade), canvas);
    const Body::Stretch shown = lengthened(piece, 0, body_.opaque() ? 1 : 0);
    const Body::Stretch painted = lengthened(shown, 1, 1);
    canvas.clip(body.outline(shown), [&](Canvas inside) {
      inside.fill_all(base);
      for (const Marking& marking : markings) {
        if (marking.extent.to < painted.from || marking.extent.from > painted.to) continue;
        inside.fill(marking.outline, marks_[marking.accent ? 1 : 0]);
      }
      details(inside);
      if (shade > 0) inside.draw(shading(body, painted, dusk(), shade, pixel));
    });
    if (spec.stroke) stroke(body.flanks(shown), canvas);
  }
}

void Coat::dress(const Body& body, Canvas canvas) const {
  dress(body, canvas, [](Canvas) {});
}

void Coat::stroke(const Path& path, Canvas canvas, double widths) const {
  const ChainSpec& spec = creature_->spec;
  if (!spec.stroke || creature_->silhouette) return;
  canvas.stroke(path, {widths * spec.stroke_width.at(creature_->time)}, spec.stroke->at(creature_->time));
}

void Coat::draw_eyes(const Body& body, Canvas canvas, double along, double aside, double radius, Colour iris,
                     double pupil_width) const {
  if (creature_->silhouette) return;
  for (const double side : {-1.0, 1.0}) {
    const Vec2 centre = body.point(along, side * aside * body.half_width(along));
    const Vec2 gaze = rotated(body.bearing(along).forward, direction(Angle{-16 * side}));
    const auto oval = [&](double long_radius, double short_radius) {
      return Ellipse{{gaze * (long_radius * radius), perpendicular(gaze) * (short_radius * radius), centre}};
    };
    canvas.fill(oval(1.32, 1.08), dusk().faded(0.45));
    canvas.fill(oval(1.15, 0.9), iris);
    canvas.fill(oval(0.92, 0.9 * pupil_width), Colour::hex(0x14121a));
    canvas.fill(Ellipse::circle(centre + to_light * (0.36 * radius), 0.24 * radius), colours::white.faded(0.9));
  }
}

}  // namespace wobble::chain
