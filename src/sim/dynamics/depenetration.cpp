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

}  // namespace

void project_overlaps(RigidState& state) {
  std::erase_if(state.overlapping, [&](ContactId id) { return state.contacts[id].overlap == 0; });
  sort_by_colliders(state, state.overlapping);
  for (const ContactId id : std::vector(state.overlapping)) {
    Contact& contact = state.contacts[id];
    const float step = std::min(contact.overlap, static_cast<float>(fastest_push * tick_seconds));
    contact.overlap -= step;
    mark_stale(state, contact);

    const auto [first, second] = contact.colliders;
    const std::array weights{state.bodies[first.body].inverse_mass, state.bodies[second.body].inverse_mass};
    const Vec3 parting = solution_of(state, contact).normal * (step / (weights[0] + weights[1]));
    wake(state, second.body);
    if (!contact.grounded) translate(state, first.body, parting * -weights[0], id);
    translate(state, second.body, parting * weights[1], id);
  }
}

}  // namespace wobble::physics
