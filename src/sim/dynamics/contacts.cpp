#include "sim/dynamics/contacts.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "base/time.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/constraints/kernels.hpp"
#include "sim/dynamics/islands.hpp"
#include "sim/dynamics/seams.hpp"
#include "sim/event.hpp"

namespace wobble::physics {
namespace {

/// A constraint begins when a point will be within the margin by the end of the tick, and ends at twice that.
ContactKind kind_for(const RigidState& state, const Contact& contact, const ContactJacobian& jacobian) {
  const double left = tick_seconds - jacobian.time;
  double closest = Aabb::endless;
  for (int i = 0; i < jacobian.manifold.count; ++i) {
    const double closing = jacobian.closing_speeds[i] + jacobian.closing_acceleration * left;
    closest = std::min(closest, jacobian.manifold.points[i].separation - closing * left);
  }
  if (closest > jacobian.margin() * (is_constraint(contact.kind) ? 2 : 1) || is_internal(state, jacobian))
    return ContactKind::separated;
  if (suits_ball_kernel(jacobian)) return state.bodies.flat ? ContactKind::balls_2d : ContactKind::balls_3d;
  return state.bodies.flat ? ContactKind::general_2d : ContactKind::general_3d;
}

/// The last impulses, shared out over the points that there are now. In 3D each goes to the nearest.
ContactSolution warm_start_for(ContactSolution last, const ContactJacobian& jacobian) {
  const double total = std::accumulate(last.normal_impulses.begin(), last.normal_impulses.end(), 0.0);
  // The impulse that stopped an absurd speed is no guess for the next tick: its error alone would breach a wall.
  constexpr double wildest = 1e6;
  if (total * (jacobian.bodies[0]->inverse_mass + jacobian.bodies[1]->inverse_mass) > wildest) return {};
  const std::span<const Manifold::Point> points = jacobian.manifold.active_points();
  if (!jacobian.flat) {
    const auto impulses = std::exchange(last.normal_impulses, {});
    for (int i = 0; i < last.count; ++i) {
      if (impulses[i] == 0) continue;
      const auto distance = [&](const Manifold::Point& point) {
        const Vec3 across = cross(jacobian.arm(1, point.position) - last.arms[i].xyz(), jacobian.manifold.normal);
        return dot(across, across);
      };
      last.normal_impulses[std::ranges::min_element(points, {}, distance) - points.begin()] += impulses[i];
    }
  } else if (last.count != jacobian.manifold.count) {
    last.normal_impulses = {total / jacobian.manifold.count, points.size() == 2 ? total / 2 : 0};
  }
  return last;
}

/// The lever arms of an old manifold lag behind the motion, which feeds whatever rocks. So a small island has new ones
/// on every tick that it moves. In a large one they would take most of the time, and friction takes more than they
/// give.
double manifold_tolerance(const RigidState& state, const ContactJacobian& jacobian) {
  const double thinnest = std::min(jacobian.bodies[jacobian.grounded() ? 1 : 0]->shape.inner_radius,
                                   jacobian.bodies[1]->shape.inner_radius);
  const double size = state.islands[jacobian.bodies[1]->island].constraints / 512.0;
  return std::clamp(thinnest / 6, 2 * jacobian.margin(), 6 * jacobian.margin()) * std::min(size * size * size, 1.0);
}

void prepare_lane(RigidState& state, const Contact& contact, const ContactJacobian& jacobian,
                  const ContactSolution& last) {
  if (contact.kind == ContactKind::separated) {
    return visit_separated(state, [&](auto& list) {
      const auto [batch, lane] = list[contact.lane];
      batch.prepare(lane, jacobian, state.bodies);
    });
  }
  visit_constraints(state, contact, [&](auto& list) {
    const auto [batch, lane] = list[contact.lane];
    batch.prepare(lane, {state.bodies, jacobian, contact.overlap, manifold_tolerance(state, jacobian),
                         warm_start_for(last, jacobian)});
  });
}

double penetration_of(const ContactJacobian& jacobian) {
  double deepest = 0;
  for (const Manifold::Point& point : jacobian.manifold.active_points()) deepest = std::max(deepest, -point.separation);
  return deepest;
}

/// What the scan leaves to one thread, because it changes the constraint graph or other bodies.
struct Findings {
  std::vector<ContactId> changing;
  std::vector<ContactId> striking;
  std::vector<Impact> impacts;
};

/// Writes to nothing but the contact's own lane, so it may run for many at once.
void examine(RigidState& state, ContactId id, double slowest, Findings& findings) {
  const Contact& contact = state.contacts[id];
  const ContactJacobian jacobian(state.bodies, contact.colliders, 0);
  const Approach approach(jacobian, slowest);
  const bool threatens = approach.threatens && can_strike(state, contact, jacobian);
  if (threatens && impact_allowance(state, jacobian) > 0) return findings.striking.push_back(id);

  const ContactKind kind = kind_for(state, contact, jacobian);
  if (threatens && is_constraint(kind) && approach.delay <= tick_seconds)
    findings.impacts.push_back(expected_impact(jacobian, approach));
  if (kind != contact.kind || contact.overlap > 0) return findings.changing.push_back(id);
  prepare_lane(state, contact, jacobian, solution_of(state, contact));
}

/// A manifold is four pointers deep in scattered memory. Taking each depth for all contacts at once overlaps the
/// misses.
void prefetch_for_narrow_phase(const RigidState& state, std::span<const ContactId> ids) {
  const auto prefetch = []<class T>(const T* object, std::size_t bytes = sizeof(T)) {
    for (std::size_t at = 0; at < bytes + 32; at += 64) __builtin_prefetch(reinterpret_cast<const char*>(object) + at);
    // GCC takes a function that only prefetches for one without effect, and drops its calls.
    std::atomic_signal_fence(std::memory_order_seq_cst);
  };
  const auto for_each_end = [&](const auto& visit) {
    for (const ContactId id : ids) {
      for (const ColliderId end : state.contacts[id].colliders) visit(state.bodies[end.body], end.index);
    }
  };
  for_each_end([&](const Body& body, std::size_t) { prefetch(&body, 256); });
  for_each_end([&](const Body& body, std::size_t index) {
    prefetch(&state.bodies.motions[body.slot]);
    prefetch(&body.shape.colliders[index]);
  });
  for_each_end([&](const Body& body, std::size_t index) {
    if (const auto* polygon = std::get_if<ConvexPolygon>(&body.shape.colliders[index]))
      prefetch(polygon->sides.data(), 160);
  });
}

Findings scan(RigidState& state, Team& team) {
  const double slowest = slowest_hit(state.gravity);
  // A margin of a tenth keeps the kernels' floats from missing what the doubles would find.
  const auto least_travel = static_cast<float>(0.9 * slowest * tick_seconds);
  Findings all;
  std::mutex mutex;
  const auto scan_list = [&](auto& list) {
    team.for_each(list.batches.size(), 32, [&](std::size_t begin, std::size_t end) {
      thread_local std::vector<ContactId> flagged;
      flagged.clear();
      scan_batches(std::span(list.batches).subspan(begin, end - begin), state.bodies, least_travel, flagged);
      if (flagged.empty()) return;
      prefetch_for_narrow_phase(state, flagged);
      Findings found;
      for (const ContactId id : flagged) examine(state, id, slowest, found);
      if (found.changing.empty() && found.striking.empty() && found.impacts.empty()) return;
      const std::scoped_lock lock(mutex);
      std::ranges::copy(found.changing, std::back_inserter(all.changing));
      std::ranges::copy(found.striking, std::back_inserter(all.striking));
      std::ranges::copy(found.impacts, std::back_inserter(all.impacts));
    });
  };
  visit_separated(state, scan_list);
  for (SolverSet& set : state.awake_sets()) {
    for (std::vector<Colour>& colours : set.colours) {
      for (Colour& colour : colours) for_each_list(colour, scan_list);
    }
  }
  return all;
}

/// Prepares a contact for the rest of the tick, as whatever kind it now has to be.
void update(RigidState& state, ContactId id) {
  Contact& contact = state.contacts[id];
  const auto [first, second] = contact.colliders;
  const double time = std::max(state.bodies[first.body].impact_time, state.bodies[second.body].impact_time);
  ContactJacobian jacobian(state.bodies, contact.colliders, time);
  const double penetration = penetration_of(jacobian);

  // A speculative constraint is a tangent plane. Taken from here, it would stop a near miss.
  const double slowest = slowest_hit(state.gravity);
  const bool is_near_miss =
      Approach(jacobian, slowest).threatens && can_strike(state, contact, jacobian) &&
      impact_allowance(state, jacobian) > std::max(jacobian.bodies[0]->impacts, jacobian.bodies[1]->impacts);
  if (is_near_miss)
    jacobian = {state.bodies, contact.colliders, time_of_impact(state, jacobian, slowest).value_or(tick_seconds)};

  const ContactKind kind = kind_for(state, contact, jacobian);
  const ContactSolution last = solution_of(state, contact);
  if (is_constraint(kind) && !is_constraint(contact.kind)) {
    link(state, contact.bodies());
    const bool is_displaced =
        state.ticks < std::max(jacobian.bodies[0]->displaced_until, jacobian.bodies[1]->displaced_until);
    if (is_displaced && penetration > jacobian.margin() / 5) {
      contact.overlap = static_cast<float>(penetration);
      state.overlapping.push_back(id);
    }
  } else if (is_constraint(contact.kind) && !is_constraint(kind)) {
    unlink(state, contact.bodies());
  }
  contact.overlap = is_constraint(kind) ? std::min(contact.overlap, static_cast<float>(penetration)) : 0;
  if (kind != contact.kind) set_kind(state, id, kind);
  prepare_lane(state, contact, jacobian, last);
}

}  // namespace

void update_contacts(RigidState& state, Team& team, std::vector<Impact>& impacts) {
  auto [changing, striking, expected] = scan(state, team);
  impacts = std::move(expected);
  const std::vector<BodyId> struck = striking.empty() ? std::vector<BodyId>() : play_impacts(state, striking, impacts);
  changing.insert(changing.end(), striking.begin(), striking.end());
  sort_by_colliders(state, changing);
  for (const ContactId id : changing) update(state, id);
  for (const BodyId id : struck) {
    state.bodies[id].impacts = 0;
    state.bodies[id].impact_time = 0;
  }
}

void prepare_constraints(RigidState& state, BodyId id) {
  for (const ContactEdge& edge : state.bodies[id].edges) {
    if (is_constraint(state.contacts[edge.contact].kind)) update(state, edge.contact);
  }
}

void drop_constraints(RigidState& state, BodyId id) {
  state.bodies[id].displaced_until = state.ticks + 1;
  for (const ContactEdge& edge : state.bodies[id].edges) {
    Contact& contact = state.contacts[edge.contact];
    if (!is_constraint(contact.kind)) continue;
    unlink(state, contact.bodies());
    set_kind(state, edge.contact, ContactKind::separated);
    contact.overlap = 0;
  }
}

}  // namespace wobble::physics
