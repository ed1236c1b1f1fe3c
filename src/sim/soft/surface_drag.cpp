#include "sim/soft/surface_drag.hpp"

#include <algorithm>

namespace wobble::physics {
namespace {

/// Of the pressure on a surface that faces the flow. It is what stretches a flag.
constexpr double skin_friction = 0.03;

/// For each vertex, the tensor that takes a flow's direction to the area that it presses on, times the way that it
/// does: the sum of area times n nᵀ over its share of the facets.
void find_exposures(const Surface& surface, bool flat, std::vector<Mat3>& exposures) {
  const std::span<const Vec3> places = surface.positions();
  exposures.assign(places.size(), {});
  for (FacetIndex facet = 0; facet < surface.facet_count(); ++facet) {
    const std::span<const VertexIndex> corners = surface.corners(facet);
    const Vec3 edge = places[corners[1]] - places[corners[0]];
    const Vec3 spanned = corners.size() == 3 ? cross(edge, places[corners[2]] - places[corners[0]]) / 2 : edge;
    const double size = length(spanned);
    if (size < 1e-9) continue;
    const Mat3 along = Mat3::outer(spanned, spanned) * (1 / size);
    Mat3 exposure = (corners.size() == 3 ? along : Mat3::scaling(size) - along) + Mat3::scaling(skin_friction * size);
    const double width = corners.size() == 2 && !flat ? pi / 2 * surface.radius() : 1;
    exposure = exposure * (width * (surface.thin() ? 1 : 0.5) / static_cast<double>(corners.size()));
    for (const VertexIndex corner : corners) exposures[corner] += exposure;
  }
}

/// Implicitly, so that the lightest gel takes on the flow's velocity and no more.
void press_on_vertex(const Blend& blend, const Mat3& exposure, Vec3 flow, double mass_per_volume, Lattice& lattice) {
  double inverse_mass = 0;
  for (int i = 0; i < blend.count; ++i)
    inverse_mass += std::abs(blend.weights[i]) * lattice.inverse_mass(blend.points[i]);
  if (inverse_mass == 0) return;
  const Vec3 relative = flow - blended(blend, [&](PointIndex point) { return lattice.velocity(point); });
  const double rate = mass_per_volume * length(relative) * tick_seconds;
  const Vec3 impulse = exposure * relative * (rate / (1 + rate * exposure.trace() * inverse_mass));
  for (int i = 0; i < blend.count; ++i)
    lattice.add_velocity(blend.points[i], impulse * (blend.weights[i] * lattice.inverse_mass(blend.points[i])));
}

}  // namespace

void drag_surface(const Surface& surface, Lattice& lattice, std::span<const Zone> zones, ObjectId owner, bool flat) {
  const auto presses = [&](const Zone& zone) {
    return (zone.wind || zone.water) && zone.acts_on(owner) && zone.area.meets(surface.bounds());
  };
  if (std::ranges::none_of(zones, presses)) return;
  thread_local std::vector<Mat3> exposures;
  find_exposures(surface, flat, exposures);
  for (const Zone& zone : zones) {
    if (!presses(zone)) continue;
    for (VertexIndex vertex = 0; vertex < exposures.size(); ++vertex) {
      const Vec3 place = surface.positions()[vertex];
      if (!zone.area.contains(place)) continue;
      const auto press = [&](Vec3 flow, double density) {
        press_on_vertex(surface.blends()[vertex], exposures[vertex], flow, mass_per_volume(density, flat), lattice);
      };
      if (zone.wind) press(zone.wind->at(place), zone.wind->density);
      if (zone.water) press(zone.water->current, Zone::Water::drag_coefficient * zone.water->density);
    }
  }
}

}  // namespace wobble::physics
