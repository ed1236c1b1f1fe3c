#include "sim/gel/tip.hpp"

#include <algorithm>

namespace wobble::physics {
namespace {

Spot nearest_on_edge(VertexIndex a, VertexIndex b, std::span<const Vec3> at, Vec3 point) {
  const auto [from, to] = std::minmax(a, b);  // so that both facets along an edge give the same spot
  const Vec3 along = at[to] - at[from];
  const double ahead = dot(point - at[from], along);
  if (ahead <= 0) return {{from}};
  if (ahead >= dot(along, along)) return {{to}};
  return Spot::between(from, to, ahead / dot(along, along));
}

/// A quick test that is true of most facets that are out of reach.
bool is_beyond(std::span<const VertexIndex> corners, std::span<const Vec3> at, Vec3 point, double reach) {
  const Vec3 a = at[corners.front()] - point;
  const Vec3 b = at[corners[1]] - point;
  const Vec3 c = at[corners.back()] - point;
  const auto gap = [](double p, double q, double r) {
    return std::max(std::max(std::min(std::min(p, q), r), -std::max(std::max(p, q), r)), 0.0);
  };
  const Vec3 gaps{gap(a.x, b.x, c.x), gap(a.y, b.y, c.y), gap(a.z, b.z, c.z)};
  return dot(gaps, gaps) >= square(reach);
}

Spot nearest_on_facet(std::span<const VertexIndex> corners, std::span<const Vec3> at, Vec3 point) {
  if (corners.size() == 2) return nearest_on_edge(corners[0], corners[1], at, point);

  const Vec3 u = at[corners[1]] - at[corners[0]];
  const Vec3 v = at[corners[2]] - at[corners[0]];
  const Vec3 p = point - at[corners[0]];
  const double whole = dot(u, u) * dot(v, v) - square(dot(u, v));
  const double second = dot(v, v) * dot(p, u) - dot(u, v) * dot(p, v);
  const double third = dot(u, u) * dot(p, v) - dot(u, v) * dot(p, u);
  const std::array parts{whole - second - third, second, third};
  if (std::ranges::min(parts) > 0)
    return {{corners[0], corners[1], corners[2]}, {parts[0] / whole, second / whole, third / whole}, 3};

  // The nearest place is on an edge that the point lies beyond.
  Spot best;
  double least = Aabb::endless;
  for (std::size_t i = 0; i < 3; ++i) {
    if (parts[i] > 0) continue;
    const Spot spot = nearest_on_edge(corners[(i + 1) % 3], corners[(i + 2) % 3], at, point);
    const Vec3 offset = point - spot.in(at);
    if (dot(offset, offset) >= least) continue;
    least = dot(offset, offset);
    best = spot;
  }
  return best;
}

}  // namespace

std::optional<Poke> way_out_of(const Surface& surface, Vec3 point) {
  if (surface.thin() || !surface.bounds().contains(point)) return {};
  Poke nearest{.gap = -Aabb::endless};
  for (FacetIndex facet = 0; facet < surface.facet_count(); ++facet) {
    if (is_beyond(surface.corners(facet), surface.positions(), point, -nearest.gap)) continue;
    const Spot spot = nearest_on_facet(surface.corners(facet), surface.positions(), point);
    const Vec3 offset = point - spot.in(surface.positions());
    if (-length(offset) > nearest.gap) nearest = {spot, normalized(offset, Vec3{}), -length(offset)};
  }
  if (dot(nearest.normal, surface.normal_at(nearest.spot)) >= 0) return {};
  return nearest;
}

void Poker::add(const Tip& tip, const Poke& poke) {
  const auto same = [&](const Poke& other) {
    return other.spot.count == poke.spot.count && other.spot.vertices == poke.spot.vertices;
  };
  if (poke.gap >= tip.reach || (poke.spot.count < 3 && std::ranges::any_of(pokes_, same))) return;
  if (tip.leads(poke.normal)) pokes_.push_back(poke);
}

void Poker::poke_summit(const Tip& tip, const Surface& surface, const Foot& foot) {
  const double gap = foot.distance - tip.radius - surface.radius();
  if (gap >= tip.reach || foot.distance < 1e-9) return;
  // Any other foot has a nearer one beside it, and would only be a bump in the road.
  const Vec3 away = foot.offset / foot.distance;
  if (surface.leads(foot.spot, away, 1e-6)) add(tip, {foot.spot, -away, gap});
}

void Poker::poke_solid(const Tip& tip, const Surface& surface) {
  // Corners that are written exactly on one another must not slip past by a hair.
  const double tolerance = surface.spacing() / 50;
  const Foot& nearest = *std::ranges::min_element(feet_, {}, &Foot::distance);
  const bool inside = dot(nearest.offset, surface.normal_at(nearest.spot)) < 0;
  const bool may_be_inside = inside || nearest.distance < tolerance;

  std::optional<Poke> way_out;
  const auto offer = [&](const Foot& foot, Vec3 inwards, double depth) {
    const Poke poke{foot.spot, inwards, -depth - tip.radius};
    if (depth < tip.depth && (!way_out || poke.gap > way_out->gap) && tip.leads(inwards)) way_out = poke;
  };
  for (const Foot& foot : feet_) {
    const Vec3 outwards = surface.facet_normal(foot.facet);
    const double height = dot(foot.offset, outwards);
    const bool over = square(foot.distance) - square(height) <= square(tolerance) && outwards != Vec3{};
    if (over && height >= 0) {
      add(tip, {foot.spot, -outwards, height - tip.radius});
    } else if (over) {
      if (may_be_inside) offer(foot, -outwards, -height);
    } else if (inside && &foot == &nearest) {
      offer(foot, normalized(foot.offset), foot.distance);
    } else if (height > 0) {
      poke_summit(tip, surface, foot);
    }
  }
  if (way_out) add(tip, *way_out);
}

std::span<const Poke> Poker::pokes(const Tip& tip, const Surface& surface, std::span<const FacetIndex> facets) {
  feet_.clear();
  pokes_.clear();
  const double farthest = std::max(tip.radius + surface.radius() + tip.reach, surface.thin() ? 0 : tip.depth);
  for (const FacetIndex facet : facets) {
    if (is_beyond(surface.corners(facet), surface.positions(), tip.position, farthest)) continue;
    const Spot spot = nearest_on_facet(surface.corners(facet), surface.positions(), tip.position);
    const Vec3 offset = tip.position - spot.in(surface.positions());
    if (dot(offset, offset) < square(farthest)) feet_.push_back({facet, spot, offset, length(offset)});
  }
  if (surface.thin()) {
    for (const Foot& foot : feet_) poke_summit(tip, surface, foot);
  } else if (!feet_.empty()) {
    poke_solid(tip, surface);
  }
  return pokes_;
}

}  // namespace wobble::physics
