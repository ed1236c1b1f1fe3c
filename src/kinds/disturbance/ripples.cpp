#include "kinds/disturbance/ripples.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace wobble {
namespace {

double vigour_of(const Splash& splash) { return std::min(splash.event.speed / 600, 1.3); }

/// A packet of waves that starts as a dent, runs outwards, spreads and fades.
double wave_of(const Splash& splash, double distance, double age) {
  const double size = std::clamp(splash.radius, 2.0, 60.0);
  const double wavelength = 36 + 2.2 * size;
  const double behind_front = distance - (90 + 1.6 * size) * age;
  const double place_in_packet = behind_front / (wavelength * (0.7 + 0.8 * age));
  if (std::abs(place_in_packet) >= 1.5) return 0;
  const double height = (1.5 + 0.3 * size) * vigour_of(splash) * smoothstep(age / 0.12) *
                        square(square(1 - age / WaterLook::splash_life));
  return -height * square(1 - square(place_in_packet / 1.5)) *
         cos(Angle::from_turns(behind_front / wavelength - 0.5 * age));
}

/// One jet of a splash's crown: drops that leave one after another, each slower and larger than the last.
struct Jet {
  Vec3 origin;
  Vec3 velocity;
  double girth = 0;
  double delay = 0;
};

/// A crown that leans outwards from the rim, and the jet that rises from the middle when the hole closes.
template <class Visit>
void for_each_jet(const Splash& splash, double spray_size, bool flat, Random& random, const Visit& visit) {
  const double size = std::min(splash.radius, 50.0);
  // Something wider throws jets of that size all along its width.
  const double breadth = splash.radius > size ? std::min(splash.radius / size, 20.0) : 1;
  const double vigour = std::sqrt(vigour_of(splash)) * std::min(splash.event.speed / 150, 1.0);
  const double pace = vigour * (230 + 4.5 * size) * std::sqrt(spray_size);
  const double girth = (1.3 + size / 11) * std::sqrt(spray_size);
  const Vec3 middle{splash.event.position.x, 0, splash.event.position.z};
  const int count = 2 * static_cast<int>((2 + size / 8) * vigour * breadth * (flat ? 1 : 1.5) + 0.7);
  for (int jet = 0; jet < count; ++jet) {
    const Vec2 way = flat ? Vec2{jet % 2 == 0 ? 1.0 : -1.0} : direction({random.between(0, 360)});
    const double rim = size * random.between(0.6, breadth);
    const double lean = random.between(0.08, 0.75);
    const double climb = pace * random.between(0.65, 1.1) * (1 - 0.45 * lean);
    visit(Jet{middle + Vec3{way.x, 0, way.y} * rim, Vec3{way.x * lean, 1, way.y * lean} * climb,
              girth * random.between(0.7, 1.1)});
  }
  if (breadth < 2 && vigour > 0.6) visit(Jet{middle, {0, 0.8 * pace, 0}, 1.4 * girth, 0.2 + size / 250});
}

/// Calls `show(place, way, radius)` for each drop that is in the air, which has just come along `way`. A place's y is
/// its height above the surface.
template <class Show>
void for_each_drop(const WaterLook& water, bool flat, const Show& show) {
  constexpr int drops = 9;
  constexpr double flight = 2;
  if (water.gravity <= 0 || water.spray_size == 0) return;
  for (const WaterLook::Spray& spray : water.splashes) {
    const Event& event = spray.splash.event;
    if (water.time - event.time > flight + 1) continue;
    Random random(Hash().add(event.time, event.position).value());
    const Vec3 acceleration{spray.wind.x, -water.gravity, spray.wind.z};
    for_each_jet(spray.splash, water.spray_size, flat, random, [&](const Jet& jet) {
      for (int drop = 0; drop < drops; ++drop) {
        const double rank = (drop + random.between(-0.4, 0.4)) / drops;
        const Vec3 stray{random.between(-0.04, 0.04), 0, flat ? 0 : random.between(-0.04, 0.04)};
        const double girth = jet.girth * mix(0.45, 1.25, rank) * random.between(0.8, 1.1);
        const double age = water.time - event.time - jet.delay - 0.07 * rank;
        if (age <= 0 || age >= flight) continue;
        const Vec3 start = jet.velocity * (1 - 0.68 * rank) + stray * jet.velocity.y;
        const Vec3 place = jet.origin + (start + acceleration * (age / 2)) * age;
        // At first each reaches back to the next, so the jet is whole.
        const Vec3 way = (start + acceleration * age) * std::min(age, mix(0.035, 0.008, saturate(age / 0.35)));
        if (place.y > 0) show(place, way, girth * (1 - 0.35 * saturate(age / 0.5)) * smoothstep((flight - age) / 0.5));
      }
    });
  }
}

/// Low waves that ride on a current, so that it shows.
double swell_of(const WaterLook& water, Vec3 place) {
  const Vec3 carried = place - water.drift;
  const double height = 1.2 * saturate(length(water.drift) / 60);
  return height * (sin(Angle::from_turns(carried.x / 97 + carried.z / 131)) +
                   0.6 * sin(Angle::from_turns(carried.x / 53 - carried.z / 71 + 0.4 * water.time)));
}

}  // namespace

double WaterLook::rise_at(Vec3 place) const {
  double sum = drift == Vec3{} ? 0 : swell_of(*this, place);
  for (const auto& [splash, wind, drift_then] : splashes) {
    const double age = time - splash.event.time;
    const Vec3 apart = place - splash.event.position - (drift - drift_then);
    if (age > 0 && age < splash_life) sum += wave_of(splash, length(Vec2{apart.x, apart.z}), age);
  }
  // However many waves meet, they stay well above the bottom.
  const double most = std::min(area.size().y / 2, 30.0);
  return most > 0 ? sum / std::sqrt(1 + square(sum / most)) : 0;
}

void WaterLook::draw(Canvas canvas, const Paint& paint, Colour tint) const {
  const int steps = is_calm() ? 1 : static_cast<int>(std::clamp(area.size().x / 3, 1.0, 4096.0));
  std::vector<Vec2> outline;
  outline.reserve(steps + 3);
  for (int step = 0; step <= steps; ++step) {
    const double x = mix(area.min.x, area.max.x, static_cast<double>(step) / steps);
    outline.push_back({x, area.min.y - rise_at({x})});
  }
  const Path surface = Path::polyline(outline);
  outline.insert(outline.end(), {area.max.xy(), {area.min.x, area.max.y}});
  canvas.fill(Path::polygon(outline), paint);

  const Colour foam = Colour{tint.r, tint.g, tint.b}.lighter(0.65);
  canvas.stroke(surface, {.width = 2.5, .cap = Stroke::Cap::butt}, foam);
  for_each_drop(*this, true, [&](Vec3 place, Vec3 way, double radius) {
    const Vec2 head{place.x, area.min.y - place.y};
    canvas.fill(Path::capsule(head, {head.x - way.x, std::min(head.y + way.y, area.min.y)}, radius), foam);
  });
}

void WaterLook::draw(Space& space, Colour tint) const {
  const auto steps_along = [&](double side) {
    return is_calm() ? 1U : static_cast<unsigned>(std::clamp(side / 7, 1.0, 120.0));
  };
  const unsigned columns = steps_along(area.size().x);
  const unsigned rows = steps_along(area.size().z);
  const auto index = [&](unsigned column, unsigned row) { return row * (columns + 1) + column; };

  SolidMesh top;
  top.colour = tint.lighter(0.15);
  for (unsigned row = 0; row <= rows; ++row) {
    for (unsigned column = 0; column <= columns; ++column) {
      const Vec3 place{mix(area.min.x, area.max.x, static_cast<double>(column) / columns), area.max.y,
                       mix(area.min.z, area.max.z, static_cast<double>(row) / rows)};
      top.points.push_back(place + Vec3{0, rise_at(place)});
      if (row > 0 && column > 0)
        top.add_quad(index(column - 1, row - 1), index(column - 1, row), index(column, row), index(column, row - 1));
    }
  }
  top.smooth();

  SolidMesh sides;
  sides.colour = tint;
  const auto add_side = [&](unsigned from, unsigned to) {
    const auto first = static_cast<std::uint32_t>(sides.points.size());
    const Vec3 a = top.points[from];
    const Vec3 b = top.points[to];
    sides.points.insert(sides.points.end(), {a, b, {b.x, area.min.y, b.z}, {a.x, area.min.y, a.z}});
    sides.add_quad(first, first + 1, first + 2, first + 3);
  };
  for (unsigned column = 0; column < columns; ++column) {
    add_side(index(column, 0), index(column + 1, 0));
    add_side(index(column + 1, rows), index(column, rows));
  }
  for (unsigned row = 0; row < rows; ++row) {
    add_side(index(0, row + 1), index(0, row));
    add_side(index(columns, row), index(columns, row + 1));
  }
  space.add(std::move(top), 1);
  space.add(std::move(sides), 0.6);
  for_each_drop(*this, false, [&](Vec3 place, Vec3 /*way*/, double radius) {
    space.add(Ellipsoid::sphere(place + Vec3{0, area.max.y}, radius), {tint.lighter(0.65), 1});
  });
}

}  // namespace wobble
