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

/// Calls `show(place, radius)` for each drop that is in the air. A place's y is its height above the surface.
template <class Show>
void for_each_drop(const WaterLook& water, bool flat, const Show& show) {
  for (const Splash& splash : water.splashes) {
    const double age = water.time - splash.event.time;
    if (age <= 0 || age > 1.5 || water.gravity <= 0) continue;
    Random random(Hash().add(splash.event.time, splash.event.position).value());
    const double size = std::min(splash.radius, 50.0);
    // Something wider throws drops of that size all along its width.
    const double breadth = splash.radius > size ? std::min(splash.radius / size, 20.0) : 1;
    const int drops = static_cast<int>((4 + size / 3) * vigour_of(splash) * breadth);
    for (int drop = 0; drop < drops; ++drop) {
      const Vec2 way = flat ? Vec2{drop % 2 == 0 ? 1.0 : -1.0} : direction({random.between(0, 360)});
      const double climb = random.between(0.35, 1) * vigour_of(splash) * (200 + 4 * size);
      const double rim = size * random.between(0.5, breadth);
      const double out = rim + climb * age * random.between(0.1, 0.55);
      const double radius = random.between(0.5, 1) * (1.2 + size / 12);
      const Vec3 place{splash.event.position.x + way.x * out, (climb - water.gravity * age / 2) * age,
                       splash.event.position.z + way.y * out};
      if (place.y > 0) show(place, radius);
    }
  }
}

}  // namespace

double WaterLook::rise_at(Vec3 place) const {
  double sum = 0;
  for (const Splash& splash : splashes) {
    const double age = time - splash.event.time;
    const Vec3 apart = place - splash.event.position;
    if (age > 0 && age < splash_life) sum += wave_of(splash, length(Vec2{apart.x, apart.z}), age);
  }
  // However many waves meet, they stay well above the bottom.
  const double most = std::min(area.size().y / 2, 30.0);
  return most > 0 ? sum / std::sqrt(1 + square(sum / most)) : 0;
}

void WaterLook::draw(Canvas canvas, const Paint& paint, Colour tint) const {
  const int steps = splashes.empty() ? 1 : static_cast<int>(std::clamp(area.size().x / 3, 1.0, 4096.0));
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
  for_each_drop(*this, true, [&](Vec3 place, double radius) {
    canvas.fill(Ellipse::circle({place.x, area.min.y - place.y}, radius), foam);
  });
}

void WaterLook::draw(Space& space, Colour tint) const {
  const auto steps_along = [&](double side) {
    return splashes.empty() ? 1U : static_cast<unsigned>(std::clamp(side / 7, 1.0, 120.0));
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
  for_each_drop(*this, false, [&](Vec3 place, double radius) {
    space.add(Ellipsoid::sphere(place + Vec3{0, area.max.y}, radius), {tint.lighter(0.65), 1});
  });
}

}  // namespace wobble
