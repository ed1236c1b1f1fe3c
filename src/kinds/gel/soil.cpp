#include "kinds/gel/soil.hpp"

#include <algorithm>

#include "kinds/gel/strata.hpp"

namespace wobble {
namespace {

/// From one blade of grass to the next.
constexpr double blade_pitch = 3;

}  // namespace

Soil::Soil(TopologyPtr as_written, const Colour& earth, const Colour& grass, const Random& random)
    : topology_(std::move(as_written)), earth_(earth), grass_(grass), random_(random) {
  for (const Anchor& vertex : topology_->render_mesh().vertices) frame_.include(topology_->grid.rest_position(vertex));
}

std::shared_ptr<const Texture> Soil::texture_for(Canvas canvas) const {
  const bool enlarged = canvas.pixels_per_unit() > 1.2;
  Painting& painting = paintings_[enlarged ? 1 : 0];
  std::call_once(painting.once, [&] {
    constexpr double most_pixels = 12e6;
    const Vec3 size = frame_.size();
    const double scale = std::min(enlarged ? 2.0 : 1.0, std::sqrt(most_pixels / (size.x * size.y)));
    const auto side = [&](double length) {
      return static_cast<int>(std::clamp<double>(std::round(length * scale), 1, 2 * Size::max_side));
    };
    painting.texture = std::make_shared<const Texture>(
        paint_strata(*topology_, frame_, {side(size.x), side(size.y)}, earth_, grass_, random_));
  });
  return painting.texture;
}

void Soil::draw(const DeformedMesh& deformed, Canvas canvas) const {
  FlatMesh mesh = deformed.flat_mesh();
  mesh.texture = texture_for(canvas);
  const Affine to_texture =
      Affine::scaling(1 / frame_.size().x, 1 / frame_.size().y) * Affine::translation(-frame_.min.xy());
  mesh.texture_points.reserve(deformed.written.size());
  for (const Vec3 written : deformed.written) mesh.texture_points.push_back(to_texture * written.xy());
  canvas.draw(std::move(mesh));

  // A crack shows as a dark line even while it is closed.
  canvas.stroke(deformed.edges(RenderMesh::Edge::torn), {.width = 1.5}, mix(earth_, Colour::hex(0x170d0a), 0.6));
  if (grass_.a > 0) draw_blades(deformed, canvas);
}

/// A blade belongs to a place in the shape as written, so it stays the same whatever happens around it.
void Soil::draw_blades(const DeformedMesh& deformed, Canvas canvas) const {
  const Aabb picture = Aabb{{}, to_vec3(canvas.list().size().extent())}.grown(12 * canvas.pixels_per_unit());
  const auto in_picture = [&](std::uint32_t vertex) {
    return to_vec3(canvas.to_pixels() * deformed.points[vertex].xy());
  };
  std::array<Path, 2> shades;
  for (const auto& [vertices, kinds] : deformed.loops) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const std::uint32_t a = vertices[i];
      const std::uint32_t b = vertices[(i + 1) % vertices.size()];
      const Vec2 start = deformed.written[a].xy();
      const Vec2 run = deformed.written[b].xy() - start;
      const double lushness = turf_on(run);
      if (kinds[i] != RenderMesh::Edge::original || lushness == 0) continue;
      if (!picture.meets(Aabb::between(in_picture(a), in_picture(b)))) continue;

      const Vec2 along = (deformed.points[b] - deformed.points[a]).xy();
      const Vec2 turn = unrotated(normalized(along), normalized(run));
      const auto blade_at = [](double x) { return static_cast<std::int64_t>(std::ceil(x / blade_pitch)); };
      for (std::int64_t blade = blade_at(start.x); blade < blade_at(deformed.written[b].x); ++blade) {
        Random random = random_.fork(blade);
        const double share = (static_cast<double>(blade) * blade_pitch - start.x) / run.x;
        const Vec2 root = deformed.points[a].xy() + along * share + rotated({0, 1.5}, turn);
        const Vec2 tip{random.between(-2.5, 2.5), -3 - 6 * square(random.unit())};
        const Vec2 half_base = normalized(along) * 1.4;
        shades[random.below(2)]
            .move_to(root - half_base)
            .line_to(root + rotated(tip, turn) * lushness)
            .line_to(root + half_base)
            .close();
      }
    }
  }
  canvas.fill(shades[0], grass_);
  canvas.fill(shades[1], sunlit_grass(grass_));
}

}  // namespace wobble
