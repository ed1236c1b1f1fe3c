// Keeps each body in its solver set, and each contact in its lane.
//
// A constraint keeps the colour that greedy graph colouring gave it when it began. Only the order of the colours
// matters to the result, and a colour follows from the two bodies alone. So islands share batches without affecting one
// another, and lanes and slots can be put in any order.
#pragma once

#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// Calls `visit` with each list of a colour.
template <class AnyColour, class Visit>
void for_each_list(AnyColour& colour, const Visit& visit) {
  std::apply([&](auto&... lists) { (visit(lists), ...); }, colour);
}

/// Calls `visit` with the list of the pairs that are apart.
template <class State, class Visit>
decltype(auto) visit_separated(State& state, const Visit& visit) {
  return state.bodies.flat ? visit(std::get<0>(state.separated)) : visit(std::get<1>(state.separated));
}

/// Calls `visit` with the list that holds a constraint.
template <class State, class Visit>
decltype(auto) visit_constraints(State& state, const Contact& contact, const Visit& visit) {
  WOBBLE_ASSERT(is_constraint(contact.kind));
  auto& colour = state.sets[index_of(contact.set)].colours[contact.grounded][contact.colour];
  switch (contact.kind) {
    case ContactKind::balls_2d:
      return visit(std::get<0>(colour));
    case ContactKind::balls_3d:
      return visit(std::get<1>(colour));
    case ContactKind::general_2d:
      return visit(std::get<2>(colour));
    default:
      return visit(std::get<3>(colour));
  }
}

/// All zeros unless it is a constraint.
ContactSolution solution_of(const RigidState& state, const Contact& contact);

/// Has the narrow phase look at it in the next scan.
void mark_stale(RigidState& state, const Contact& contact);

/// Gives a contact a stale lane of this kind in place of the one it had. A constraint joins its second body's set.
void set_kind(RigidState& state, ContactId id, ContactKind kind);

/// Moves a body and its constraints. Its other contacts are idle while neither body is active.
void move_to_set(RigidState& state, BodyId id, SetId set);

/// Scales its impulses to match.
void set_substeps(SolverSet& set, int substeps);

/// Also removes repeats. Lanes and ids are in no fixed order, so whatever depends on an order goes by the colliders.
void sort_by_colliders(const RigidState& state, std::vector<ContactId>& ids);

/// Sorts slots and lanes by place once their disorder has cost about as much as that does, so that each thread stays in
/// its own memory.
void sort_if_disordered(RigidState& state);

}  // namespace wobble::physics
