#include "kinds/explosion/burst.hpp"

#include <algorithm>

namespace wobble {
namespace {

constexpr Vec2 up{0, -1};

/// Rises from 0 towards 1, and is most of the way there after `seconds`.
double swell(double age, double seconds) { return 1 - exponential(-2 * age / seconds); }

/// One of `count` places that fill the unit disc about evenly, from the rim inwards.
Vec2 scattered(int index, int count, Random& random) {
  constexpr double golden_angle = 137.5;
  const Angle bearing{index * golden_angle + random.between(-25, 25)};
  return direction(bearing) * std::sqrt(1 - (index + random.unit()) / count);
}

}  // namespace

Burst::Burst(const Blast& blast, const Random& random, const StepContext& tick)
    : blast_(blast), time_(tick.time), random_(random), ticket_(tick.world.add_blast(blast)) {}

void Burst::advance(const StepContext& tick) {
  if (!ticket_ || tick.time == time_) return;
  const World& world = tick.world;
  const auto on_picture = [&](Vec3 v) { return blast_.flat ? v.xy() : Vec2{v.x, -v.y}; };
  gravity_ = on_picture(world.gravity());
  under_water_ = world.is_under_water(blast_.centre, blast_.owner);
  if (!under_water_) wind_ = on_picture(world.acceleration_at(blast_.centre, {}, blast_.owner)) - gravity_;
  break_up(world.rubble_of(*ticket_));
  ticket_.reset();
}

void Burst::break_up(std::span<const Rubble> rubble) {
  double area = 0;
  Vec2 moment;
  for (const Rubble& bit : rubble) {
    area += bit.area;
    moment += (bit.position - centre()) * bit.area;
  }
  if (area <= 0) return;
  // The centroid of half a disc is 0.42 radii from its centre.
  vent_ = moment / (-0.42 * blast_.radius * area);
  vent_ = vent_ / std::max(length(vent_), 1.0);

  const double count = std::ceil(70 * saturate(area / (pi * square(blast_.radius))));
  const double pace = (56 * std::sqrt(blast_.radius) + 0.2 * std::min(blast_.speed, 2000.0)) * (under_water_ ? 0.5 : 1);
  Random random = random_.fork("clods");
  double passed = 0;
  for (const Rubble& bit : rubble) {
    passed += bit.area;
    while (static_cast<double>(clods_.size()) + 0.5 < count * passed / area) {
      const Vec2 stray = direction({random.between(0, 360)});
      const Vec2 way = normalized(stray * 0.7 + (bit.position - centre()) * (0.4 / blast_.radius) + vent_ + up / 2);
      clods_.push_back({bit.position, way * (pace * random.between(0.5, 1.45)), bit.owner});
    }
  }
}

void Burst::draw(const FrameContext& frame, const Colour& fire, Canvas canvas) const {
  const double age = frame.time - time_;
  if (age < 0 || age >= life) return;
  const Colour glow = under_water_ ? Colour::hex(0x9fe0f5) : fire;
  draw_smoke(age, canvas);
  draw_debris(age, frame.actors, canvas);
  draw_fire(age, glow, canvas);
  draw_sparks(age, glow, canvas);
  draw_flash(age, glow, canvas);
}

/// Billows that rise, drift with the wind, pale and dwindle. Under water they are bubbles.
void Burst::draw_smoke(double age, Canvas canvas) const {
  constexpr int count = 16;
  const double radius = blast_.radius;
  const Colour shade =
      under_water_ ? Colour::hex(0xbfe8f7) : mix(Colour::hex(0x38323a), Colour::hex(0xa9a4ab), smoothstep(age / 1.3));
  canvas.group(0.9 * smoothstep(age / 0.12) * smoothstep((life - age) / 1.5), [&](Canvas group) {
    Random random = random_.fork("smoke");
    for (int i = 0; i < count; ++i) {
      const Vec2 place = scattered(i, count, random);
      const double span = life * random.between(0.6, 1);
      const double lift = random.between(0.5, 1.1) - 0.45 * place.y;
      const double girth = random.between(0.28, 0.46) * (under_water_ ? 0.5 : 1);
      const double size = radius * girth * swell(age, 0.2) * (1 + 0.4 * age) * saturate(1 - square(square(age / span)));
      const Vec2 middle = centre() + (place * 0.75 + vent_ * 0.4) * (radius * swell(age, 0.3)) +
                          up * (radius * lift * age) + wind_ * (0.25 * lift * square(age));
      group.fill(Ellipse::circle(middle, size), shade);
      group.fill(Ellipse::circle(middle + Vec2{-0.13, -0.16} * size, 0.76 * size), shade.lighter(0.16));
    }
  });
}

void Burst::draw_debris(double age, const Actors& actors, Canvas canvas) const {
  const Vec2 fall = (gravity_ * (under_water_ ? 0.4 : 1) + wind_) * (square(age) / 2);
  for (std::size_t i = 0; i < clods_.size(); ++i) {
    const Clod& clod = clods_[i];
    Random random = random_.fork("debris").fork(i);
    const double left = smoothstep((random.between(0.8, 1.3) - age) / 0.3);
    if (left == 0) continue;
    const double size = std::sqrt(blast_.radius) * (0.25 + 0.7 * square(random.unit())) * (0.5 + left / 2);
    const Angle turn{random.between(-700, 700) * (age + 1)};
    std::array<Vec2, 5> corners;
    for (int k = 0; k < 5; ++k) {
      const Vec2 corner = direction(turn + Angle{72.0 * k}) * (size * random.between(0.6, 1.1));
      corners[k] = clod.position + clod.velocity * age + fall + corner;
    }
    const Colour colour = actors[index_of(clod.owner)]->debris_colour(time_);
    canvas.fill(Path::polygon(corners), colour.darker(random.between(0, 0.4)).faded(left));
  }
}

/// The same lobes in four heats, of which the hotter are smaller and die sooner.
void Burst::draw_fire(double age, const Colour& fire, Canvas canvas) const {
  struct Heat {
    Colour colour;
    double size;
    double span;
  };
  const Colour ember{0.9 * fire.r, square(fire.g), square(fire.b), fire.a};
  const Colour yellow = under_water_ ? fire.lighter(0.5) : mix(fire, Colour::hex(0xffe95c), 0.75);
  constexpr int count = 13;
  for (const Heat& heat : {Heat{ember, 1, 0.55}, Heat{fire, 0.86, 0.46}, Heat{yellow, 0.66, 0.36},
                           Heat{yellow.lighter(0.8), 0.44, 0.24}}) {
    Random random = random_.fork("fire");
    for (int i = 0; i < count; ++i) {
      const Vec2 place = scattered(i, count, random);
      const double left = 1 - square(age / (heat.span * random.between(0.65, 1)));
      const double girth = random.between(0.36, 0.56);
      if (left <= 0) continue;
      const double grown = blast_.radius * (0.65 + 0.45 * swell(age, 0.1));
      const Vec2 way = place * (0.3 + 0.42 * heat.size) + (vent_ + up) * (1.6 * square(age));
      canvas.fill(Ellipse::circle(centre() + way * grown, grown * girth * heat.size * left), heat.colour);
    }
  }
}

void Burst::draw_sparks(double age, const Colour& fire, Canvas canvas) const {
  Random random = random_.fork("sparks");
  for (int i = 0; i < 16; ++i) {
    const Vec2 way = normalized(direction({random.between(0, 360)}) + vent_ * 0.9);
    const double range = blast_.radius * random.between(1.5, 2.8);
    const double left = 1 - age / random.between(0.25, 0.5);
    if (left <= 0) continue;
    const auto place = [&](double when) {
      return centre() + way * (range * swell(when, 0.3)) + gravity_ * (square(when) / 4);
    };
    const double girth = 0.22 * std::sqrt(blast_.radius) * left;
    canvas.fill(Path::capsule(place(std::max(age - 0.035, 0.0)), place(age), girth), fire.lighter(0.6));
  }
}

/// A glare, and a ring that runs out as far as things are thrown.
void Burst::draw_flash(double age, const Colour& fire, Canvas canvas) const {
  const double left = 1 - age / 0.25;
  if (left <= 0) return;
  const double glare = square(left) * left;
  const Colour halo = fire.lighter(0.65);
  canvas.fill(Ellipse::circle(centre(), 2.4 * blast_.radius), Gradient{Gradient::Shape::radial,
                                                                       {{0.15, colours::white.faded(glare)},
                                                                        {0.4, halo.faded(0.5 * glare)},
                                                                        {0.7, halo.faded(0.14 * glare)},
                                                                        {1, halo.faded(0)}}});
  if (blast_.speed == 0) return;
  const double ring = blast_.radius * mix(Blast::reach, 0.8, square(left));
  canvas.stroke(Ellipse::circle(centre(), ring), 0.1 * blast_.radius * left, colours::white.faded(0.5 * left));
}

}  // namespace wobble
