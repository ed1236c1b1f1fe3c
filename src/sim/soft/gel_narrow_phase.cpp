#include "sim/soft/gel_narrow_phase.hpp"

#include <algorithm>
#include <cmath>

#include "sim/diverged.hpp"
#include "sim/dynamics/softness.hpp"

namespace wobble::physics {
namespace {

/// Whether a poke is part of how a pinned gel was written into a fixed piece.
bool is_buried(const MeshContact& contact, const GelBody& gel, const PlacedCollider& placed) {
  Vec3 written;
  for (int i = 0; i < contact.location.count; ++i) written += gel.rest_position(contact.location.vertices[i]) * contact.location.weights[i];
  return distance_to(placed.piece, placed.pose.to_local(written)) < gel.surface().radius() - contact_margin;
}

/// The shares along two lines, given by a point and a step each, at which they pass. Parallel ones have none.
std::optional<std::array<double, 2>> passing(Vec3 first, Vec3 u, Vec3 second, Vec3 v) {
  const Vec3 across = cross(u, v);
  const double size = dot(across, across);
  if (size <= 1e-6 * dot(u, u) * dot(v, v)) return {};
  return {{dot(cross(second - first, v), across) / size, dot(cross(second - first, u), across) / size}};
}

}  // namespace

void GelNarrowPhase::run(std::span<GelBody> gels, const Bodies& bodies, GelContacts& touches) {
  gels_ = gels;
  bodies_ = &bodies;
  contacts_ = &touches;
  proxy_of_.resize(bodies.list.size());
  types_.resize(bodies.list.size(), BodyType::disabled);
  for (const BodyProxy& proxy : touches.proxies) proxy_of_[index_of(proxy.id)].reset();
  touches.pairs.clear();
  touches.touches.clear();
  touches.terms.clear();
  touches.proxies.clear();

  std::vector<GelId> present;
  for (std::size_t i = 0; i < gels.size(); ++i) {
    if (gels[i].type() != BodyType::disabled && !gels[i].surface().positions().empty()) present.push_back(GelId(i));
  }
  // In a heap each gel has a few neighbours. A thousand in one place would take seconds for each tick.
  const std::size_t most_neighbours = 5000 + 20 * present.size();
  std::size_t neighbours = 0;
  for (std::size_t i = 0; i < present.size(); ++i) {
    collide_self(present[i]);
    for (std::size_t j = 0; j < i; ++j) neighbours += collide_gels(present[j], present[i]) ? 1 : 0;
    if (neighbours > most_neighbours) {
      throw Diverged(gels[index_of(present[i])].definition().owner,
                     "too many gels overlap it and one another; give each a position of its own");
    }
  }
  for (const BodyType type : {BodyType::dynamic, BodyType::kinematic}) {
    for (const GelId id : present) {
      if (type == BodyType::kinematic && gels[index_of(id)].type() == BodyType::kinematic) continue;
      // Backwards, because the bounds are the first body.
      for (std::size_t body = bodies.list.size(); body-- > 0;) {
        if (bodies.list[body].type == type) collide_body(id, BodyId(body));
      }
    }
  }
  std::ranges::transform(bodies.list, types_.begin(), &Body::type);
}

void GelNarrowPhase::collide_self(GelId id) {
  GelBody& gel = gels_[index_of(id)];
  if (gel.type() != BodyType::dynamic) return;
  for (const Surface::Fold& fold : gel.surface().folds()) collide_vertex(gel, fold.facets, gel, fold.vertex);
  cross_strings(gel, gel);
  end_pair({.gel = id, .other = id, .friction = gel.definition().friction});
}

bool GelNarrowPhase::collide_gels(GelId first, GelId second) {
  GelBody& one = gels_[index_of(first)];
  GelBody& other = gels_[index_of(second)];
  if (!one.surface().bounds().meets(other.surface().bounds())) return false;
  if (one.type() != BodyType::dynamic && other.type() != BodyType::dynamic) return false;
  if (one.chases(other.definition().owner) || other.chases(one.definition().owner)) return false;
  bool close = false;
  for (const auto& [gel, owner] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    const Surface& tips = owner->surface();
    const Aabb near = gel->surface().bounds().grown(tips.radius() + tips.fastest() * look_ahead);
    const double size = tips.radius() + gel->surface().spacing() / 4;
    for (VertexIndex vertex = 0; vertex < tips.positions().size(); ++vertex) {
      const Vec3 position = tips.positions()[vertex];
      if (!near.contains(position)) continue;
      gel->surface().find(Aabb{position, position}.grown(size), tips.velocities()[vertex], facets_);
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
  const Surface& tips = owner.surface();
  const BarycentricPoint location{{vertex}};
  const Vec3 velocity = tips.velocities()[vertex];
  double fastest = 0;
  for (const FacetIndex facet : facets) {
    const Vec3 relative = surface.velocities()[surface.corners(facet)[0]] - velocity;
    fastest = std::max(fastest, dot(relative, relative));
  }
  const auto leads = [&](Vec3 direction) {
    return tips.leads(location, direction, lead_slack) && (tips.thin() || dot(tips.normal_at(location), direction) > 0);
  };
  const Vertex tip{tips.positions()[vertex], tips.radius(), contact_margin + std::sqrt(fastest) * look_ahead,
                &gel == &owner ? surface.fold_depth() : surface.spacing() / 3, leads};
  // Where a gel has been driven through itself, its two sides must be free to pass back.
  const auto is_crushed = [&](VertexIndex at) {
    return gel.lattice().is_crushed(surface.topology().collision_mesh.vertices[at].cell);
  };
  for (const MeshContact& contact : vertex_collider_.collide(tip, surface, facets)) {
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
      if (&one == &other && (a <= from || one.are_kin(to, facet))) continue;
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
  const bool is_new = gel.is_new || types_[index_of(id)] != BodyType::dynamic;
  if (!is_new && !gel.swallowed.contains(id)) return {};
  std::optional<MeshContact> way = way_out_of(gel.surface(), bodies_->courses[(*bodies_)[id].slot].position);
  if (way) {
    gel.swallowed.insert(id);
    way->separation -= contact_margin;  // or it would only ever approach the surface
  } else {
    gel.swallowed.erase(id);
  }
  return way;
}

void GelNarrowPhase::add_body_point(GelBody& gel, const MeshContact& contact, const Course& course, Vec3 surface_velocity,
                             const BodyProxy* proxy) {
  GelContactPoint touch = begin_point(gel, contact);
  // On the body's own surface, so that a ball rolls at its true radius.
  touch.arm = touch.position - touch.normal * (touch.separation + gel.surface().radius()) - course.position;
  const Vec3 velocity = course.velocity + cross(course.radians_per_second(), touch.arm) + surface_velocity;
  touch.carried = proxy != nullptr ? surface_velocity : velocity;
  end_point(touch, contact.location.in(gel.surface().velocities()) - velocity, proxy);
}

void GelNarrowPhase::collide_colliders(GelBody& gel, BodyId id, double stir, const BodyProxy* proxy) {
  const Body& body = (*bodies_)[id];
  const Course& course = bodies_->courses[body.slot];
  const Pose pose = bodies_->pose(body.slot);
  const bool may_become_bed = gel.is_new && proxy == nullptr && !gel.definition().pins.empty();
  for (std::size_t index = 0; index < body.solid.pieces.size(); ++index) {
    const PlacedCollider placed{body.solid.pieces[index], pose, course.velocity, stir};
    if (std::holds_alternative<HalfSpace>(placed.piece) && (gel.outside >> index & 1) != 0) continue;
    for (const MeshContact& contact : collider_narrow_phase_.collide(placed, gel.surface(), bodies_->flat)) {
      if ((may_become_bed || gel.beds.contains(id)) && is_buried(contact, gel, placed)) {
        gel.beds.insert(id);
        continue;
      }
      Vec3 velocity = body.tread_velocity(pose, contact.normal);
      if (!body.next_pieces.empty())
        velocity += contact.normal * body.swell(index, pose.to_local(contact.location.in(gel.surface().positions())));
      add_body_point(gel, contact, course, velocity, proxy);
    }
  }
}

void GelNarrowPhase::collide_body(GelId id, BodyId other) {
  GelBody& gel = gels_[index_of(id)];
  const Body& body = (*bodies_)[other];
  const Course& course = bodies_->courses[body.slot];
  if (body.solid.pieces.empty() || body.chases(gel.definition().owner) || gel.chases(body.owner)) return;
  double stir = body.plain_ball ? 0 : length(course.radians_per_second()) * body.reach;
  if (!body.next_pieces.empty()) stir += Softness::fastest_push;
  const double range = body.reach + (length(course.velocity) + stir) * look_ahead;
  const bool is_wall = std::holds_alternative<HalfSpace>(body.solid.pieces.front());
  if (!is_wall && !gel.surface().bounds().grown(range).contains(course.position)) return;

  const bool free = body.type == BodyType::dynamic;
  const BodyProxy proxy{.id = other,
                        .inverse_mass = free ? bodies_->inverse_mass(body.slot) : 0,
                        .inverse_inertia = free ? bodies_->inverse_inertia(body.slot) : 0,
                        .speeds = {course.velocity, course.radians_per_second()}};
  // A hollow polygon's centre is no part of it.
  if (const auto way = free && body.solid.pieces.size() == 1 ? way_out_for(other, gel) : std::nullopt) {
    add_body_point(gel, *way, course, {}, &proxy);
  } else {
    collide_colliders(gel, other, stir, free ? &proxy : nullptr);
  }

  const bool met = end_pair({.gel = id,
                                .other = other,
                                .friction = std::min<double>(gel.definition().friction, body.friction),
                                .bounce = std::max<double>(gel.definition().bounce, body.bounce)});
  if (!met || !free) return;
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
