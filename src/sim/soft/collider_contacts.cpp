#include "sim/soft/collider_contacts.hpp"

#include <algorithm>

#include "sim/collision/internal_edges.hpp"
#include "sim/soft/grazing.hpp"

namespace wobble::physics {
class ColliderNarrowPhase::Search {
 public:
  Search(ColliderNarrowPhase& scratch, const MovingCollider& placed, const Surface& surface, const Lattice& lattice)
      : scratch_(scratch),
        placed_(placed),
        surface_(surface),
        lattice_(lattice),
        reach_(surface.margin() + (surface.fastest() + length(placed.velocity) + placed.surface_speed) * look_ahead) {}

  void against_half_space(const HalfSpace& wall) const {
    const std::span<const Vec3> positions = surface_.positions();
    const double level = wall.offset + surface_.radius();
    for (VertexIndex vertex = 0; vertex < positions.size(); ++vertex) {
      const double separation = dot(positions[vertex], wall.normal) - level;
      if (separation < reach_) scratch_.contacts_.push_back({{{vertex}}, wall.normal, separation});
    }
  }

  void corners_against_facets() const {
    for_each_corner(placed_.collider, [&](Vec3 corner, double radius, std::initializer_list<Vec3> neighbours) {
      const Vec3 position = placed_.pose.to_world(corner);
      if (!surface_.bounds().grown(radius + reach_).contains(position)) return;
      if (placed_.has_seams && is_on_seam(corner, radius, neighbours)) return;
      const auto is_extreme = [&](Vec3 direction) {
        const Vec3 own = placed_.pose.vector_to_local(direction);
        return std::ranges::none_of(
            neighbours, [&](Vec3 next) { return dot(next - corner, own) > extreme_slack * length(next - corner); });
      };
      const Probe probe{position, radius, reach_, surface_.spacing() / 2, is_extreme, radius > surface_.spacing() / 4};
      std::ranges::copy(scratch_.probe_collider_.collide(probe, surface_, scratch_.facets_),
                        std::back_inserter(scratch_.contacts_));
    });
  }

  void vertices_against_collider() const {
    scratch_.ways_out_.resize(std::max(scratch_.ways_out_.size(), surface_.positions().size()));
    for (const FacetIndex facet : scratch_.facets_) {
      for (const VertexIndex vertex : surface_.corners(facet)) {
        if (scratch_.ways_out_[vertex]) continue;
        const SignedDistance way = way_out(surface_.positions()[vertex]);
        scratch_.ways_out_[vertex] = way;
        scratch_.vertices_.push_back(vertex);
        offer({{vertex}}, way.normal, way.distance);
      }
    }
  }

  /// Call it after `vertices_against_collider`.
  void edges_against_collider() const {
    std::vector<std::array<VertexIndex, 2>>& edges = scratch_.edges_;
    edges.clear();
    for (const FacetIndex facet : scratch_.facets_) {
      const std::span<const VertexIndex> corners = surface_.corners(facet);
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto [from, to] = std::minmax(corners[i], corners[(i + 1) % corners.size()]);
        if (may_dip(from, to)) edges.push_back({from, to});
      }
    }
    std::ranges::sort(edges);
    for (const auto& [from, to] : std::span(edges.begin(), std::ranges::unique(edges).begin())) find_dip(from, to);
  }

 private:
  SignedDistance way_out(Vec3 point) const {
    SignedDistance way = signed_distance(placed_.collider, placed_.pose.to_local(point));
    way.normal = placed_.pose.vector_to_world(way.normal);
    return way;
  }

  /// A corner that lies flush with a neighbour is no corner.
  bool is_on_seam(Vec3 corner, double radius, std::initializer_list<Vec3> neighbours) const {
    Vec3 sum;
    for (const Vec3 next : neighbours) sum += normalized(corner - next, Vec3{});
    const Vec3 outwards = placed_.pose.vector_to_world(normalized(sum));
    return placed_.across_seam(placed_.pose.to_world(corner) + outwards * radius, outwards, outwards).has_value();
  }

  /// A vertex has no extent, so it takes the neighbour's normal in place of a hidden one, or it would sink into the
  /// seam.
  void smooth_over_seam(MeshContact& contact) const {
    const Vec3 position = contact.location.in(surface_.positions());
    const Vec3 on_collider =
        nearest_on_surface(placed_, position - contact.normal * (contact.separation + surface_.radius()));
    // Where three tiles meet, a place straight out may be on another seam, so one inside the gel is tried too.
    const Anchor cell{surface_.topology().collision_mesh.vertices[contact.location.vertices[0]].cell,
                      {0.5F, 0.5F, 0.5F}};
    const Vec3 inside =
        blended(surface_.topology().grid.blend(cell), [&](PointIndex point) { return lattice_.position(point); });
    for (const Vec3 offset :
         {contact.normal * (surface_.spacing() / 4), contact.normal + normalized(inside - position) / 2}) {
      const std::optional<Vec3> normal = placed_.across_seam(on_collider, contact.normal, offset);
      if (!normal) continue;
      contact = {contact.location, *normal, dot(position, *normal) - support(placed_, *normal) - surface_.radius()};
      return;
    }
  }

  void offer(const BarycentricPoint& location, Vec3 normal, double distance) const {
    MeshContact contact{location, normal, distance - surface_.radius()};
    if (contact.separation >= reach_) return;
    if (placed_.has_seams) smooth_over_seam(contact);
    if (!surface_.thin() && dot(surface_.normal_at(location), contact.normal) > 0.3) {
      // That way leads out through the back of the surface, unless the axis of a thin rod has only just sunk through
      // it.
      const auto* rod = std::get_if<RodShape>(&placed_.collider);
      if (rod == nullptr || distance + rod->radius > surface_.spacing() / 4) return;
      contact = {location, -normal, -distance - 2 * rod->radius - surface_.radius()};
    }
    if (surface_.is_extreme(location, -contact.normal, extreme_slack)) scratch_.contacts_.push_back(contact);
  }

  /// Whether an edge comes nearer to the collider between its ends than at them, and perhaps near enough.
  bool may_dip(VertexIndex from, VertexIndex to) const {
    const Vec3 along = surface_.positions()[to] - surface_.positions()[from];
    const SignedDistance start = scratch_.ways_out_[from].value_or(SignedDistance{});
    const SignedDistance end = scratch_.ways_out_[to].value_or(SignedDistance{});
    const double fall = -dot(start.normal, along);
    const double rise = dot(end.normal, along);
    if (fall <= slight || rise <= slight) return false;
    // The distance to a convex collider lies above its tangents at both ends.
    const double lowest = (start.distance * rise + (end.distance - rise) * fall) / (fall + rise);
    return lowest - surface_.radius() < reach_;
  }

  /// Bisects for the edge's nearest place to the collider. Inside a prism the way out jumps there from one face to
  /// another; the mix of the two that is square to the edge is the normal of the ridge between them.
  void find_dip(VertexIndex from, VertexIndex to) const {
    const Vec3 start = surface_.positions()[from];
    const Vec3 along = surface_.positions()[to] - start;
    std::array<double, 2> shares{0, 1};
    std::array ways{way_out(start), way_out(start + along)};
    for (int i = 0; i < 8; ++i) {
      const double middle = (shares[0] + shares[1]) / 2;
      const SignedDistance way = way_out(start + along * middle);
      const std::size_t end = dot(way.normal, along) < 0 ? 0 : 1;
      shares[end] = middle;
      ways[end] = way;
    }
    const double fall = -dot(ways[0].normal, along);
    const double rise = dot(ways[1].normal, along);
    const double blend = fall / (fall + rise);
    const Vec3 normal = mix(ways[0].normal, ways[1].normal, blend);
    const double size = length(normal);
    if (size < 0.1) return;
    const double span = shares[1] - shares[0];
    const double distance = mix(ways[0].distance, ways[1].distance - rise * span, blend);
    offer(BarycentricPoint::between(from, to, shares[0] + span * blend), normal / size, distance / size);
  }

  /// A dip of less than this is left to the edge's ends.
  static constexpr double slight = 1e-3;

  ColliderNarrowPhase& scratch_;
  const MovingCollider& placed_;
  const Surface& surface_;
  const Lattice& lattice_;
  double reach_;
};

std::span<const MeshContact> ColliderNarrowPhase::collide(const MovingCollider& placed, const Surface& surface,
                                                          const Lattice& lattice, bool flat) {
  contacts_.clear();
  const Search search(*this, placed, surface, lattice);
  if (const auto* wall = std::get_if<HalfSpace>(&placed.collider)) {
    if (aabb_of(*wall, {}).meets(surface.bounds())) search.against_half_space(*wall);
    return contacts_;
  }

  surface.find(aabb_of(placed.collider, placed.pose)
                   .grown(surface.margin() - contact_margin + placed.surface_speed * look_ahead),
               placed.velocity, facets_);
  if (facets_.empty()) return contacts_;
  search.corners_against_facets();
  if (std::holds_alternative<BallShape>(placed.collider)) {
    for (MeshContact& contact : contacts_) contact.normal = -surface.smoothed_normal(contact.location, -contact.normal);
    return contacts_;
  }

  search.vertices_against_collider();
  if (!flat) search.edges_against_collider();
  for (const VertexIndex vertex : vertices_) ways_out_[vertex].reset();
  vertices_.clear();
  std::size_t kept = 0;
  for (MeshContact contact : contacts_) {
    if (correct_grazing(contact, surface, placed)) contacts_[kept++] = contact;
  }
  contacts_.resize(kept);
  return contacts_;
}

}  // namespace wobble::physics
