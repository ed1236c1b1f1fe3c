// The cushion's slope at a point is the sum of the outline's normals nearby, which is smooth in any shape. The slope
// then picks a place on a small picture of a lit dome, so the glow is smooth and highlights are sharp, however coarse
// the triangles are.
#include "kinds/gel/sheen.hpp"

#include <algorithm>

#include "kinds/common/pixels.hpp"

namespace wobble {
namespace {

/// The light is at the top left.
constexpr Vec2 to_light{-0.5, -0.866};

/// How far in from the outline the cushion rises: to the middle of the shape's usual stroke, within reason.
double shoulder_of(const Topology& topology) {
  if (topology.render_mesh().loops.empty()) return 1.6 * topology.collision_mesh.radius;
  double twice_area = 0;
  double perimeter = 0;
  for (const RenderMesh::Loop& loop : topology.render_mesh().loops) {
    Vec2 from = topology.grid.rest_position(topology.render_mesh().vertices[loop.vertices.back()]).xy();
    for (const std::uint32_t vertex : loop.vertices) {
      const Vec2 to = topology.grid.rest_position(topology.render_mesh().vertices[vertex]).xy();
      twice_area += cross(from, to);
      perimeter += length(to - from);
      from = to;
    }
  }
  return std::min(0.85 * twice_area / perimeter, std::max(48.0, 2 * topology.grid.spacing));
}

/// A short stretch of the outline.
struct Segment {
  /// Rows are one shoulder high.
  double row = 0;
  Vec2 middle;
  Vec2 outwards;
  double length = 0;

  std::pair<double, double> key() const { return {row, middle.x}; }
};

std::vector<Segment> stretches_of(const DeformedMesh& deformed, double shoulder) {
  std::vector<Segment> stretches;
  for (const RenderMesh::Loop& loop : deformed.loops) {
    Vec2 from = deformed.points[loop.vertices.back()].xy();
    for (const std::uint32_t vertex : loop.vertices) {
      const Vec2 along = deformed.points[vertex].xy() - from;
      const int parts = 1 + static_cast<int>(std::min(4 * length(along) / shoulder, 16.0));
      for (int part = 0; part < parts; ++part) {
        const Vec2 middle = from + along * ((part + 0.5) / parts);
        stretches.push_back(
            {std::floor(middle.y / shoulder), middle, -perpendicular(normalized(along)), length(along) / parts});
      }
      from += along;
    }
  }
  std::ranges::sort(stretches, {}, [](const Segment& stretch) {
    return std::tuple(stretch.key(), stretch.middle.y, stretch.outwards.x, stretch.outwards.y, stretch.length);
  });
  return stretches;
}

/// Of unit length on a straight edge, and 0 a shoulder away from any.
Vec2 slope_at(Vec2 point, std::span<const Segment> stretches, double shoulder) {
  Vec2 sum;
  for (const int step : {-1, 0, 1}) {
    const double row = std::floor(point.y / shoulder) + step;
    auto near = std::ranges::lower_bound(stretches, std::pair(row, point.x - shoulder), {}, &Segment::key);
    for (; near != stretches.end() && near->row == row && near->middle.x < point.x + shoulder; ++near) {
      const Vec2 offset = near->middle - point;
      if (dot(offset, offset) >= square(shoulder)) continue;
      const double distance = std::max(length(offset), 1e-9);
      // An edge that faces the point lies across a gap, and has no say.
      const double say = saturate(1.4 + 2 * dot(offset, near->outwards) / distance);
      sum += near->outwards * (near->length * say * square(1 - distance / shoulder));
    }
  }
  return sum * (1.5 / shoulder);
}

/// 1 within `half_width` of `middle`, and 0 outside.
double band(double x, double middle, double half_width, double blur) {
  return smoothstep((half_width - std::abs(x - middle)) / blur + 0.5);
}

/// How much a gel's own colour deepens towards the rim.
double rim_at(Vec2 slope) {
  const double away = saturate(-dot(normalized(slope), to_light));
  return 0.8 * smoothstep((length(slope) - 0.15 - 0.2 * away) / 0.95);
}

/// It glows inside the edge that is far from the light.
double glow_at(Vec2 slope) {
  const double away = saturate(-dot(normalized(slope), to_light));
  return 0.7 * smoothstep(1.2 * away - 0.1) * band(length(slope), 0.42, 0.26, 0.56);
}

double highlight_at(Vec2 slope) {
  const double facing = dot(normalized(slope), to_light);
  const double lit = smoothstep((facing - 0.55) / 0.45);
  const double haze = 0.22 * smoothstep(facing + 0.1) * band(length(slope), 0.3, 0.16, 0.28);
  const double glint = std::min(2 * lit, 0.95) * band(length(slope), 0.42, 0.12 * lit, 0.1);
  return mix(haze, 1.0, glint);
}

/// White, with this opacity at each slope of a dome, from rim to rim.
std::shared_ptr<const Texture> dome_of(FunctionRef<double(Vec2)> opacity_at) {
  constexpr int side = 64;
  Image dome({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      dome.at(x, y) = pixel_of(colours::white.faded(opacity_at(Vec2{x + 0.5, y + 0.5} * (2.0 / side) - Vec2{1, 1})));
  }
  return std::make_shared<const Texture>(dome);
}

/// The part of a mesh that has a corner on the side that faces `way`, with a picture of a dome on it.
FlatMesh side_facing(Vec2 way, const FlatMesh& whole, std::span<const Vec2> slopes,
                     std::shared_ptr<const Texture> dome) {
  FlatMesh side{.points = whole.points, .texture = std::move(dome)};
  std::vector<std::uint8_t> faces;
  for (const Vec2 slope : slopes) {
    side.texture_points.push_back(slope / 2 + Vec2{0.5, 0.5});
    faces.push_back(dot(slope, way) > -0.1 * length(slope) ? 1 : 0);
  }
  std::ranges::copy_if(whole.triangles, std::back_inserter(side.triangles), [&](const Triangle& corners) {
    return faces[corners[0]] + faces[corners[1]] + faces[corners[2]] > 0;
  });
  return side;
}

}  // namespace

void draw_sheen(const DeformedMesh& deformed, const Topology& as_written, const MeshMaterial& material, double gloss,
                Canvas canvas) {
  const double shoulder = gloss > 0 ? shoulder_of(as_written) : 0;
  if (!(shoulder > 0)) return;
  static const auto glows = dome_of([](Vec2 slope) { return glow_at(slope); });
  static const auto highlights = dome_of([](Vec2 slope) { return highlight_at(slope); });
  const std::vector<Segment> stretches = stretches_of(deformed, shoulder);
  FlatMesh rim = deformed.flat_mesh();
  std::vector<Vec2> slopes(rim.points.size());
  std::ranges::transform(rim.points, slopes.begin(), [&](Vec2 point) { return slope_at(point, stretches, shoulder); });

  FlatMesh glow = side_facing(-to_light, rim, slopes, glows);
  FlatMesh shine = side_facing(to_light, rim, slopes, highlights);
  glow.colour = glowing(material.colour).faded(gloss);
  shine.colour = colours::white.faded(gloss * saturate(3 * material.colour.a));
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    const Colour own = material.colour_at(i);
    rim.point_colours.push_back(deepened(own).faded(rim_at(slopes[i]) * gloss));
    if (material.texture) glow.point_colours.push_back(glowing(own).faded(gloss));
  }
  for (FlatMesh* layer : {&rim, &glow, &shine}) canvas.draw(std::move(*layer));
}

}  // namespace wobble
