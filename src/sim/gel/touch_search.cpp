#include "sim/gel/touch_search.hpp"

#include <algorithm>
#include <cmath>

#include "sim/diverged.hpp"
#include "sim/softness.hpp"

namespace wobble::physics {
namespace {

/// Whether a poke is part of how a pinned gel was written into a fixed piece.
bool is_buried(const Poke& poke, const GelBody& gel, const PlacedPiece& placed) {
  Vec3 written;
  for (int i = 0; i < poke.spot.count; ++i) written += gel.written(poke.spot.vertices[i]) * poke.spot.weights[i];
  return distance_to(placed.piece, placed.pose.to_local(written)) < gel.surface().radius() - touch_margin;
}

/// The shares along two lines, given by a point and a step each, at which they pass. Parallel ones have none.
std::optional<std::array<double, 2>> passing(Vec3 first, Vec3 u, Vec3 second, Vec3 v) {
  const Vec3 across = cross(u, v);
  const double size = dot(across, across);
  if (size <= 1e-6 * dot(u, u) * dot(v, v)) return {};
  return {{dot(cross(second - first, v), across) / size, dot(cross(second - first, u), across) / size}};
}

}  // namespace

void TouchSearch::run(std::span<GelBody> gels, const Bodies& bodies, Touches& touches) {
  gels_ = gels;
  bodies_ = &bodies;
  touches_ = &touches;
  visitor_of_.resize(bodies.list.size());
  roles_.resize(bodies.list.size(), Role::absent);
  for (const Visitor& visitor : touches.visitors) visitor_of_[index_of(visitor.id)].reset();
  touches.meetings.clear();
  touches.touches.clear();
  touches.terms.clear();
  touches.visitors.clear();

  std::vector<GelId> present;
  for (std::size_t i = 0; i < gels.size(); ++i) {
    if (gels[i].role() != Role::absent && !gels[i].surface().positions().empty()) present.push_back(GelId(i));
  }
  // In a heap each gel has a few neighbours. A thousand in one place would take seconds for each tick.
  const std::size_t most_neighbours = 5000 + 20 * present.size();
  std::size_t neighbours = 0;
  for (std::size_t i = 0; i < present.size(); ++i) {
    meet_itself(present[i]);
    for (std::size_t j = 0; j < i; ++j) neighbours += meet_gel(present[j], present[i]) ? 1 : 0;
    if (neighbours > most_neighbours) {
      throw Diverged(gels[index_of(present[i])].definition().owner,
                     "too many gels overlap it and one another; give each a position of its own");
    }
  }
  for (const Role role : {Role::free, Role::driven}) {
    for (const GelId id : present) {
      if (role == Role::driven && gels[index_of(id)].role() == Role::driven) continue;
      // Backwards, because the bounds are the first body.
      for (std::size_t body = bodies.list.size(); body-- > 0;) {
        if (bodies.list[body].role == role) meet_body(id, BodyId(body));
      }
    }
  }
  std::ranges::transform(bodies.list, roles_.begin(), &Body::role);
}

void TouchSearch::meet_itself(GelId id) {
  GelBody& gel = gels_[index_of(id)];
  if (gel.role() != Role::free) return;
  for (const Surface::Fold& fold : gel.surface().folds()) poke_with_vertex(gel, fold.facets, gel, fold.vertex);
  cross_strings(gel, gel);
  end_meeting({.gel = id, .other = id, .friction = gel.definition().friction});
}

bool TouchSearch::meet_gel(GelId first, GelId second) {
  GelBody& one = gels_[index_of(first)];
  GelBody& other = gels_[index_of(second)];
  if (!one.surface().bounds().meets(other.surface().bounds())) return false;
  if (one.role() != Role::free && other.role() != Role::free) return false;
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
      poke_with_vertex(*gel, facets_, *owner, vertex);
    }
  }
  cross_strings(one, other);
  end_meeting({.gel = first,
               .other = second,
               .friction = std::min(one.definition().friction, other.definition().friction),
               .bounce = std::max(one.definition().bounce, other.definition().bounce)});
  return close;
}

void TouchSearch::poke_with_vertex(GelBody& gel, std::span<const FacetIndex> facets, GelBody& owner,
                                   VertexIndex vertex) {
  if (facets.empty()) return;
  const Surface& surface = gel.surface();
  const Surface& tips = owner.surface();
  const Spot spot{{vertex}};
  const Vec3 velocity = tips.velocities()[vertex];
  double fastest = 0;
  for (const FacetIndex facet : facets) {
    const Vec3 relative = surface.velocities()[surface.corners(facet)[0]] - velocity;
    fastest = std::max(fastest, dot(relative, relative));
  }
  const auto leads = [&](Vec3 direction) {
    return tips.leads(spot, direction, lead_slack) && (tips.thin() || dot(tips.normal_at(spot), direction) > 0);
  };
  const Tip tip{tips.positions()[vertex], tips.radius(), touch_margin + std::sqrt(fastest) * look_ahead,
                &gel == &owner ? surface.fold_depth() : surface.spacing() / 3, leads};
  // Where a gel has been driven through itself, its two sides must be free to pass back.
  const auto is_crushed = [&](VertexIndex at) {
    return gel.lattice().is_crushed(surface.flesh().hull.vertices[at].cell);
  };
  for (const Poke& poke : poker_.pokes(tip, surface, facets)) {
    if (&gel == &owner && !surface.thin() && (is_crushed(vertex) || is_crushed(poke.spot.vertices[0]))) continue;
    Touch touch = begin_touch(gel, poke);
    add_terms(touch, owner, spot, -1);
    end_touch(touch, poke.spot.in(surface.velocities()) - velocity, nullptr);
  }
}

/// In 3D, two strings can cross with no vertex near.
void TouchSearch::cross_strings(GelBody& first, GelBody& second) {
  const Surface& one = first.surface();
  const Surface& other = second.surface();
  if (bodies_->flat || one.flesh().grid.rank() > 1 || other.flesh().grid.rank() > 1) return;
  const double radii = one.radius() + other.radius();
  for (const auto& [from, to] : other.flesh().hull.edges) {
    const Vec3 start = other.positions()[from];
    const Vec3 step = other.positions()[to] - start;
    one.find(Aabb::between(start, start + step).grown(other.radius()), other.velocities()[from], facets_);
    for (const FacetIndex facet : facets_) {
      const VertexIndex a = one.corners(facet)[0];
      const VertexIndex b = one.corners(facet)[1];
      if (&one == &other && (a <= from || one.are_kin(to, facet))) continue;
      const auto shares = passing(one.positions()[a], one.positions()[b] - one.positions()[a], start, step);
      if (!shares || std::ranges::min(*shares) <= 0 || std::ranges::max(*shares) >= 1) continue;
      const Spot near = Spot::between(a, b, (*shares)[0]);
      const Spot far = Spot::between(from, to, (*shares)[1]);
      const Vec3 offset = near.in(one.positions()) - far.in(other.positions());
      Touch touch = begin_touch(first, {near, normalized(offset, Vec3{0, 1, 0}), length(offset) - radii});
      add_terms(touch, second, far, -1);
      end_touch(touch, near.in(one.velocities()) - far.in(other.velocities()), nullptr);
    }
  }
}

std::optional<Poke> TouchSearch::way_out_for(BodyId id, GelBody& gel) const {
  const bool is_new = gel.is_new || roles_[index_of(id)] != Role::free;
  if (!is_new && !gel.swallowed.contains(id)) return {};
  std::optional<Poke> way = way_out_of(gel.surface(), bodies_->courses[(*bodies_)[id].slot].position);
  if (way) {
    gel.swallowed.insert(id);
    way->gap -= touch_margin;  // or it would only ever approach the surface
  } else {
    gel.swallowed.erase(id);
  }
  return way;
}

void TouchSearch::touch_body(GelBody& gel, const Poke& poke, const Course& course, Vec3 surface_velocity,
                             const Visitor* visitor) {
  Touch touch = begin_touch(gel, poke);
  // On the body's own surface, so that a ball rolls at its true radius.
  touch.arm = touch.position - touch.normal * (touch.gap + gel.surface().radius()) - course.position;
  const Vec3 velocity = course.velocity + cross(course.radians_per_second(), touch.arm) + surface_velocity;
  touch.carried = visitor != nullptr ? surface_velocity : velocity;
  end_touch(touch, poke.spot.in(gel.surface().velocities()) - velocity, visitor);
}

void TouchSearch::touch_pieces(GelBody& gel, BodyId id, double stir, const Visitor* visitor) {
  const Body& body = (*bodies_)[id];
  const Course& course = bodies_->courses[body.slot];
  const Pose pose = bodies_->pose(body.slot);
  const bool may_become_bed = gel.is_new && visitor == nullptr && !gel.definition().pins.empty();
  for (std::size_t index = 0; index < body.solid.pieces.size(); ++index) {
    const PlacedPiece placed{body.solid.pieces[index], pose, course.velocity, stir};
    if (std::holds_alternative<Wall>(placed.piece) && (gel.outside >> index & 1) != 0) continue;
    for (const Poke& poke : piece_poker_.pokes(placed, gel.surface(), bodies_->flat)) {
      if ((may_become_bed || gel.beds.contains(id)) && is_buried(poke, gel, placed)) {
        gel.beds.insert(id);
        continue;
      }
      Vec3 velocity = body.tread_velocity(pose, poke.normal);
      if (!body.next_pieces.empty())
        velocity += poke.normal * body.swell(index, pose.to_local(poke.spot.in(gel.surface().positions())));
      touch_body(gel, poke, course, velocity, visitor);
    }
  }
}

void TouchSearch::meet_body(GelId id, BodyId other) {
  GelBody& gel = gels_[index_of(id)];
  const Body& body = (*bodies_)[other];
  const Course& course = bodies_->courses[body.slot];
  if (body.solid.pieces.empty() || body.chases(gel.definition().owner) || gel.chases(body.owner)) return;
  double stir = body.plain_ball ? 0 : length(course.radians_per_second()) * body.reach;
  if (!body.next_pieces.empty()) stir += Softness::fastest_push;
  const double range = body.reach + (length(course.velocity) + stir) * look_ahead;
  const bool is_wall = std::holds_alternative<Wall>(body.solid.pieces.front());
  if (!is_wall && !gel.surface().bounds().grown(range).contains(course.position)) return;

  const bool free = body.role == Role::free;
  const Visitor visitor{.id = other,
                        .inverse_mass = free ? bodies_->inverse_mass(body.slot) : 0,
                        .inverse_inertia = free ? bodies_->inverse_inertia(body.slot) : 0,
                        .speeds = {course.velocity, course.radians_per_second()}};
  // A hollow polygon's centre is no part of it.
  if (const auto way = free && body.solid.pieces.size() == 1 ? way_out_for(other, gel) : std::nullopt) {
    touch_body(gel, *way, course, {}, &visitor);
  } else {
    touch_pieces(gel, other, stir, free ? &visitor : nullptr);
  }

  const bool met = end_meeting({.gel = id,
                                .other = other,
                                .friction = std::min<double>(gel.definition().friction, body.friction),
                                .bounce = std::max<double>(gel.definition().bounce, body.bounce)});
  if (!met || !free) return;
  std::optional<std::uint32_t>& place = visitor_of_[index_of(other)];
  if (!place) {
    place = touches_->visitors.size();
    touches_->visitors.push_back(visitor);
  }
  touches_->meetings.back().visitor = place;
}

Touch TouchSearch::begin_touch(GelBody& gel, const Poke& poke) {
  Touch touch{.first_term = static_cast<std::uint32_t>(touches_->terms.size()),
              .position = poke.spot.in(gel.surface().positions()),
              .normal = poke.normal,
              .gap = poke.gap};
  add_terms(touch, gel, poke.spot, 1);
  return touch;
}

void TouchSearch::add_terms(Touch& touch, GelBody& gel, const Spot& spot, double sign) {
  std::vector<Touch::Term>& terms = touches_->terms;
  for (int i = 0; i < spot.count; ++i) {
    const Blend& blend = gel.surface().blends()[spot.vertices[i]];
    for (int j = 0; j < blend.count; ++j) {
      const auto same = [&](const Touch::Term& term) {
        return term.point == blend.points[j] && term.lattice == &gel.lattice();
      };
      auto term = std::find_if(terms.begin() + touch.first_term, terms.end(), same);
      if (term == terms.end()) term = terms.insert(term, {&gel.lattice(), blend.points[j]});
      term->weight += static_cast<float>(sign * spot.weights[i] * blend.weights[j]);
    }
  }
  touch.term_count = static_cast<std::uint32_t>(terms.size()) - touch.first_term;
}

void TouchSearch::end_touch(Touch touch, Vec3 velocity, const Visitor* visitor) {
  double give = 0;
  double mobility = 0;  // the share of the weights that is not pinned
  for (Touch::Term& term : std::span(touches_->terms).subspan(touch.first_term)) {
    term.give = term.weight * term.lattice->inverse_mass(term.point);
    give += term.give * term.weight;
    if (term.give != 0) mobility += std::abs(term.weight);
  }
  touch.closing = -dot(velocity, touch.normal);
  // Next to a pin, it would take a wild kick to the one free point to move the place at all.
  const bool can_yield = visitor != nullptr || mobility > 0.1;
  if (!can_yield || touch.gap >= touch_margin + std::max(touch.closing, 0.0) * look_ahead) {
    touches_->terms.resize(touch.first_term);
    return;
  }

  double normal_give = give;
  double sliding_give = give;
  if (visitor != nullptr) {
    const Vec3 aside = cross(touch.arm, touch.normal);
    normal_give += visitor->inverse_mass + visitor->inverse_inertia * dot(aside, aside);
    sliding_give += visitor->inverse_mass + visitor->inverse_inertia * dot(touch.arm, touch.arm);
  }
  touch.normal_mass = 1 / normal_give;
  touch.sliding_mass = 1 / sliding_give;
  touches_->touches.push_back(touch);
}

bool TouchSearch::end_meeting(Meeting meeting) {
  const std::vector<Meeting>& before = touches_->meetings;
  meeting.first_touch = before.empty() ? 0 : before.back().first_touch + before.back().touch_count;
  meeting.touch_count = static_cast<std::uint32_t>(touches_->touches.size()) - meeting.first_touch;
  if (meeting.touch_count > 0) touches_->meetings.push_back(meeting);
  return meeting.touch_count > 0;
}

}  // namespace wobble::physics
