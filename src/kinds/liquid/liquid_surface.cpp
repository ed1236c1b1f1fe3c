#include "kinds/liquid/liquid_surface.hpp"

#include <algorithm>

#include "kinds/liquid/density_map.hpp"
#include "sim/collision/bvh.hpp"

namespace wobble {
namespace {

/// A little under a half, so that two liquids leave no gap between them.
constexpr float surface_level = 0.42F;

/// Takes out the bumps of single particles. A droplet gets fewer passes, which would shrink it, and more corners.
void smooth_line(Contour& line, std::size_t most_passes) {
  Contour next;
  for (std::size_t pass = std::min(line.size() * line.size() / 250, most_passes); pass > 0; --pass) {
    next.clear();
    for (std::size_t i = 0, before = line.size() - 1; i < line.size(); before = i++)
      next.push_back((line[before] + line[i + 1 < line.size() ? i + 1 : 0]) / 4 + line[i] / 2);
    line.swap(next);
  }
  // The four-point scheme, which keeps the points that it has.
  while (line.size() < 16) {
    next.clear();
    const auto at = [&](std::size_t i) { return line[i % line.size()]; };
    for (std::size_t i = line.size(); i < 2 * line.size(); ++i)
      next.insert(next.end(), {at(i), (at(i) + at(i + 1)) * 0.6 - (at(i - 1) + at(i + 2)) * 0.1});
    line.swap(next);
  }
}

/// The edges of solids, onto which the outline is drawn where it runs close to them. So liquid fills its container to
/// the corners.
class Shore {
 public:
  Shore(std::span<const LiquidState::Edge> edges, double reach) : edges_(edges), reach_(reach) {
    std::vector<physics::FloatAabb> boxes;
    for (const auto& [from, to] : edges)
      boxes.push_back(physics::FloatAabb::around(Aabb::between(to_vec3(from), to_vec3(to)).grown(reach)));
    if (!boxes.empty()) tree_.build(boxes);
  }

  /// Where a point of an outline that faces `outwards` meets the nearest edge that faces it, or the corner of two.
  std::optional<Vec2> landing(Vec2 point, Vec2 outwards) {
    if (edges_.empty()) return {};
    tree_.find(physics::FloatAabb::around({to_vec3(point), to_vec3(point)}), near_);
    const std::optional<Landing> first = nearest(point, outwards, {});
    if (!first) return {};
    const std::optional<Landing> second = nearest(first->place, outwards, first->normal);
    return second ? second->place : first->place;
  }

 private:
  struct Landing {
    Vec2 place;
    Vec2 normal;
  };

  /// Of the edges that make a hollow corner with a `former` normal, if there is one.
  std::optional<Landing> nearest(Vec2 point, Vec2 outwards, std::optional<Vec2> former) const {
    std::optional<Landing> best;
    double least = reach_;
    for (const std::uint32_t index : near_) {
      const auto& [from, to] = edges_[index];
      const Vec2 normal = -perpendicular(normalized(to - from));
      if (dot(normal, outwards) > -0.4 || (former && (dot(normal, *former) > 0.7 || dot(point - from, normal) <= 0)))
        continue;
      const Vec2 place = nearest_on_segment(from, to, point);
      if (length(place - point) >= least) continue;
      least = length(place - point);
      best = {place, normal};
    }
    return best;
  }

  std::span<const LiquidState::Edge> edges_;
  double reach_;
  physics::Bvh tree_;
  std::vector<std::uint32_t> near_;
};

/// A drop by itself is too faint to reach the level, so it gets a blob of its own, drawn out along its way. A thin
/// stream is then whole.
void add_spray(const LiquidState& state, double size, DensityMap& map) {
  std::vector<std::pair<const Drop*, double>> lonely;
  for (std::size_t i = 0; i < state.drops.size(); ++i) {
    if (!state.looks[i].is_exposed) continue;
    const Drop& drop = state.drops[i];
    const double density = map.at(drop.position);
    if (density > 0 && density < 0.6) lonely.emplace_back(&drop, smoothstep((0.6 - density) / 0.4));
  }
  for (const auto& [drop, loneliness] : lonely) {
    const Vec2 way = drop->velocity * 0.005;
    const Vec2 half = way * std::min(1.0, 1.2 * size / (length(way) + 1e-9));
    map.add(drop->position - half, drop->position + half, 1.05 * size, 0.5 * loneliness);
  }
}

/// Adds the sides that have a wanted end. It leaves out each corner that lies within `tolerance` of the way from the
/// last one that it kept to the next, unless that way is too long.
void add_runs(const Contour& line, const std::vector<bool>& is_wanted, double tolerance, double longest, Path& path) {
  const std::size_t count = line.size();
  const auto draws = [&](std::size_t i) { return i < count && (is_wanted[i] || is_wanted[(i + 1) % count]); };
  Vec2 kept;
  for (std::size_t i = 0; i < count; ++i) {
    if (!draws(i)) continue;
    if (i == 0 || !draws(i - 1)) path.move_to(kept = line[i]);
    const Vec2 corner = line[(i + 1) % count];
    const Vec2 next = line[(i + 2) % count];
    const bool is_straight =
        length(corner - nearest_on_segment(kept, next, corner)) < tolerance && length(next - kept) < longest;
    if (!draws(i + 1) || !is_straight) path.line_to(kept = corner);
  }
}

}  // namespace

LiquidSurface::LiquidSurface(const LiquidState& state, const Aabb& view, double pixel) {
  Aabb area;
  const double pitch = std::max(0.625 * state.spacing, pixel);
  const Aabb wide = view.grown(8 * pitch);
  for (const Drop& drop : state.drops) {
    if (wide.contains(to_vec3(drop.position))) area.include(to_vec3(drop.position));
  }
  if (area.empty()) return;

  const auto amount = static_cast<float>(square(state.spacing / pitch));
  DensityMap map(area, pitch);
  for (const Drop& drop : state.drops) map.add(drop.position, amount);
  add_spray(state, pitch / 0.625, map);

  Shore shore(*state.shore, 1.1 * state.spacing);
  for (Contour& line : map.contours(surface_level)) {
    smooth_line(line, 8);
    const std::size_t count = line.size();
    Contour landed = line;
    std::vector<bool> is_free(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 along = normalized(line[(i + 1) % count] - line[(i + count - 1) % count]);
      const std::optional<Vec2> landing = shore.landing(line[i], -perpendicular(along));
      landed[i] = landing.value_or(line[i]);
      is_free[i] = !landing;
    }
    // Along a level floor, rounding would make each corner a turning point for the rasterizer.
    add_runs(landed, std::vector(count, true), 1e-6, Aabb::endless, body);
    body.close();
    add_runs(landed, is_free, 0.02 * pitch, 6 * pitch, free_edge);
    if (count > 32) add_runs(landed, is_free, 0.25 * pitch, 8 * pitch, rough_free_edge);
  }

  DensityMap froth(area, 1.5 * pitch);
  for (std::size_t i = 0; i < state.drops.size(); ++i) {
    if (state.looks[i].foam > 0)
      froth.add(state.drops[i].position, amount / 2.25F * static_cast<float>(state.looks[i].foam) / 255);
  }
  for (std::size_t layer = 0; layer < foam.size(); ++layer) {
    for (Contour& line : froth.contours(layer == 0 ? 0.14F : 0.34F)) {
      smooth_line(line, 1);
      foam[layer].append(Path::polygon(line));
    }
  }
}

}  // namespace wobble
