// The invariants of RigidState, checked in full.
#include <algorithm>

#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/joints.hpp"
#include "sim/dynamics/rigid_world.hpp"

namespace wobble::physics {
namespace {

void validate_body(const RigidState& state, BodyId id) {
  const Body& body = state.bodies[id];
  WOBBLE_VERIFY(state.bodies.motions[body.slot].id == id && body.impacts == 0);
  WOBBLE_VERIFY(body.set == SetId::none || state.sets[index_of(body.set)].slots[body.index_in_set] == body.slot);
  WOBBLE_VERIFY(body.type != BodyType::disabled ||
                (body.edges.empty() && body.proxies.empty() && body.set == SetId::none));
  WOBBLE_VERIFY(body.is_dynamic() == (body.island != IslandId::none));
  if (body.is_dynamic()) {
    const Island& island = state.islands[body.island];
    WOBBLE_VERIFY(island.bodies[body.index_in_island] == id && island.set == body.set);
    WOBBLE_VERIFY(body.set != SetId::asleep || state.bodies.motions[body.slot].twist == Twist{});
  }
  for (std::uint32_t i = 0; i < body.edges.size(); ++i) {
    const Contact& contact = state.contacts[body.edges[i].contact];
    const std::size_t end = contact.colliders[0].body == id ? 0 : 1;
    WOBBLE_VERIFY(contact.colliders[end].body == id && contact.edges[end] == i);
    WOBBLE_VERIFY(contact.colliders[1 - end].body == body.edges[i].other);
  }
}

void validate_contact(const RigidState& state, ContactId id) {
  const Contact& contact = state.contacts[id];
  const Body& first = state.bodies[contact.colliders[0].body];
  const Body& second = state.bodies[contact.colliders[1].body];
  WOBBLE_VERIFY(second.is_dynamic() && contact.grounded != first.is_dynamic());
  const auto has_lane = [&](const auto& list) {
    const BatchHeader& header = list.batch_of(contact.lane).header;
    const std::size_t lane = contact.lane % batch_width;
    return contact.lane < list.size && header.contact[lane] == id && header.first[lane].slot() == first.slot &&
           header.second[lane].slot() == second.slot;
  };
  if (is_constraint(contact.kind)) {
    WOBBLE_VERIFY(visit_constraints(state, contact, has_lane) && contact.set == second.set);
    WOBBLE_VERIFY(contact.grounded || first.island == second.island);
  } else {
    WOBBLE_VERIFY((contact.kind == ContactKind::separated) == (first.is_active() || second.is_active()));
    WOBBLE_VERIFY(contact.overlap == 0 && (contact.kind == ContactKind::idle || visit_separated(state, has_lane)));
  }
}

/// Returns its number of constraints.
std::size_t validate_colour(const Colour& colour, bool grounded) {
  std::vector<Slot> slots;
  std::size_t constraints = 0;
  for_each_list(colour, [&](const auto& list) {
    constraints += list.size;
    for (std::size_t i = 0; i < list.size; ++i) {
      slots.push_back(list.batch_of(i).header.second[i % batch_width].slot());
      if (!grounded) slots.push_back(list.batch_of(i).header.first[i % batch_width].slot());
    }
  });
  std::ranges::sort(slots);
  WOBBLE_VERIFY(std::ranges::adjacent_find(slots) == slots.end());
  return constraints;
}

}  // namespace

void RigidWorld::validate() const {
  for (BodyId id{}; index_of(id) < state_.bodies.list.size(); id = id + 1) validate_body(state_, id);
  for (std::uint32_t i = 1; i < state_.contacts.items.size(); ++i) {
    if (state_.contacts.items[i].colliders != ColliderPair{}) validate_contact(state_, ContactId{i});
  }
  std::size_t in_colours = 0;
  for (const SolverSet& set : state_.sets) {
    for (const bool grounded : {false, true}) {
      for (const Colour& colour : set.colours[grounded]) in_colours += validate_colour(colour, grounded);
    }
  }
  for (const Joint& joint : state_.joints) {
    const auto [first, second] = dynamic_last(state_.bodies, joint);
    WOBBLE_VERIFY(joint.linked == (joint.connected && state_.bodies[second].is_dynamic()));
    WOBBLE_VERIFY(!joint.linked || !state_.bodies[first].is_dynamic() ||
                  state_.bodies[first].island == state_.bodies[second].island);
    in_colours += joint.linked ? 1 : 0;
  }
  std::size_t in_islands = 0;
  for (const Island& island : state_.islands.items) in_islands += island.constraints;
  WOBBLE_VERIFY(in_islands == in_colours);
}

}  // namespace wobble::physics
