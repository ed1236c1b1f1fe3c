#include "sim/soft/gel_gel_contacts.hpp"

#include <algorithm>
#include <cmath>

#include "sim/soft/grazing.hpp"

namespace wobble::physics {
namespace {

/// The vertices of one gel against the facets of another, or of the same one.
class VerticesAgainstFacets {
 public:
  /// `side` is that of `gel`, which has the facets.
  VerticesAgainstFacets(const GelBody& gel, const GelBody& owner, std::uint32_t side, PairBuilder& builder)
      : gel_(gel), surface_(gel.surface()), probes_(owner.surface()), side_(side), builder_(builder) {}

  /// Returns how deep inside the vertex is, as far as these facets tell.
  double collide(VertexIndex vertex, std::span<const FacetIndex> facets) const {
    thread_local ProbeCollider collider;
    const BarycentricPoint location{{vertex}};
    const bool is_self = &surface_ == &probes_;
    double fastest = 0;
    for (const FacetIndex facet : facets) {
      const Vec3 relative = surface_.velocities()[surface_.corners(facet)[0]] - probes_.velocities()[vertex];
      fastest = std::max(fastest, dot(relative, relative));
    }
    const auto is_extreme = [&](Vec3 direction) {
      return probes_.is_extreme(location, direction, extreme_slack) &&
             (probes_.thin() || dot(probes_.normal_at(location), direction) > 0);
    };
    const Probe probe{probes_.positions()[vertex], probes_.radius(), contact_margin + std::sqrt(fastest) * look_ahead,
                      is_self ? surface_.self_contact_depth() : depth(), is_extreme};
    // Where a gel has been driven through itself, its two sides must be free to pass back.
    const auto is_crushed = [&](VertexIndex at) {
      return gel_.lattice().is_crushed(surface_.topology().collision_mesh.vertices[at].cell);
    };
    for (MeshContact contact : collider.collide(probe, surface_, facets)) {
      if (is_self && !surface_.thin() && (is_crushed(vertex) || is_crushed(contact.location.vertices[0]))) continue;
      if (correct_grazing(contact, surface_, probes_, location)) builder_.add(side_, contact, location);
    }
    return collider.depth();
  }

  /// Pushes out the vertices that are too deep for `collide`, or face the wrong way for it, and returns those, rising.
  ///
  /// The nearest surface may be on the far side. So each vertex retreats along its own normal, which is the gradient of
  /// the volume that the two share (Faure and others, "Image-based collision detection and response", 2008).
  std::vector<VertexIndex> push_out_deep_vertices() const {
    std::vector<VertexIndex> deep;
    for_each_inside([&](VertexIndex vertex, const MeshContact& way) {
      if (!is_deep(vertex, way)) return;
      push(vertex, way, probes_.thin() ? way.normal : probes_.normal_at({{vertex}}));
      deep.push_back(vertex);
    });
    return deep;
  }

  /// Calls `visit(vertex, way_out)`.
  template <class Visit>
  void for_each_inside(const Visit& visit) const {
    // Gels that are in the very same place must still choose sides.
    const Vec3 tie_break = Vec3{0.01, 0.003, surface_.topology().grid.rank() == 3 ? 0.001 : 0} * (side_ == 0 ? 1 : -1);
    for (VertexIndex vertex = 0; vertex < probes_.positions().size(); ++vertex) {
      if (const auto way = way_out_of(surface_, probes_.positions()[vertex] + tie_break)) visit(vertex, *way);
    }
  }

  bool is_deep(VertexIndex vertex, const MeshContact& way) const {
    return -way.separation >= depth() / 2 ||
           (!probes_.thin() && dot(probes_.normal_at({{vertex}}), way.normal) <= -0.5);
  }

  /// `direction` is that in which the gel with the facets goes.
  void push(VertexIndex vertex, const MeshContact& way, Vec3 direction) const {
    builder_.add(side_, {way.location, direction, std::min(way.separation, -depth() / 2)}, {{vertex}}, false);
  }

  /// How far behind a facet a vertex may be for `collide` to push it back.
  double depth() const { return surface_.spacing() / 3; }

 private:
  const GelBody& gel_;
  const Surface& surface_;
  const Surface& probes_;
  std::uint32_t side_;
  PairBuilder& builder_;
};

/// The shares along two lines, given by a point and a step each, at which they pass. Parallel ones have none.
std::optional<std::array<double, 2>> passing(Vec3 first, Vec3 u, Vec3 second, Vec3 v) {
  const Vec3 across = cross(u, v);
  const double size = dot(across, across);
  if (size <= 1e-6 * dot(u, u) * dot(v, v)) return {};
  return {{dot(cross(second - first, v), across) / size, dot(cross(second - first, u), across) / size}};
}

void collide_edges(const Surface& one, MeshEdge own, const Surface& other, MeshEdge edge, PairBuilder& builder) {
  const Vec3 u = one.positions()[own[1]] - one.positions()[own[0]];
  const Vec3 v = other.positions()[edge[1]] - other.positions()[edge[0]];
  const auto shares = passing(one.positions()[own[0]], u, other.positions()[edge[0]], v);
  if (!shares || std::ranges::min(*shares) <= 0 || std::ranges::max(*shares) >= 1) return;
  const BarycentricPoint near = BarycentricPoint::between(own[0], own[1], (*shares)[0]);
  const BarycentricPoint far = BarycentricPoint::between(edge[0], edge[1], (*shares)[1]);
  const Vec3 offset = near.in(one.positions()) - far.in(other.positions());

  // Only a solid knows on which side the other belongs.
  const Vec3 side = !other.thin() ? other.normal_at(far) : !one.thin() ? -one.normal_at(near) : offset;
  const Vec3 normal = normalized(cross(u, v)) * (dot(cross(u, v), side) < 0 ? -1 : 1);
  const double distance = dot(offset, normal);
  constexpr double slack = 0.1;
  MeshContact contact{near, normal, distance - one.radius() - other.radius()};
  if (distance > -std::min(one.spacing(), other.spacing()) / 3 && one.is_extreme(near, -normal, slack) &&
      other.is_extreme(far, normal, slack) && correct_grazing(contact, one, other, far))
    builder.add(0, contact, far);
}

/// In 3D, two sharp edges can cross with no vertex near.
void collide_creases(const Surface& one, const Surface& other, PairBuilder& builder) {
  if (one.creases().empty() || (&one == &other && one.topology().grid.rank() > 1)) return;
  thread_local std::vector<FacetIndex> facets;
  for (const MeshEdge edge : other.creases()) {
    const Aabb box = Aabb::between(other.positions()[edge[0]], other.positions()[edge[1]]).grown(other.radius());
    if (!box.grown(other.fastest() * look_ahead).meets(one.bounds())) continue;
    one.find(box, other.velocities()[edge[0]], facets);
    for (const FacetIndex facet : facets) {
      const std::span<const VertexIndex> corners = one.corners(facet);
      if (&one == &other && (corners[0] <= edge[0] || one.are_adjacent(edge[1], facet))) continue;
      for (std::size_t i = 0; i < (corners.size() == 2 ? 1 : 3); ++i) {
        const MeshEdge own{corners[i], corners[(i + 1) % corners.size()]};
        if (std::ranges::binary_search(one.creases(), own)) collide_edges(one, own, other, edge, builder);
      }
    }
  }
}

}  // namespace

GelProximity collide_gels(const GelBody& gel, const GelBody& other, bool may_be_entangled, bool flat,
                          PairBuilder& builder) {
  GelProximity found;
  thread_local std::vector<FacetIndex> facets;
  const std::array ends{&gel, &other};
  for (const std::uint32_t side : {0U, 1U}) {
    const Surface& surface = ends[side]->surface();
    const Surface& probes = ends[1 - side]->surface();
    const VerticesAgainstFacets test(*ends[side], *ends[1 - side], side, builder);
    const std::vector<VertexIndex> deep = may_be_entangled ? test.push_out_deep_vertices() : std::vector<VertexIndex>();
    found.entangled = found.entangled || !deep.empty();

    const Aabb near = surface.bounds().grown(probes.radius() + probes.fastest() * look_ahead);
    const double size = probes.radius() + surface.spacing() / 4;
    for (VertexIndex vertex = 0; vertex < probes.positions().size(); ++vertex) {
      const Vec3 position = probes.positions()[vertex];
      if (!near.contains(position) || std::ranges::binary_search(deep, vertex)) continue;
      surface.find(Aabb{position, position}.grown(size), probes.velocities()[vertex], facets);
      if (facets.empty()) continue;
      found.close = true;
      if (test.collide(vertex, facets) > test.depth() / 2) found.entangled = true;
    }
  }
  if (!flat) collide_creases(gel.surface(), other.surface(), builder);
  return found;
}

Vec3 parting_direction(const GelBody& gel, const GelBody& other, Vec3 gravity, bool flat) {
  const auto reach = [](const GelBody& of, Vec3 axis) {
    return dot(std::ranges::max(of.surface().positions(), {}, [&](Vec3 position) { return dot(position, axis); }),
               axis);
  };
  const Vec3 barred = gravity * (!other.is_free() ? 1 : !gel.is_free() ? -1 : 0);
  Vec3 best;
  double shortest = Aabb::endless;
  for (int i = 0; i < 27; ++i) {
    const std::array steps{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    const Vec3 axis = normalized(Vec3{1.0 * steps[0], 1.0 * steps[1], 1.0 * steps[2]}, Vec3{});
    if (axis == Vec3{} || (flat && axis.z != 0) || dot(axis, barred) > 0) continue;
    const double way = reach(other, axis) + reach(gel, -axis);
    if (way < shortest) std::tie(shortest, best) = std::pair(way, axis);
  }
  return best;
}

bool part_gels(const GelBody& gel, const GelBody& other, Vec3 direction, PairBuilder& builder) {
  bool any_deep = false;
  for (const std::uint32_t side : {0U, 1U}) {
    const VerticesAgainstFacets test(side == 0 ? gel : other, side == 0 ? other : gel, side, builder);
    test.for_each_inside([&](VertexIndex vertex, const MeshContact& way) {
      any_deep = any_deep || test.is_deep(vertex, way);
      test.push(vertex, way, side == 0 ? direction : -direction);
    });
  }
  return any_deep;
}

void collide_with_itself(const GelBody& gel, bool flat, PairBuilder& builder) {
  const VerticesAgainstFacets test(gel, gel, 0, builder);
  for (const auto& [vertex, facets] : gel.surface().self_pairs()) test.collide(vertex, facets);
  if (!flat) collide_creases(gel.surface(), gel.surface(), builder);
}

}  // namespace wobble::physics
