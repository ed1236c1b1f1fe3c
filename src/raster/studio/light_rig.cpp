#include "raster/studio/light_rig.hpp"

#include <algorithm>

namespace wobble::mesh {
namespace {

/// By the curve of `decoded` in film-inl.hpp.
Vec3 linear_of(const Colour& colour) {
  const auto decode = [](double level) { return square(level * (0.86 + 0.14 * level)); };
  return {decode(colour.r), decode(colour.g), decode(colour.b)};
}

Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

LightRig::SoftBox soft_box(Vec3 towards, float half_width, float half_height, Vec3 radiance) {
  const Vec3 right = normalized(cross({0, 1, 0}, towards));
  return {{triple_of(right), triple_of(cross(towards, right)), triple_of(towards)},
          half_width,
          half_height,
          triple_of(radiance)};
}

}  // namespace

LightRig::LightRig(const Scenery& scenery) {
  const Light& light = scenery.light;
  // With the usual strengths, a level white surface gives back about 1.
  const Vec3 key = linear_of(light.sun) * (light.sun.a * light.sun_strength * 2.3);
  const Vec3 ambient = linear_of(light.ambient) * (light.ambient.a * light.ambient_strength * 0.5);
  const Vec3 to_sun = light.sunwards();
  const Vec3 bearing = normalized(Vec3{to_sun.x, 0, to_sun.z}, {0, 0, 1});
  const auto from_sun = [&](Angle round, Angle up) {
    return (bearing * cos(round) + cross({0, 1, 0}, bearing) * sin(round)) * cos(up) + Vec3{0, sin(up), 0};
  };
  // As for a portrait: a large key light, a tall fill on the camera's other side, a strip behind to draw the rim, and a
  // wide panel over the back for the tops.
  const Vec3 to_fill = from_sun({118}, {16});
  boxes = {soft_box(to_sun, 0.42F, 0.3F, key * 13), soft_box(to_fill, 0.13F, 0.42F, ambient * 17),
           soft_box(from_sun({-72}, {17}), 0.09F, 0.4F, ambient * 22),
           soft_box(from_sun({-150}, {40}), 0.62F, 0.2F, ambient * 7)};

  const Vec3 walls = mix(Vec3{0.2, 0.2, 0.2}, linear_of(scenery.walls), scenery.walls.a);
  const Vec3 from_above = ambient * 0.85 + walls * 0.06;
  const Vec3 on_floor = key * std::max(to_sun.y, 0.0);
  const Vec3 floor_light = on_floor + from_above;
  const Colour floor_colour = scenery.floor ? scenery.floor->colour : colours::transparent;
  const Vec3 lit_floor = mix(walls, times(linear_of(floor_colour), floor_light), floor_colour.a);

  sun = triple_of(key);
  fill = triple_of(ambient * 0.8);
  sky = triple_of(from_above);
  bounce = triple_of(ambient * 0.2 + lit_floor * 0.42);
  sunwards = triple_of(to_sun);
  fillwards = triple_of(to_fill);
  horizon = triple_of(walls * 0.85 + ambient * 0.42);
  zenith = triple_of(walls * 0.25 + ambient * 0.05);
  spill = triple_of(key * 0.42);
  has_floor = scenery.floor.has_value();
  floor = triple_of(lit_floor);
  for (int i = 0; i < 3; ++i) floor_sun_share[i] = static_cast<float>(on_floor[i] / std::max(floor_light[i], 1e-9));
}

}  // namespace wobble::mesh
