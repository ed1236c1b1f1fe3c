#include "kinds/shape/hills.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "schema/types.hpp"

namespace wobble {
namespace {

/// The least earth between a cave and the air or another cave.
constexpr double cave_wall = 30;

/// Crests and troughs take turns, about one for each unit of `x`, on a B-spline, which has no level spots between them.
double waves(const Random& random, double x) {
  const auto first = static_cast<std::int64_t>(x);
  const double t = x - static_cast<double>(first);
  const std::array weights{square(1 - t) / 2, 0.5 + t * (1 - t), square(t) / 2};
  double sum = 0;
  for (int i = 0; i < 3; ++i) {
    sum += weights[i] * (random.fork(first + i).between(-1, 1) + ((first + i) % 2 == 0 ? 0.8 : -0.8));
  }
  return sum;
}

/// From left to right, with its highest point at y = 0 and its lowest at `height`.
Contour skyline(const Hills& hills, double length, double height, const Random& random) {
  const int steps = static_cast<int>(std::clamp(length / 4, 8.0, 1e5));
  const double phase = random.fork("phase").between(0, 2);
  Contour line;
  for (int i = 0; i <= steps; ++i) {
    Vec2& point = line.emplace_back(Vec2{length * i / steps});
    double rate = 2 / hills.width;
    double strength = 1;
    for (int octave = 0; octave < 4; ++octave, rate *= 2.3, strength *= 0.7 * hills.roughness) {
      point.y += strength * waves(random.fork(octave), point.x * rate + phase);
    }
  }
  const auto [top, bottom] = std::ranges::minmax(line, {}, &Vec2::y);
  for (Vec2& point : line) point.y = (point.y - top.y) * height / std::max(bottom.y - top.y, 1e-9);
  return line;
}

/// A lumpy oval that winds as a hole does.
Contour cave_at(Vec2 centre, Vec2 radii, Random& random) {
  const std::array phases{Angle{random.between(0, 360)}, Angle{random.between(0, 360)}, Angle{random.between(0, 360)}};
  const Vec2 tilt = direction({random.between(-12, 12)});
  Contour cave;
  for (Angle at{360}; at > Angle{0}; at += Angle{-4}) {
    const double lumps = 0.1 * sin(at * 2 + phases[0]) + 0.1 * sin(at * 3 + phases[1]) + 0.04 * sin(at * 5 + phases[2]);
    cave.push_back(centre + rotated({cos(at) * radii.x, sin(at) * radii.y}, tilt) * (1 + lumps));
  }
  return cave;
}

bool is_under(const Contour& line, Vec2 point) {
  const auto left_of = [&](double x) { return std::ranges::lower_bound(line, x, {}, &Vec2::x); };
  return std::all_of(left_of(point.x - cave_wall), left_of(point.x + cave_wall),
                     [&](Vec2 above) { return above.y + cave_wall <= point.y; });
}

/// Each try that fails makes the next one a little smaller.
std::vector<Contour> dig_caves(int count, const Contour& line, Vec2 extent, Random random) {
  std::vector<Contour> caves;
  std::vector<Aabb> taken;
  const Aabb room{{cave_wall, 0}, {extent.x - cave_wall, extent.y - cave_wall}};
  for (double radius = std::min(extent.y / 3.5, 130.0); std::ssize(caves) < count; radius *= 0.998) {
    if (radius < 12) {
      throw InputError(fmt::format(
          "these hills have room for {} of their {} 'caves'; ask for fewer, or a larger 'size'", caves.size(), count));
    }
    const Vec2 centre{random.between(0, extent.x), random.between(0, extent.y)};
    const Vec2 radii{radius * random.between(0.7, 1), radius * random.between(0.3, 0.45)};
    Contour cave = cave_at(centre, radii, random);
    Aabb box;
    for (const Vec2 point : cave) box.include(to_vec3(point));
    if (!room.contains(box.min) || !room.contains(box.max) ||
        std::ranges::any_of(taken, [&](const Aabb& other) { return other.meets(box); }) ||
        !std::ranges::all_of(cave, [&](Vec2 point) { return is_under(line, point); })) {
      continue;
    }
    taken.push_back(box.grown(cave_wall));
    caves.push_back(std::move(cave));
  }
  return caves;
}

}  // namespace

std::vector<Contour> Hills::contours(Vec2 extent, const Random& random) const {
  const double relief = height.value_or(0.45 * extent.y);
  if (relief >= extent.y) {
    throw InputError(
        fmt::format("the 'height' of hills ({}) is from valley to peak, so it must be less than the "
                    "height of their 'size' ({})",
                    relief, extent.y));
  }
  Contour land = skyline(*this, extent.x, relief, random);
  std::vector<Contour> all = dig_caves(caves, land, extent, random.fork("caves"));
  land.insert(land.end(), {extent, {0, extent.y}});
  all.insert(all.begin(), std::move(land));
  return all;
}

Type<Hills> types::hills() {
  return Fields<Hills>("hills", "Land that the seed and the gel's name shape, with straight sides and a level base.")
      .add("size", &Hills::size, pair("px", {1, 1e6}),
           "From side to side, and from the base to the highest peak. By default half of the canvas.")
      .add("height", &Hills::height, pixels(), "From the lowest valley to that peak. By default 45% of the whole.")
      .add("width", &Hills::width, pixels(Range::at_least(20)), "About how far it is from one hill to the next.")
      .add("roughness", &Hills::roughness, share(), "From rolling to craggy.")
      .add("caves", &Hills::caves, integer({0, 200}), "How many hollows there are under the ground.")
      .type();
}

}  // namespace wobble
