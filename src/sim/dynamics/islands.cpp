#include "sim/dynamics/islands.hpp"

#include <algorithm>
#include <bit>

#include "base/time.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/constraints/softness.hpp"
#include "sim/dynamics/joints.hpp"

namespace wobble::physics {
namespace {

// Contacts get stiffer with the square of the substeps, so an island takes as many as keep its penetrations small, as
// far as its size lets it.
constexpr double wanted_penetration = 0.01;
/// That of a contact which bears one body like its own, under the usual gravity and with one substep.
constexpr double unit_penetration = 2 * 980 / square(contact_stiffness * ticks_per_second);

/// A swing loses speed in proportion to the length of a substep, so joints get 16 if the island can afford them.
constexpr int level_for_joints = 4;

SetId set_of(int level) { return static_cast<SetId>(std::clamp(level, 0, static_cast<int>(SetId::finest))); }
int level_of(SetId set) { return static_cast<int>(set); }

/// How many times the substeps must double.
int doublings_for(double penetration) {
  int doublings = 0;
  for (; penetration > wanted_penetration && doublings < level_of(SetId::finest); penetration /= 4) ++doublings;
  return doublings;
}

/// The highest level that it can afford: 1,024 constraint substeps a tick, and more if its masses differ widely. It
/// keeps a level that it has until that costs half as much again, so that it does not flicker between two.
int level_in_budget(const Island& island, int present_level) {
  const double budget = 1024 * std::clamp(island.heaviest / island.lightest / 64, 1.0, 64.0);
  if (island.constraints * (1 << present_level) <= budget) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(budget) / std::max(island.constraints, 1U) / 2));
  }
  return static_cast<int>(
      std::min<unsigned>(present_level, std::bit_width(static_cast<unsigned>(1.5 * budget) / island.constraints / 2)));
}

void move_island(RigidState& state, Island& island, SetId set) {
  if (is_awake(set)) island.awake_set = set;
  if (is_awake(set) && island.host != SetId::none) set = island.host;
  if (std::exchange(island.set, set) == set) return;
  for (const BodyId id : island.bodies) move_to_set(state, id, set);
}

void enlist(RigidState& state, IslandId into, BodyId id) {
  Island& island = state.islands[into];
  Body& body = state.bodies[id];
  body.island = into;
  body.index_in_island = static_cast<std::uint32_t>(island.bodies.size());
  island.bodies.push_back(id);
  island.mass += body.mass;
  island.lightest = std::min(island.lightest, body.mass);
  island.heaviest = std::max(island.heaviest, body.mass);
}

/// Into a body's island, from the one that is being split. It counts the body's constraints on the way.
void enlist_neighbours(RigidState& state, BodyId id, IslandId whole) {
  const IslandId part = state.bodies[id].island;
  Island& island = state.islands[part];
  for (const auto [contact_id, other] : state.bodies[id].edges) {
    const Contact& contact = state.contacts[contact_id];
    if (!is_constraint(contact.kind)) continue;
    if (contact.colliders[1].body == id) ++island.constraints;
    if (state.bodies[other].island == whole) enlist(state, part, other);
  }
  for (const JointId joint : state.bodies[id].joints) {
    const std::array<BodyId, 2> ends = dynamic_last(state.bodies, state[joint]);
    if (ends[1] == id) ++island.constraints;
    for (const BodyId other : ends) {
      if (state.bodies[other].island == whole) enlist(state, part, other);
    }
  }
}

/// Replaces an island by its connected components.
void split(RigidState& state, IslandId whole, std::vector<IslandId>& parts) {
  const Island before = std::move(state.islands[whole]);
  for (const BodyId seed : before.bodies) {
    if (state.bodies[seed].island != whole) continue;
    const IslandId part = state.islands.add({.set = before.set,
                                             .awake_set = before.awake_set,
                                             .host = before.host,
                                             .least_set = before.least_set,
                                             .light_reviews = before.light_reviews,
                                             .still_reviews = before.still_reviews});
    const Island& island = state.islands[part];
    enlist(state, part, seed);
    std::size_t next = 0;
    while (next < island.bodies.size()) enlist_neighbours(state, island.bodies[next++], whole);
    parts.push_back(part);
  }
  state.islands.remove(whole);
}

/// The error of a joint counts as one.
double deepest_penetration(const RigidState& state, const Body& body) {
  double deepest = 0;
  for (const ContactEdge& edge : body.edges)
    deepest = std::max(deepest, -solution_of(state, state.contacts[edge.contact]).separation);
  for (const JointId joint : body.joints) deepest = std::max(deepest, solution_of(state, state[joint]).error);
  return deepest;
}

/// A deep pile of small bodies may not save on substeps until they are pressed through one another. It looks at one
/// body in 16, chosen by the last bits of its place, on which no other island has a bearing.
void adapt_least_set(const RigidState& state, Island& island) {
  constexpr double crushed = 0.1;
  int sampled = 0;
  int too_deep = 0;
  int too_deep_if_coarser = 0;
  for (const BodyId id : island.bodies) {
    const Body& body = state.bodies[id];
    if (state.bodies.poses[body.slot].y % 16 != 0) continue;
    const double share = deepest_penetration(state, body) / std::max(body.shape.inner_radius, 0.5);
    ++sampled;
    too_deep += share > crushed ? 1 : 0;
    too_deep_if_coarser += 6 * share > crushed ? 1 : 0;
  }
  // Contacts that stiffen under load and soften without it would pump a swaying pile, so it gives them up slowly.
  constexpr int reviews_before_coarsening = 40;
  island.light_reviews = 16 * too_deep_if_coarser > sampled ? 0 : island.light_reviews + 1;
  if (island.light_reviews == 0)
    island.least_set = set_of(level_of(island.awake_set) + (16 * too_deep > sampled ? 1 : 0));
  if (island.light_reviews < reviews_before_coarsening) return;
  island.least_set = set_of(level_of(island.least_set) - 1);
  island.light_reviews = 0;
}

/// The bounds are far enough apart that a change of level does not call for the next.
void adapt_substeps(RigidState& state, Island& island) {
  int level = level_of(island.awake_set);
  const int in_budget = level_in_budget(island, level);
  if (island.bodies.size() < 64) {
    island.least_set = SetId::coarsest;
  } else if (in_budget <= level) {
    adapt_least_set(state, island);
  }
  if (in_budget <= level_of(island.least_set)) return move_island(state, island, island.least_set);

  double penetration = 0;
  bool has_joints = false;
  for (const BodyId id : island.bodies) {
    penetration = std::max(penetration, deepest_penetration(state, state.bodies[id]));
    has_joints = has_joints || !state.bodies[id].joints.empty();
  }
  if (island.constraints == 0) {
    level = 0;
  } else if (level > in_budget || 4 * penetration < wanted_penetration) {
    --level;
  } else if (penetration > 2 * wanted_penetration) {
    level = std::max(level, std::min(level + doublings_for(penetration), in_budget));
  }
  // Gels would have to take the same substeps, and they damp a swing anyway.
  if (has_joints && island.host == SetId::none) level = std::max(level, std::min(level_for_joints, in_budget));
  move_island(state, island, set_of(level));
}

double speed_of(const Bodies& bodies, BodyId id) {
  const Slot slot = bodies[id].slot;
  const auto& [velocity, spin] = bodies.motions[slot].twist;
  // What a penetration pushes has a travel and no velocity.
  return std::max(length(velocity) + length(spin) * bodies.motions[slot].radius,
                  length(bodies.travels[slot].xyz()) * ticks_per_second);
}

void review(RigidState& state, Island& island) {
  double speed = 0;
  const auto is_still = [&](BodyId id) { return (speed = std::max(speed, speed_of(state.bodies, id))) < still_speed; };
  const bool still = state.may_sleep && std::ranges::all_of(island.bodies, is_still);
  // What keeps gaining speed, however little, is not at rest. Noise never rises for so long.
  island.rising_reviews = speed > std::exchange(island.speed, speed) ? island.rising_reviews + 1 : 0;
  const bool gains = island.rising_reviews >= reviews_before_sleep - 2;
  island.still_reviews = still ? std::min(island.still_reviews + 1, reviews_before_sleep - (gains ? 1 : 0)) : 0;
  if (island.still_reviews < reviews_before_sleep || island.host != SetId::none) return adapt_substeps(state, island);
  put_to_sleep(state, island);
}

void review_kinematic_bodies(RigidState& state) {
  for (const Slot slot : std::vector(state[SetId::moving_kinematic].slots)) {
    const MotionState& motion = state.bodies.motions[slot];
    if (std::exchange(state.bodies[motion.id].has_moved, false) || motion.twist != Twist{}) {
      wake(state, motion.id);
    } else {
      move_to_set(state, motion.id, SetId::none);
    }
  }
}

}  // namespace

void create_island(RigidState& state, BodyId id) {
  const IslandId island = state.islands.add({});
  enlist(state, island, id);
  move_island(state, state.islands[island], SetId::coarsest);
}

void leave_island(RigidState& state, BodyId id) {
  Body& body = state.bodies[id];
  WOBBLE_ASSERT(body.edges.empty());
  Island& island = state.islands[body.island];
  if (const BodyId* moved = swap_remove(island.bodies, body.index_in_island))
    state.bodies[*moved].index_in_island = body.index_in_island;
  island.needs_split = true;
  if (island.bodies.empty()) state.islands.remove(body.island);
  body.island = IslandId::none;
}

void link(RigidState& state, std::array<BodyId, 2> ends) {
  IslandId kept = state.bodies[ends[1]].island;
  IslandId merged = state.bodies[ends[0]].is_dynamic() ? state.bodies[ends[0]].island : kept;
  if (state.islands[kept].bodies.size() < state.islands[merged].bodies.size()) std::swap(kept, merged);
  Island& island = state.islands[kept];
  Island& other = state.islands[merged];

  // Until a review has measured the loads, all the mass may rest on the lightest body.
  const Island sum{.least_set = std::max(island.least_set, other.least_set),
                   .constraints = island.constraints + 1 + (kept != merged ? other.constraints : 0),
                   .mass = island.mass + (kept != merged ? other.mass : 0),
                   .lightest = std::min(island.lightest, other.lightest),
                   .heaviest = std::max(island.heaviest, other.heaviest)};
  const int own = level_of(island.awake_set);
  const int wanted =
      std::max({doublings_for(unit_penetration * sum.mass / sum.lightest), own, level_of(other.awake_set)});
  const SetId set = set_of(std::min(wanted, std::max(level_in_budget(sum, own), level_of(sum.least_set))));

  island.host = other.host = island.host != SetId::none ? island.host : other.host;
  move_island(state, island, set);
  island.least_set = sum.least_set;
  island.constraints = sum.constraints;
  island.still_reviews = 0;
  if (kept == merged) return;
  move_island(state, other, set);
  for (const BodyId id : other.bodies) enlist(state, kept, id);
  island.needs_split |= other.needs_split;
  state.islands.remove(merged);
}

void unlink(RigidState& state, std::array<BodyId, 2> ends) {
  wake(state, ends[1]);
  Island& island = state.islands[state.bodies[ends[1]].island];
  --island.constraints;
  island.needs_split |= state.bodies[ends[0]].is_dynamic();
}

void give_substeps_for_joints(RigidState& state, BodyId id) {
  Island& island = state.islands[state.bodies[id].island];
  const int level = level_of(island.awake_set);
  move_island(state, island, set_of(std::max(level, std::min(level_for_joints, level_in_budget(island, level)))));
}

void wake(RigidState& state, BodyId id) {
  const Body& body = state.bodies[id];
  if (body.is_dynamic()) {
    Island& island = state.islands[body.island];
    island.still_reviews = 0;
    move_island(state, island, island.awake_set);
    return;
  }
  for (const auto [contact, other] : body.edges) {
    if (is_constraint(state.contacts[contact].kind)) wake(state, other);
  }
  for (const JointId joint : body.joints) {
    if (state[joint].linked) wake(state, dynamic_last(state.bodies, state[joint])[1]);
  }
}

void set_host(RigidState& state, IslandId id, SetId host) {
  Island& island = state.islands[id];
  if (island.set == SetId::asleep) island.still_reviews = 0;
  island.host = host;
  move_island(state, island, island.awake_set);
}

void put_to_sleep(RigidState& state, Island& island) {
  for (const BodyId id : island.bodies) state.bodies.change_twist(state.bodies[id], {});
  move_island(state, island, SetId::asleep);
}

void review_islands(RigidState& state) {
  review_kinematic_bodies(state);
  std::vector<IslandId> awake;
  for (const SolverSet& set : state.awake_sets()) {
    for (const Slot slot : set.slots) {
      const Body& body = state.bodies[state.bodies.motions[slot].id];
      if (body.index_in_island == 0) awake.push_back(body.island);
    }
  }
  std::vector<IslandId> parts;
  for (const IslandId id : awake) {
    parts.clear();
    if (state.islands[id].needs_split) {
      split(state, id, parts);
    } else {
      parts.push_back(id);
    }
    for (const IslandId part : parts) review(state, state.islands[part]);
  }
}

}  // namespace wobble::physics
