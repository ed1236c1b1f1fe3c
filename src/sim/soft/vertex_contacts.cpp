#include "sim/soft/vertex_contacts.hpp"

#include <algorithm>

namespace wobble::physics {
namespace {

BarycentricPoint nearest_on_edge(VertexIndex a, VertexIndex b, std::span<const Vec3> at, Vec3 point) {
  const auto [from, to] = std::minmax(a, b);  // so that both facets along an edge give the same point
  const Vec3 along = at[to] - at[from];
  const double ahead = dot(point - at[from], along);
  if (ahead <= 0) return {{from}};
  if (ahead >= dot(along, along)) return {{to}};
  return BarycentricPoint::between(from, to, ahead / dot(along, along));
}

/// A quick test that is true of most facets that are out of reach.
bool is_beyond(std::span<const VertexIndex> corners, std::span<const Vec3> at, Vec3 point, double reach) {
  const Vec3 a = at[corners.front()] - point;
  const Vec3 b = at[corners[1]] - point;
  const Vec3 c = at[corners.back()] - point;
  const auto separation = [](double p, double q, double r) {
    return std::max(std::max(std::min(std::min(p, q), r), -std::max(std::max(p, q), r)), 0.0);
  };
  const Vec3 gaps{separation(a.x, b.x, c.x), separation(a.y, b.y, c.y), separation(a.z, b.z, c.z)};
  return dot(gaps, gaps) >= square(reach);
}

BarycentricPoint nearest_on_facet(std::span<const VertexIndex> corners, std::span<const Vec3> at, Vec3 point) {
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
  BarycentricPoint best;
  double least = Aabb::endless;
  for (std::size_t i = 0; i < 3; ++i) {
    if (parts[i] > 0) continue;
    const BarycentricPoint location = nearest_on_edge(corners[(i + 1) % 3], corners[(i + 2) % 3], at, point);
    const Vec3 offset = point - location.in(at);
    if (dot(offset, offset) >= least) continue;
    least = dot(offset, offset);
    best = location;
  }
  return best;
}

}  // namespace

std::optional<MeshContact> way_out_of(const Surface& surface, Vec3 point) {
  if (surface.thin() || !surface.bounds().contains(point)) return {};
  MeshContact nearest{.separation = -Aabb::endless};
  surface.find_nearest(point, [&](FacetIndex facet) {
    if (is_beyond(surface.corners(facet), surface.positions(), point, -nearest.separation)) return -nearest.separation;
    const BarycentricPoint location = nearest_on_facet(surface.corners(facet), surface.positions(), point);
    const Vec3 offset = point - location.in(surface.positions());
    if (-length(offset) > nearest.separation) nearest = {location, normalized(offset, Vec3{}), -length(offset)};
    return -nearest.separation;
  });
  if (dot(nearest.normal, surface.normal_at(nearest.location)) >= 0) return {};
  return nearest;
}

void ProbeCollider::add(const Probe& probe, const MeshContact& contact) {
  const auto same = [&](const MeshContact& other) {
    return other.location.count == contact.location.count && other.location.vertices == contact.location.vertices;
  };
  if (contact.separation >= probe.reach || (contact.location.count < 3 && std::ranges::any_of(contacts_, same))) return;
  if (probe.is_extreme(contact.normal)) contacts_.push_back(contact);
}

void ProbeCollider::collide_convex_feature(const Probe& probe, const Surface& surface, const ClosestPoint& closest) {
  const double separation = closest.distance - probe.radius - surface.radius();
  if (separation >= probe.reach || closest.distance < 1e-9) return;
  // Any other has a nearer one beside it, and would be a ghost collision. But in a fold of a cloth the nearer one
  // may be the probe's own neighbour, which is left out, so the nearest of the rest always counts.
  const auto is_nearest = [&] {
    return &closest == &*std::ranges::min_element(closest_points_, {}, &ClosestPoint::distance);
  };
  const Vec3 away = closest.offset / closest.distance;
  if (surface.is_extreme(closest.location, away, 1e-6) || (surface.thin() && is_nearest()))
    add(probe, {closest.location, -away, separation});
}

/// A taut facet can seesaw about its one contact many times within a tick, and work its way through a ball. So each
/// facet's corners must also stay, but for a little slack, beyond the plane that separates it from the ball.
void ProbeCollider::keep_facets_beyond_tangents(const Probe& probe, const Surface& surface) {
  constexpr double slack = 0.5;
  for (const ClosestPoint& closest : closest_points_) {
    if (closest.distance < 1e-9) continue;
    const Vec3 normal = closest.offset / -closest.distance;
    for (const VertexIndex corner : surface.corners(closest.facet)) {
      const double height = dot(surface.positions()[corner] - probe.position, normal);
      contacts_.push_back({{{corner}}, normal, height - probe.radius - surface.radius() + slack});
    }
  }
}

void ProbeCollider::collide_solid(const Probe& probe, const Surface& surface) {
  // Corners that are written exactly on one another must not slip past by a hair.
  const double tolerance = surface.spacing() / 50;
  const ClosestPoint& nearest = *std::ranges::min_element(closest_points_, {}, &ClosestPoint::distance);
  const bool inside = dot(nearest.offset, surface.normal_at(nearest.location)) < 0;
  depth_ = inside ? nearest.distance : 0;
  const bool may_be_inside = inside || nearest.distance < tolerance;

  std::optional<MeshContact> way_out;
  const auto offer = [&](const ClosestPoint& closest, Vec3 inwards, double depth) {
    const MeshContact contact{closest.location, inwards, -depth - probe.radius};
    if (depth < probe.depth && (!way_out || contact.separation > way_out->separation) && probe.is_extreme(inwards))
      way_out = contact;
  };
  for (const ClosestPoint& closest : closest_points_) {
    const Vec3 outwards = surface.facet_normal(closest.facet);
    const double height = dot(closest.offset, outwards);
    const bool over = square(closest.distance) - square(height) <= square(tolerance) && outwards != Vec3{};
    if (over && height >= 0) {
      add(probe, {closest.location, -outwards, height - probe.radius});
    } else if (over) {
      if (may_be_inside) offer(closest, -outwards, -height);
    } else if (inside && &closest == &nearest) {
      offer(closest, normalized(closest.offset), closest.distance);
    } else if (height > 0) {
      collide_convex_feature(probe, surface, closest);
    }
  }
  if (way_out) add(probe, *way_out);
}

std::span<const MeshContact> ProbeCollider::collide(const Probe& probe, const Surface& surface,
                                                    std::span<const FacetIndex> facets) {
  closest_points_.clear();
  contacts_.clear();
  depth_ = 0;
  const double farthest = std::max(probe.radius + surface.radius() + probe.reach, surface.thin() ? 0 : probe.depth);
  for (const FacetIndex facet : facets) {
    if (is_beyond(surface.corners(facet), surface.positions(), probe.position, farthest)) continue;
    const BarycentricPoint location = nearest_on_facet(surface.corners(facet), surface.positions(), probe.position);
    const Vec3 offset = probe.position - location.in(surface.positions());
    if (dot(offset, offset) < square(farthest)) closest_points_.push_back({facet, location, offset, length(offset)});
  }
  if (surface.thin()) {
    for (const ClosestPoint& closest : closest_points_) collide_convex_feature(probe, surface, closest);
    if (probe.can_be_wrapped) keep_facets_beyond_tangents(probe, surface);
  } else if (!closest_points_.empty()) {
    collide_solid(probe, surface);
  }
  return contacts_;
}

}  // namespace wobble::physics
