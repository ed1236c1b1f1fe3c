#include "sim/soft/gel_narrow_phase.hpp"

#include <algorithm>
#include <cmath>

#include "sim/diverged.hpp"
#include "sim/dynamics/constraints/softness.hpp"

namespace wobble::physics {
namespace {

/// Whether a poke is part of how a pinned gel was written into a fixed piece.
bool is_buried(const MeshContact& contact, const GelBody& gel, const PlacedCollider& placed) {
  Vec3 written;
  for (int i = 0; i < contact.location.count; ++i)
    written += gel.rest_position(contact.location.vertices[i]) * contact.location.weights[i];
  return distance_to(placed.collider, placed.pose.to_local(written)) < gel.surface().radius() - contact_margin;
}

/// The shares along two lines, given by a point and a step each, at which they pass. Parallel ones have none.
std::optional<std::array<double, 2>> passing(Vec3 first, Vec3 u, Vec3 second, Vec3 v) {
  const Vec3 across = cross(u, v);
  const double size = dot(across, across);
  if (size <= 1e-6 * dot(u, u) * dot(v, v)) return {};
  return {{dot(cross(second - first, v), across) / size, dot(cross(second - first, u), across) / size}};
}

}  // namespace

void GelNarrowPhase::run(std::span<GelBody> gels, const Bodies& bodies, const BroadPhase& broad_phase,
                         std::span<const BodyId> new_bodies, GelContacts& touches) {
  gels_ = gels;
  bodies_ = &bodies;
  contacts_ = &touches;
  proxy_of_.resize(bodies.list.size());
  new_bodies_ = new_bodies;
  for (const BodyProxy& proxy : touches.proxies) proxy_of_[index_of(proxy.id)].reset();
  touches.pairs.clear();
  touches.touches.clear();
  touches.terms.clear();
  touches.proxies.clear();

  std::vector<GelId> present;
  for (std::size_t i = 0; i < gels.size(); ++i) {
    if (gels[i].proxy != ProxyId::none) present.push_back(GelId(i));
  }
  // In a heap each gel has a few neighbours. A thousand in one place would take seconds for each tick.
  const std::size_t most_neighbours = 5000 + 20 * present.size();
  std::size_t neighbours = 0;
  std::vector<std::vector<Proxy>> colliders;
  for (const GelId id : present) {
    const GelBody& gel = gels[index_of(id)];
    collide_self(id);
    for (const Proxy& other : broad_phase.overlap(gel.surface().bounds(), Proxy::Kind::gel)) {
      if (GelId{other.owner} < id) neighbours += collide_gels(GelId{other.owner}, id) ? 1 : 0;
    }
    if (neighbours > most_neighbours)
      throw Diverged(gel.definition().owner,
                     "too many gels overlap it and one another; give each a position of its own");
    colliders.push_back(broad_phase.overlap(gel.surface().bounds(), Proxy::Kind::collider));
  }
  for (const BodyType type : {BodyType::dynamic, BodyType::kinematic}) {
    for (std::size_t i = 0; i < present.size(); ++i) {
      if (type == BodyType::kinematic && gels[index_of(present[i])].type() == BodyType::kinematic) continue;
      // Backwards, because the bounds are the first bodies.
      for (std::span<const Proxy> rest = colliders[i]; !rest.empty();) {
        const auto of_body = std::ranges::equal_range(rest, rest.back().owner, {}, &Proxy::owner);
        if (bodies.list[rest.back().owner].type == type) collide_body(present[i], of_body);
        rest = rest.first(rest.size() - of_body.size());
      }
    }
  }
}

void GelNarrowPhase::collide_self(GelId id) {
  GelBody& gel = gels_[index_of(id)];
  if (gel.type() != BodyType::dynamic) return;
  for (const Surface::SelfPair& pair : gel.surface().self_pairs()) collide_vertex(gel, pair.facets, gel, pair.vertex);
  cross_strings(gel, gel);
  end_pair({.gel = id, .other = id, .friction = gel.definition().friction});
}

bool GelNarrowPhase::collide_gels(GelId first, GelId second) {
  GelBody& one = gels_[index_of(first)];
  GelBody& other = gels_[index_of(second)];
  if (!one.surface().bounds().meets(other.surface().bounds())) return false;
  if (one.type() != BodyType::dynamic && other.type() != BodyType::dynamic) return false;
  if (!one.filter().collides_with(other.filter())) return false;
  bool close = false;
  for (const auto& [gel, owner] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    const Surface& other_surface = owner->surface();
    const Aabb near = gel->surface().bounds().grown(other_surface.radius() + other_surface.fastest() * look_ahead);
    const double size = other_surface.radius() + gel->surface().spacing() / 4;
    for (VertexIndex vertex = 0; vertex < other_surface.positions().size(); ++vertex) {
      const Vec3 position = other_surface.positions()[vertex];
      if (!near.contains(position)) continue;
      gel->surface().find(Aabb{position, position}.grown(size), other_surface.velocities()[vertex], facets_);
      close = close || !facets_.empty();
      collide_vertex(*gel, facets_, *owner, vertex);
    }
  }
  cross_strings(one, other);
  end_pair({.gel = first,
            .other = second,
            .friction = std::min(one.definition().friction, other.definition().friction),
            .bounce = std::max(one.definition().bounce, other.definition().bounce)});
  return close;
}

void GelNarrowPhase::collide_vertex(GelBody& gel, std::span<const FacetIndex> facets, GelBody& owner,
                                    VertexIndex vertex) {
  if (facets.empty()) return;
  const Surface& surface = gel.surface();
  const Surface& other_surface = owner.surface();
  const BarycentricPoint location{{vertex}};
  const Vec3 velocity = other_surface.velocities()[vertex];
  double fastest = 0;
  for (const FacetIndex facet : facets) {
    const Vec3 relative = surface.velocities()[surface.corners(facet)[0]] - velocity;
    fastest = std::max(fastest, dot(relative, relative));
  }
  const auto is_extreme = [&](Vec3 direction) {
    return other_surface.is_extreme(location, direction, extreme_slack) &&
           (other_surface.thin() || dot(other_surface.normal_at(location), direction) > 0);
  };
  const Probe probe{other_surface.positions()[vertex], other_surface.radius(),
                    contact_margin + std::sqrt(fastest) * look_ahead,
                    &gel == &owner ? surface.self_contact_depth() : surface.spacing() / 3, is_extreme};
  // Where a gel has been driven through itself, its two sides must be free to pass back.
  const auto is_crushed = [&](VertexIndex at) {
    return gel.lattice().is_crushed(surface.topology().collision_mesh.vertices[at].cell);
  };
  for (const MeshContact& contact : probe_collider_.collide(probe, surface, facets)) {
    if (&gel == &owner && !surface.thin() && (is_crushed(vertex) || is_crushed(contact.location.vertices[0]))) continue;
    GelContactPoint touch = begin_point(gel, contact);
    add_terms(touch, owner, location, -1);
    end_point(touch, contact.location.in(surface.velocities()) - velocity, nullptr);
  }
}

/// In 3D, two strings can cross with no vertex near.
void GelNarrowPhase::cross_strings(GelBody& first, GelBody& second) {
  const Surface& one = first.surface();
  const Surface& other = second.surface();
  if (bodies_->flat || one.topology().grid.rank() > 1 || other.topology().grid.rank() > 1) return;
  const double radii = one.radius() + other.radius();
  for (const auto& [from, to] : other.topology().collision_mesh.edges) {
    const Vec3 start = other.positions()[from];
    const Vec3 step = other.positions()[to] - start;
    one.find(Aabb::between(start, start + step).grown(other.radius()), other.velocities()[from], facets_);
    for (const FacetIndex facet : facets_) {
      const VertexIndex a = one.corners(facet)[0];
      const VertexIndex b = one.corners(facet)[1];
      if (&one == &other && (a <= from || one.are_adjacent(to, facet))) continue;
      const auto shares = passing(one.positions()[a], one.positions()[b] - one.positions()[a], start, step);
      if (!shares || std::ranges::min(*shares) <= 0 || std::ranges::max(*shares) >= 1) continue;
      const BarycentricPoint near = BarycentricPoint::between(a, b, (*shares)[0]);
      const BarycentricPoint far = BarycentricPoint::between(from, to, (*shares)[1]);
      const Vec3 offset = near.in(one.positions()) - far.in(other.positions());
      GelContactPoint touch = begin_point(first, {near, normalized(offset, Vec3{0, 1, 0}), length(offset) - radii});
      add_terms(touch, second, far, -1);
      end_point(touch, near.in(one.velocities()) - far.in(other.velocities()), nullptr);
    }
  }
}

std::optional<MeshContact> GelNarrowPhase::way_out_for(BodyId id, GelBody& gel) const {
  const bool is_new = gel.is_new || std::ranges::binary_search(new_bodies_, id);
  if (!is_new && !gel.enclosed.contains(id)) return {};
  std::optional<MeshContact> way = way_out_of(gel.surface(), bodies_->motion(id).position);
  if (way) {
    gel.enclosed.insert(id);
    way->separation -= contact_margin;  // or it would only ever approach the surface
  } else {
    gel.enclosed.erase(id);
  }
  return way;
}

void GelNarrowPhase::add_body_point(GelBody& gel, const MeshContact& contact, const MotionState& motion,
                                    Vec3 surface_velocity, const BodyProxy* proxy) {
  GelContactPoint touch = begin_point(gel, contact);
  // On the body's own surface, so that a ball rolls at its true radius.
  touch.arm = touch.position - touch.normal * (touch.separation + gel.surface().radius()) - motion.position;
  const Vec3 velocity = motion.twist.at(touch.arm) + surface_velocity;
  touch.carried = proxy != nullptr ? surface_velocity : velocity;
  end_point(touch, contact.location.in(gel.surface().velocities()) - velocity, proxy);
}

void GelNarrowPhase::collide_colliders(GelBody& gel, std::span<const Proxy> near, double surface_speed,
                                       const BodyProxy* proxy) {
  const BodyId id{near.front().owner};
  const Body& body = (*bodies_)[id];
  const MotionState& motion = bodies_->motion(id);
  const Pose pose = bodies_->pose(body);
  const bool may_be_embedded = gel.is_new && proxy == nullptr && !gel.definition().pins.empty();
  for (const Proxy& collider : near) {
    const MovingCollider placed{{body.shape.colliders[collider.index], pose}, motion.twist.velocity, surface_speed};
    for (const MeshContact& contact : collider_narrow_phase_.collide(placed, gel.surface(), bodies_->flat)) {
      if ((may_be_embedded || gel.embedded_in.contains(id)) && is_buried(contact, gel, placed)) {
        gel.embedded_in.insert(id);
        continue;
      }
      Vec3 velocity = body.surface_velocity(pose, contact.normal);
      if (!body.next_colliders.empty()) {
        const Vec3 point = pose.to_local(contact.location.in(gel.surface().positions()));
        velocity += contact.normal * body.growth_speed(collider.index, point);
      }
      add_body_point(gel, contact, motion, velocity, proxy);
    }
  }
}

void GelNarrowPhase::collide_body(GelId id, std::span<const Proxy> near) {
  GelBody& gel = gels_[index_of(id)];
  const BodyId other{near.front().owner};
  const Body& body = (*bodies_)[other];
  const MotionState& motion = bodies_->motion(other);
  if (!gel.filter().collides_with(body.filter)) return;
  double surface_speed = body.is_ball ? 0 : length(motion.twist.spin) * body.shape.bounding_radius;
  if (!body.next_colliders.empty()) surface_speed += fastest_push;

  const BodyProxy proxy{.id = other,
                        .inverse_mass = body.inverse_mass,
                        .inverse_inertia = body.inverse_inertia,
                        .speeds = motion.twist,
                        .acceleration = motion.acceleration};
  // A hollow polygon's centre is no part of it.
  if (const auto way = body.is_dynamic() && body.shape.colliders.size() == 1 ? way_out_for(other, gel) : std::nullopt) {
    add_body_point(gel, *way, motion, {}, &proxy);
  } else {
    collide_colliders(gel, near, surface_speed, body.is_dynamic() ? &proxy : nullptr);
  }

  const bool met = end_pair({.gel = id,
                             .other = other,
                             .friction = std::min(gel.definition().friction, body.material.friction),
                             .bounce = std::max(gel.definition().bounce, body.material.bounce)});
  if (!met || !body.is_dynamic()) return;
  std::optional<std::uint32_t>& place = proxy_of_[index_of(other)];
  if (!place) {
    place = contacts_->proxies.size();
    contacts_->proxies.push_back(proxy);
  }
  contacts_->pairs.back().proxy = place;
}

GelContactPoint GelNarrowPhase::begin_point(GelBody& gel, const MeshContact& contact) {
  GelContactPoint touch{.first_term = static_cast<std::uint32_t>(contacts_->terms.size()),
                        .position = contact.location.in(gel.surface().positions()),
                        .normal = contact.normal,
                        .separation = contact.separation};
  add_terms(touch, gel, contact.location, 1);
  return touch;
}

void GelNarrowPhase::add_terms(GelContactPoint& touch, GelBody& gel, const BarycentricPoint& location, double sign) {
  std::vector<GelContactPoint::Term>& terms = contacts_->terms;
  for (int i = 0; i < location.count; ++i) {
    const Blend& blend = gel.surface().blends()[location.vertices[i]];
    for (int j = 0; j < blend.count; ++j) {
      const auto same = [&](const GelContactPoint::Term& term) {
        return term.point == blend.points[j] && term.lattice == &gel.lattice();
      };
      auto term = std::find_if(terms.begin() + touch.first_term, terms.end(), same);
      if (term == terms.end()) term = terms.insert(term, {&gel.lattice(), blend.points[j]});
      term->weight += static_cast<float>(sign * location.weights[i] * blend.weights[j]);
    }
  }
  touch.term_count = static_cast<std::uint32_t>(terms.size()) - touch.first_term;
}

void GelNarrowPhase::end_point(GelContactPoint touch, Vec3 velocity, const BodyProxy* proxy) {
  double give = 0;
  double mobility = 0;  // the share of the weights that is not pinned
  for (GelContactPoint::Term& term : std::span(contacts_->terms).subspan(touch.first_term)) {
    term.give = term.weight * term.lattice->inverse_mass(term.point);
    give += term.give * term.weight;
    if (term.give != 0) mobility += std::abs(term.weight);
  }
  touch.closing = -dot(velocity, touch.normal);
  // Next to a pin, it would take a wild kick to the one free point to move the place at all.
  const bool can_yield = proxy != nullptr || mobility > 0.1;
  if (!can_yield || touch.separation >= contact_margin + std::max(touch.closing, 0.0) * look_ahead) {
    contacts_->terms.resize(touch.first_term);
    return;
  }

  double inverse_normal_mass = give;
  double inverse_tangent_mass = give;
  if (proxy != nullptr) {
    const Vec3 aside = cross(touch.arm, touch.normal);
    inverse_normal_mass += proxy->inverse_mass + proxy->inverse_inertia * dot(aside, aside);
    inverse_tangent_mass += proxy->inverse_mass + proxy->inverse_inertia * dot(touch.arm, touch.arm);
  }
  touch.normal_mass = 1 / inverse_normal_mass;
  touch.tangent_mass = 1 / inverse_tangent_mass;
  contacts_->touches.push_back(touch);
}

bool GelNarrowPhase::end_pair(GelContactPair pair) {
  const std::vector<GelContactPair>& before = contacts_->pairs;
  pair.first_point = before.empty() ? 0 : before.back().first_point + before.back().point_count;
  pair.point_count = static_cast<std::uint32_t>(contacts_->touches.size()) - pair.first_point;
  if (pair.point_count > 0) contacts_->pairs.push_back(pair);
  return pair.point_count > 0;
}

}  // namespace wobble::physics
