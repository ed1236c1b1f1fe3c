#include "sim/dynamics/constraint_graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/parallel.hpp"
#include "sim/dynamics/joints.hpp"

namespace wobble::physics {
namespace {

/// The bodies that a constraint's colour is taken from: a body that is not dynamic may be in a colour many times.
std::array<std::size_t, 2> coloured_bodies(const Contact& contact) {
  return {index_of(contact.colliders[contact.grounded ? 1 : 0].body), index_of(contact.colliders[1].body)};
}

void take_colour(RigidState& state, Contact& contact) {
  ColourMasks& masks = state.colour_masks[contact.grounded];
  const auto [a, b] = coloured_bodies(contact);
  for (std::uint32_t word = 0;; ++word) {
    if (word == masks.size()) masks.emplace_back();
    std::vector<std::uint32_t>& used = masks[word];
    used.resize(state.bodies.list.size());
    const int bit = std::countr_one(used[a] | used[b]);
    if (bit == 32) continue;
    used[a] |= 1U << bit;
    used[b] |= 1U << bit;
    contact.colour = 32 * word + bit;
    return;
  }
}

void release_colour(RigidState& state, const Contact& contact) {
  for (const std::size_t body : coloured_bodies(contact))
    state.colour_masks[contact.grounded][contact.colour / 32][body] &= ~(1U << contact.colour % 32);
}

template <class Visit>
void visit_lanes(RigidState& state, const Contact& contact, const Visit& visit) {
  if (contact.kind == ContactKind::separated) visit_separated(state, visit);
  if (is_constraint(contact.kind)) visit_constraints(state, contact, visit);
}

void add_lane(RigidState& state, ContactId id) {
  Contact& contact = state.contacts[id];
  if (is_constraint(contact.kind)) {
    std::vector<Colour>& colours = state[contact.set].colours[contact.grounded];
    if (contact.colour >= colours.size()) colours.resize(contact.colour + 1);
  }
  visit_lanes(state, contact, [&](auto& list) {
    contact.lane = list.add();
    const auto [batch, lane] = list[contact.lane];
    batch.header.first[lane] = RowOffset::of(state.bodies[contact.colliders[0].body].slot);
    batch.header.second[lane] = RowOffset::of(state.bodies[contact.colliders[1].body].slot);
    batch.header.contact[lane] = id;
    batch.header.tolerance[lane] = BatchHeader::stale;
    ++state.disorder;
  });
}

void remove_lane(RigidState& state, const Contact& contact) {
  const std::uint32_t lane = contact.lane;
  visit_lanes(state, contact, [&](auto& list) {
    if (const ContactId moved = list.remove(lane); moved != ContactId::none) state.contacts[moved].lane = lane;
  });
}

void move_constraint(RigidState& state, ContactId id, SetId set) {
  const Contact before = state.contacts[id];
  state.contacts[id].set = set;
  add_lane(state, id);
  const Contact& after = state.contacts[id];
  const float scale = static_cast<float>(state[before.set].substeps) / static_cast<float>(state[set].substeps);
  visit_constraints(state, before, [&]<class List>(List& from) {
    const auto to = std::get<List>(state[set].colours[after.grounded][after.colour])[after.lane];
    List::copy(from.batch_of(before.lane), before.lane % batch_width, to);
    for (Lanes<>& impulse : to.batch.impulses) impulse[to.index] *= scale;
  });
  remove_lane(state, before);
}

/// `new_slots` has each body's new slot by its old one.
template <class Batch>
void sort_lanes(LaneList<Batch>& list, std::span<const Slot> new_slots, Pool<ContactId, Contact>& contacts) {
  std::vector<std::uint64_t> keys(list.size);
  for (std::uint32_t i = 0; i < list.size; ++i) {
    const auto [batch, lane] = list[i];
    for (RowOffset* end : {&batch.header.first[lane], &batch.header.second[lane]})
      *end = RowOffset::of(new_slots[end->slot()]);
    keys[i] = std::uint64_t{batch.header.second[lane].words} << 32 | i;
  }
  std::ranges::sort(keys);
  LaneList<Batch> sorted{std::vector<Batch>(list.batches.size()), list.size};
  for (std::uint32_t i = 0; i < list.size; ++i) {
    const auto [batch, lane] = list[static_cast<std::uint32_t>(keys[i])];
    LaneList<Batch>::copy(batch, lane, sorted[i]);
    contacts[batch.header.contact[lane]].lane = i;
  }
  list = std::move(sorted);
}

}  // namespace

ContactSolution solution_of(const RigidState& state, const Contact& contact) {
  if (!is_constraint(contact.kind)) return {};
  return visit_constraints(state, contact, [&](const auto& list) {
    return list.batch_of(contact.lane).solution(contact.lane % batch_width);
  });
}

void mark_stale(RigidState& state, const Contact& contact) {
  visit_lanes(state, contact, [&](auto& list) {
    const auto [batch, lane] = list[contact.lane];
    batch.header.tolerance[lane] = BatchHeader::stale;
  });
}

void set_kind(RigidState& state, ContactId id, ContactKind kind) {
  Contact& contact = state.contacts[id];
  remove_lane(state, contact);
  if (is_constraint(contact.kind) && !is_constraint(kind)) release_colour(state, contact);
  if (!is_constraint(contact.kind) && is_constraint(kind)) take_colour(state, contact);
  contact.kind = kind;
  contact.set = is_constraint(kind) ? state.bodies[contact.colliders[1].body].set : SetId::none;
  add_lane(state, id);
}

void move_to_set(RigidState& state, BodyId id, SetId set) {
  Bodies& bodies = state.bodies;
  Body& body = bodies[id];
  if (body.set == set) return;
  if (!body.joints.empty()) {
    drop_schedule(state, body.set);
    drop_schedule(state, set);
  }
  if (body.set != SetId::none) {
    if (const Slot* moved = swap_remove(state[body.set].slots, body.index_in_set))
      bodies[bodies.motions[*moved].id].index_in_set = body.index_in_set;
  }
  body.set = set;
  if (set != SetId::none) {
    body.index_in_set = static_cast<std::uint32_t>(state[set].slots.size());
    state[set].slots.push_back(body.slot);
  }
  if (!body.is_active()) {
    bodies.travels[body.slot] = {};
    if (!bodies.flat) bodies.turn_travels[body.slot] = {};
    bodies.poses[body.slot].sweep = 0;
  }

  for (const auto [contact_id, other] : body.edges) {
    const Contact& contact = state.contacts[contact_id];
    if (is_constraint(contact.kind)) {
      if (contact.colliders[1].body == id) move_constraint(state, contact_id, set);
    } else if (const bool idle = !body.is_active() && !bodies[other].is_active();
               idle != (contact.kind == ContactKind::idle)) {
      set_kind(state, contact_id, idle ? ContactKind::idle : ContactKind::separated);
    }
  }
}

void set_substeps(SolverSet& set, int substeps) {
  if (substeps == set.substeps) return;
  const float scale = static_cast<float>(std::exchange(set.substeps, substeps)) / static_cast<float>(substeps);
  const auto rescale = [&](auto& list) {
    for (auto& batch : list.batches) {
      for (float& impulse : batch.impulses | std::views::join) impulse *= scale;
    }
  };
  for (Colour& colour : set.colours | std::views::join) for_each_list(colour, rescale);
}

void sort_by_colliders(const RigidState& state, std::vector<ContactId>& ids) {
  std::vector<std::pair<ColliderPair, ContactId>> keyed(ids.size());
  std::ranges::transform(ids, keyed.begin(), [&](ContactId id) { return std::pair(state.contacts[id].colliders, id); });
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, ids.begin(), [](const auto& entry) { return entry.second; });
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

void sort_if_disordered(RigidState& state) {
  Bodies& bodies = state.bodies;
  // Fewer fit in the first cache in any order.
  if (bodies.list.size() < 1000) return;
  state.cost_of_disorder += state.disorder;
  if (state.cost_of_disorder < state.contacts.size() + bodies.list.size()) return;
  state.disorder = 0;
  state.cost_of_disorder = 0;

  std::vector<Slot> order{0};
  for (const Proxy& proxy : state.broad_phase.in_spatial_order()) {
    if (proxy.kind == Proxy::Kind::collider && proxy.index == 0) order.push_back(bodies.list[proxy.owner].slot);
  }
  for (const Body& body : bodies.list) {
    if (body.proxies.empty()) order.push_back(body.slot);
  }
  bodies.reorder(order);
  std::vector<Slot> new_slots(order.size());
  for (Slot slot = 0; slot < order.size(); ++slot) new_slots[order[slot]] = slot;

  std::vector<Colour*> colours;
  for (SolverSet& set : state.sets) {
    if (!set.joints.colours.empty()) drop_schedule(state, set.id);
    for (Slot& slot : set.slots) slot = new_slots[slot];
    std::ranges::sort(set.slots);
    for (std::uint32_t i = 0; i < set.slots.size(); ++i) bodies[bodies.motions[set.slots[i]].id].index_in_set = i;
    for (std::vector<Colour>& some : set.colours) {
      for (Colour& colour : some) colours.push_back(&colour);
    }
  }
  const auto sort = [&](auto& list) { sort_lanes(list, new_slots, state.contacts); };
  parallel_for(colours.size() + 1,
               [&](std::size_t i) { i == 0 ? visit_separated(state, sort) : for_each_list(*colours[i - 1], sort); });
}

}  // namespace wobble::physics
