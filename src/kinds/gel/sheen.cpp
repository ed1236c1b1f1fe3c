// The cushion's slope at a point is the sum of the outline's normals nearby, which is smooth in any shape. The slope
// then picks a place on a small picture of a lit dome, so highlights are sharp however coarse the triangles are.
#include "kinds/gel/sheen.hpp"

#include <algorithm>

#include "kinds/gel/dye.hpp"

namespace wobble {
namespace {

/// How far in from the outline the cushion rises: to the middle of the shape's usual stroke, within reason.
double shoulder_of(const Flesh& flesh) {
  if (flesh.skin.loops.empty()) return 1.6 * flesh.hull.radius;
  double twice_area = 0;
  double perimeter = 0;
  for (const Skin::Loop& loop : flesh.skin.loops) {
    Vec2 from = flesh.grid.written(flesh.skin.vertices[loop.vertices.back()]).xy();
    for (const std::uint32_t vertex : loop.vertices) {
      const Vec2 to = flesh.grid.written(flesh.skin.vertices[vertex]).xy();
      twice_area += cross(from, to);
      perimeter += length(to - from);
      from = to;
    }
  }
  return std::min(0.85 * twice_area / perimeter, std::max(48.0, 2 * flesh.grid.spacing));
}

/// A short stretch of the outline.
struct Stretch {
  /// Rows are one shoulder high.
  double row = 0;
  Vec2 middle;
  /// As long as the stretch.
  Vec2 outwards;

  std::pair<double, double> key() const { return {row, middle.x}; }
};

std::vector<Stretch> stretches_of(const Drape& drape, double shoulder) {
  std::vector<Stretch> stretches;
  for (const Skin::Loop& loop : drape.loops) {
    Vec2 from = drape.points[loop.vertices.back()].xy();
    for (const std::uint32_t vertex : loop.vertices) {
      const Vec2 along = drape.points[vertex].xy() - from;
      const int parts = 1 + static_cast<int>(std::min(8 * length(along) / shoulder, 16.0));
      for (int part = 0; part < parts; ++part) {
        const Vec2 middle = from + along * ((part + 0.5) / parts);
        stretches.push_back({std::floor(middle.y / shoulder), middle, perpendicular(along) / -parts});
      }
      from += along;
    }
  }
  std::ranges::sort(stretches, {}, [](const Stretch& stretch) {
    return std::tuple(stretch.key(), stretch.middle.y, stretch.outwards.x, stretch.outwards.y);
  });
  return stretches;
}

/// Of unit length on a straight edge, and 0 a shoulder away from any.
Vec2 slope_at(Vec2 point, std::span<const Stretch> stretches, double shoulder) {
  Vec2 sum;
  for (const int step : {-1, 0, 1}) {
    const double row = std::floor(point.y / shoulder) + step;
    auto near = std::ranges::lower_bound(stretches, std::pair(row, point.x - shoulder), {}, &Stretch::key);
    for (; near != stretches.end() && near->row == row && near->middle.x < point.x + shoulder; ++near) {
      sum += near->outwards * square(std::max(1 - length(near->middle - point) / shoulder, 0.0));
    }
  }
  return sum * (1.5 / shoulder);
}

Colour over(const Colour& under, const Colour& paint, double share) { return mix(under, paint, saturate(share)); }

/// What light adds to a dome, from rim to rim. The light is at the top left, and gathers inside the opposite edge.
std::shared_ptr<const Texture> dome_of(const Colour& colour, double gloss) {
  constexpr int side = 64;
  const Colour deep = deepened({colour.r, colour.g, colour.b});
  const Colour glow{saturate(colour.r * 1.3 + 0.2), saturate(colour.g * 1.3 + 0.2), saturate(colour.b * 1.3 + 0.12)};
  const Vec2 to_light = normalized(Vec2{-0.5, -0.87});
  Image dome({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec2 slope = Vec2{x + 0.5, y + 0.5} * (2.0 / side) - Vec2{1, 1};
      const double steep = length(slope);
      const double facing = dot(normalized(slope), to_light);
      const auto band = [&](double middle, double half_width, double blur) {
        return smoothstep((half_width - std::abs(steep - middle)) / blur + 0.5);
      };
      const double lit = smoothstep((facing - 0.55) / 0.45);
      Colour light = colours::transparent;
      light = over(light, deep, gloss * 0.8 * smoothstep((steep - 0.15 - 0.2 * std::max(-facing, 0.0)) / 0.95));
      light = over(light, glow, gloss * 0.75 * smoothstep(-facing * 1.2 - 0.1) * band(0.42, 0.22, 0.42));
      light = over(light, colours::white, gloss * 0.22 * smoothstep(facing + 0.1) * band(0.3, 0.16, 0.28));
      light = over(light, colours::white, gloss * std::min(2 * lit, 0.95) * band(0.42, 0.12 * lit, 0.1));
      dome.at(x, y) = pixel_of(light);
    }
  }
  return std::make_shared<const Texture>(dome);
}

}  // namespace

Colour deepened(const Colour& colour) {
  const double peak = std::max({colour.r, colour.g, colour.b, 1e-3});
  const auto deep = [&](double channel) { return 0.72 * channel * channel / peak; };
  return {deep(colour.r), deep(colour.g), deep(colour.b), colour.a};
}

void draw_sheen(const Drape& drape, const Flesh& as_written, const Colour& colour, double gloss, Canvas canvas) {
  const double shoulder = shoulder_of(as_written);
  if (!(gloss * colour.a > 0 && shoulder > 0)) return;
  const std::vector<Stretch> stretches = stretches_of(drape, shoulder);
  FlatMesh mesh = drape.flat_mesh();
  mesh.colour = colours::white.faded(saturate(3 * colour.a));
  mesh.texture = dome_of(colour, saturate(gloss));
  mesh.texture_points.reserve(mesh.points.size());
  for (const Vec2 point : mesh.points) {
    mesh.texture_points.push_back(slope_at(point, stretches, shoulder) / 2 + Vec2{0.5, 0.5});
  }
  canvas.draw(std::move(mesh));
}

}  // namespace wobble
