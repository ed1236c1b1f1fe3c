#include "sim/dynamics/depenetration.hpp"

#include <algorithm>

#include "base/time.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/constraints/softness.hpp"
#include "sim/dynamics/islands.hpp"

namespace wobble::physics {
namespace {

void translate(RigidState& state, BodyId id, Vec3 by, ContactId cause) {
  Body& body = state.bodies[id];
  body.displaced_until = state.ticks + 1;
  state.bodies.motions[body.slot].position += by;
  state.bodies.refresh_pose(body.slot);
  for (const ContactEdge& edge : body.edges) {
    Contact& contact = state.contacts[edge.contact];
    if (!is_constraint(contact.kind) || edge.contact == cause) continue;
    const ContactSolution solution = solution_of(state, contact);
    const double closing = dot(by, solution.normal) * (contact.colliders[0].body == id ? 1 : -1);
    if (contact.overlap > 0) {
      contact.overlap = static_cast<float>(std::max(contact.overlap + closing, 0.0));
    } else if (const double pressed = closing - std::max(solution.separation, 0.0);
               pressed > body.contact_margin / 25) {
      contact.overlap = static_cast<float>(pressed);
      state.overlapping.push_back(edge.contact);
    } else {
      continue;
    }
    mark_stale(state, contact);
  }
}

/// A body that is written into the seam between two tiles is pushed by each into the other. It leaves along the seam.
void leave_seam(RigidState& state, ContactId id, double step) {
  const auto [scenery, own] = state.contacts[id].colliders;
  const Body& body = state.bodies[own.body];
  const Vec3 normal = solution_of(state, state.contacts[id]).normal;
  const auto opposes = [&](const ContactEdge& edge) {
    const Contact& other = state.contacts[edge.contact];
    return other.grounded && other.overlap > 0 && scenery < other.colliders[0] &&
           dot(solution_of(state, other).normal, normal) < -0.9;
  };
  if (std::ranges::none_of(body.edges, opposes)) return;

  const Body& tile = state.bodies[scenery.body];
  const std::array poses{state.bodies.pose(tile), state.bodies.pose(body)};
  Vec3 way;
  double shortest = Aabb::endless;
  for (const Vec3 axis : {-poses[0].y, poses[0].y, -poses[0].x, poses[0].x, -poses[0].z, poses[0].z}) {
    if (std::abs(dot(axis, normal)) > 0.3 || (state.bodies.flat && axis.z != 0)) continue;
    const double depth = support({tile.shape.colliders[scenery.index], poses[0]}, axis) +
                         support({body.shape.colliders[own.index], poses[1]}, -axis);
    if (depth < shortest) std::tie(shortest, way) = std::pair(depth, axis);
  }
  const Twist twist = state.bodies.twist(body, 0);
  state.bodies.change_twist(body, {twist.velocity - way * std::min(dot(twist.velocity, way), 0.0), twist.spin});
  translate(state, own.body, way * step, id);
}

}  // namespace

void project_overlaps(RigidState& state) {
  std::erase_if(state.overlapping, [&](ContactId id) { return state.contacts[id].overlap == 0; });
  sort_by_colliders(state, state.overlapping);
  for (const ContactId id : std::vector(state.overlapping)) {
    Contact& contact = state.contacts[id];
    wake(state, contact.colliders[1].body);
    if (contact.grounded) leave_seam(state, id, fastest_push * tick_seconds);
    const float step = std::min(contact.overlap, static_cast<float>(fastest_push * tick_seconds));
    contact.overlap -= step;
    mark_stale(state, contact);

    const auto [first, second] = contact.colliders;
    const std::array weights{state.bodies[first.body].inverse_mass, state.bodies[second.body].inverse_mass};
    const Vec3 parting = solution_of(state, contact).normal * (step / (weights[0] + weights[1]));
    if (!contact.grounded) translate(state, first.body, parting * -weights[0], id);
    translate(state, second.body, parting * weights[1], id);
  }
}

}  // namespace wobble::physics
