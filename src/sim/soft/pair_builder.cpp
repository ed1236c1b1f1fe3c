#include "sim/soft/pair_builder.hpp"

#include <algorithm>

namespace wobble::physics {
namespace {

template <class T>
std::vector<T>& empty_scratch() {
  thread_local std::vector<T> items;
  items.clear();
  return items;
}

std::uint64_t feature_of(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }
std::uint32_t name_of(const BarycentricPoint& location) { return location.vertices[0] * 4 + location.count; }

}  // namespace

PairBuilder::PairBuilder(const GelBody& gel, const GelBody& other, double friction)
    : gels_{&gel, &other},
      friction_(friction),
      points_(empty_scratch<GelContactPoint>()),
      terms_(empty_scratch<GelContactPoint::Term>()) {}

void PairBuilder::add(std::uint32_t side, const MeshContact& contact, const BarycentricPoint& location,
                      bool has_friction) {
  const double sign = side == 0 ? 1 : -1;
  add_terms(side, contact.location, sign);
  add_terms(1 - side, location, -sign);
  end_point({.feature = feature_of(2 * name_of(location) + side, name_of(contact.location)),
             .position = contact.location.in(gels_[side]->surface().positions()),
             .normal = contact.normal * sign,
             .separation = contact.separation,
             .friction = has_friction ? friction_ : 0},
            nullptr, contact_margin);
}

void PairBuilder::add(const MeshContact& contact, std::uint32_t collider, const Body& body, const Pose& pose,
                      const Twist& twist, Vec3 surface_velocity) {
  const Surface& surface = gels_[0]->surface();
  const Vec3 position = contact.location.in(surface.positions());
  // On the body's own surface, so that a ball rolls at its true radius. A smoothed normal must not spin it.
  const Vec3 arm = body.is_ball && !surface.thin()
                       ? contact.normal * body.shape.bounding_radius
                       : position - contact.normal * (contact.separation + surface.radius()) - pose.origin;
  const Vec3 velocity = twist.at(arm);
  const DynamicEnd end{body, pose, velocity};
  add_terms(0, contact.location, 1);
  end_point({.feature = feature_of(collider, name_of(contact.location)),
             .position = position,
             .normal = contact.normal,
             .separation = contact.separation,
             .friction = friction_,
             .arm = arm,
             .fixed_velocity = -(body.is_dynamic() ? surface_velocity : surface_velocity + velocity)},
            body.is_dynamic() ? &end : nullptr, surface.margin());
}

/// It is a contact between one point and the opposite side, of which the largest gives the soundest normal.
void PairBuilder::add_strain_limit(std::span<const PointIndex> simplex, double travel) {
  constexpr double least_volume = 0.1;
  const Lattice& lattice = gels_[0]->lattice();
  const double spacing = gels_[0]->surface().spacing();
  const auto edge = [&](std::size_t to) {
    return to < simplex.size() ? (lattice.position(simplex[to]) - lattice.position(simplex[0])) / spacing
                               : Vec3{0, 0, 1};
  };
  const std::array edges{edge(1), edge(2), edge(3)};
  std::array gradients{Vec3{}, cross(edges[1], edges[2]), cross(edges[2], edges[0]), cross(edges[0], edges[1])};
  for (std::size_t i = 1; i < simplex.size(); ++i) gradients[0] -= gradients[i];
  const Vec3 steepest =
      std::ranges::max(std::span(gradients).first(simplex.size()), {}, [](Vec3 v) { return dot(v, v); });
  const double slope = length(steepest);
  if (slope < 1e-6) return;

  const Vec3 normal = steepest / slope;
  for (std::size_t i = 0; i < simplex.size(); ++i)
    terms_.push_back({simplex[i], 0, static_cast<float>(dot(gradients[i], normal) / slope)});
  const double separation = (dot(edges[0], gradients[1]) - least_volume) / slope * spacing;
  end_point({.feature = feature_of(simplex[0], simplex[1] + 7 * simplex[2] + 49 * simplex.back()),
             .normal = normal,
             .separation = separation},
            nullptr, std::max(travel, spacing / 8));
}

void PairBuilder::add_terms(std::uint32_t side, const BarycentricPoint& location, double sign) {
  if (gels_[0] == gels_[1]) side = 0;
  for (int i = 0; i < location.count; ++i) {
    const Blend& blend = gels_[side]->surface().blends()[location.vertices[i]];
    for (int j = 0; j < blend.count; ++j) {
      const auto same = [&](const GelContactPoint::Term& term) {
        return term.point == blend.points[j] && term.side == side;
      };
      auto term = std::find_if(terms_.begin() + static_cast<std::ptrdiff_t>(first_term_), terms_.end(), same);
      if (term == terms_.end()) term = terms_.insert(term, {blend.points[j], side});
      term->weight += static_cast<float>(sign * location.weights[i] * blend.weights[j]);
    }
  }
}

void PairBuilder::end_point(GelContactPoint point, const DynamicEnd* body, double margin) {
  Vec3 velocity = point.fixed_velocity - (body != nullptr ? body->velocity : Vec3{});
  double inverse_mass = 0;
  double free_weight = 0;
  std::size_t kept = first_term_;
  for (GelContactPoint::Term term : std::span(terms_).subspan(first_term_)) {
    const Lattice& lattice = gels_[term.side]->lattice();
    const Vec3 own = lattice.velocity(term.point) * term.weight;
    velocity += own;
    term.mobility = term.weight * lattice.inverse_mass(term.point);
    if (term.mobility == 0) {
      point.fixed_velocity += own;
      continue;
    }
    inverse_mass += term.mobility * term.weight;
    free_weight += std::abs(term.weight);
    terms_[kept++] = term;
  }
  point.closing = -dot(velocity, point.normal);
  // Next to a pin, it would take a wild impulse on the one free point to move the place at all.
  const bool can_yield = body != nullptr || free_weight > 0.1;
  const bool matters = can_yield && point.separation < margin + std::max(point.closing, 0.0) * look_ahead;
  terms_.resize(matters ? kept : first_term_);
  if (!matters) return;

  point.normal_mass = point.tangent_mass = 1 / inverse_mass;
  if (body != nullptr) {
    const auto& [rigid, pose, at_contact] = *body;
    const Vec3 moment = cross(point.arm, point.normal);
    point.normal_mass = 1 / (inverse_mass + (rigid.inverse_mass + dot(moment, rigid.spin_from(pose, moment))));
    point.tangent_mass =
        1 / (inverse_mass + (rigid.inverse_mass + rigid.inverse_tangent_inertia(pose, point.arm, point.normal)));
  }
  point.first_term = static_cast<std::uint32_t>(first_term_);
  point.term_count = static_cast<std::uint32_t>(kept - std::exchange(first_term_, kept));
  points_.push_back(point);
}

void PairBuilder::finish(GelContactPair& pair) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>>& old = empty_scratch<std::pair<std::uint64_t, std::uint32_t>>();
  for (std::uint32_t i = 0; i < pair.points.size(); ++i) {
    if (pair.points[i].normal_impulse > 0) old.emplace_back(pair.points[i].feature, i);
  }
  std::ranges::sort(old);
  for (GelContactPoint& point : points_) {
    auto match = std::ranges::lower_bound(old, std::pair(point.feature, 0U));
    // Two corners may press on one facet.
    while (match != old.end() && match->first == point.feature && pair.points[match->second].normal_impulse == 0)
      ++match;
    if (match == old.end() || match->first != point.feature) continue;
    GelContactPoint& before = pair.points[match->second];
    point.normal_impulse = std::exchange(before.normal_impulse, 0);
    point.tangent_impulse = before.tangent_impulse - point.normal * dot(before.tangent_impulse, point.normal);
  }
  if (points_.empty()) pair.rolling_impulse = {};
  pair.points = points_;
  pair.terms = terms_;
}

}  // namespace wobble::physics
