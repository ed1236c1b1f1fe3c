#include "sim/dynamics/pairs.hpp"

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "base/time.hpp"
#include "sim/diverged.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/islands.hpp"

namespace wobble::physics {
namespace {

/// Looking far ahead spares searches and costs contacts. A few times a body's own size is a good balance.
constexpr double most_ticks_ahead = 20;
constexpr double sizes_ahead = 3;

double slack_for(double radius) { return std::min(radius / 10, 2.0); }

/// How far a body may move from its pose at `time`.
struct Room {
  Room(const Bodies& bodies, const Body& of, double time, bool fat) : body(of), pose(bodies.pose(of, time)) {
    const auto [velocity, spin] = bodies.twist(body, time);
    const double radius = body.shape.bounding_radius;
    const double step = length(velocity) * tick_seconds;
    const bool rests = !body.is_dynamic() && step == 0 && spin == Vec3{} && body.next_colliders.empty();
    ticks = !fat ? 1 : step > 0 ? std::clamp(sizes_ahead * radius / step, 2.0, most_ticks_ahead) : most_ticks_ahead;
    const double seconds = ticks * tick_seconds - time;
    const double slack = fat && !rests ? slack_for(radius) + step / 8 : 0;
    travel = Aabb::between({}, velocity * seconds)
                 .include((velocity + bodies.motions[body.slot].acceleration * seconds) * seconds)
                 .grown(slack);
    turn = body.is_ball ? 0 : radius * length(spin) * seconds + slack / 2;
    if (!bodies.flat) arcs = Aabb::between({}, spin * (radius * seconds)).grown(slack * 0.28);
  }

  Aabb around(std::size_t collider) const {
    Aabb box = aabb_of(body.shape.colliders[collider], pose);
    if (!body.next_colliders.empty()) box.include(mix(box, aabb_of(body.next_colliders[collider], pose), ticks));
    if (turn > body.shape.bounding_radius)
      box = Aabb{pose.origin, pose.origin}.grown(body.shape.bounding_radius).include(box);
    const double swing = turn > body.shape.bounding_radius ? 0 : turn;
    return Aabb{box.min + travel.min, box.max + travel.max}.grown(swing + body.contact_margin);
  }

  void set_ranges(Bodies& bodies) const {
    constexpr double widest = 3 * PoseRow::longest_sweep;
    const auto range = [&](const PoseRow& from, Aabb way) {
      for (int axis = 0; axis < 3; ++axis) {
        way.min[axis] = std::max(way.min[axis], -widest);
        way.max[axis] = std::min(way.max[axis], widest);
      }
      return PoseRange{from.moved(way.min), from.moved(way.max)};
    };
    const bool fits_any_turn = turn > body.shape.bounding_radius;
    Aabb way = travel;
    if (bodies.flat) {
      way.max.z = fits_any_turn ? widest : turn;
      way.min.z = -way.max.z;
    } else {
      bodies.turn_ranges[body.slot] = range(bodies.turn_poses[body.slot], fits_any_turn ? Aabb::everywhere() : arcs);
    }
    bodies.pose_ranges[body.slot] = range(bodies.poses[body.slot], way);
  }

  const Body& body;
  Pose pose;
  double ticks;
  Aabb travel;
  /// The length of the arc at its bounding radius. Past one radius, it has room for any turn.
  double turn;
  /// In 3D: turns that are no longer than that.
  Aabb arcs;
};

bool has_room(const RigidState& state, const Body& body, double time) {
  const Room needed(state.bodies, body, time, false);
  for (std::size_t i = 0; i < body.proxies.size(); ++i) {
    if (!state.broad_phase.aabb(body.proxies[i]).holds(needed.around(i))) return false;
  }
  return !body.proxies.empty();
}

void refit(RigidState& state, BodyId id) {
  Body& body = state.bodies[id];
  const Room room(state.bodies, body, 0, true);
  for (std::uint32_t i = 0; i < body.shape.colliders.size(); ++i) {
    if (i < body.proxies.size()) {
      state.broad_phase.move(body.proxies[i], room.around(i));
    } else {
      body.proxies.push_back(
          state.broad_phase.insert(room.around(i), {Proxy::Kind::collider, static_cast<std::uint32_t>(id), i}));
    }
  }
  room.set_ranges(state.bodies);
}

void create_contact(RigidState& state, const ColliderPair& colliders) {
  const ContactId id =
      state.contacts.add({.colliders = colliders, .grounded = !state.bodies[colliders[0].body].is_dynamic()});
  for (std::size_t end = 0; end < 2; ++end) {
    std::vector<ContactEdge>& edges = state.bodies[colliders[end].body].edges;
    state.contacts[id].edges[end] = static_cast<std::uint32_t>(edges.size());
    edges.push_back({id, colliders[1 - end].body});
  }
  if (state.bodies[colliders[0].body].is_active() || state.bodies[colliders[1].body].is_active())
    set_kind(state, id, ContactKind::separated);
}

void destroy_contact(RigidState& state, ContactId id) {
  const Contact& contact = state.contacts[id];
  if (is_constraint(contact.kind)) unlink(state, contact.bodies());
  set_kind(state, id, ContactKind::idle);
  for (std::size_t end = 0; end < 2; ++end) {
    const BodyId body = contact.colliders[end].body;
    if (const ContactEdge* moved = swap_remove(state.bodies[body].edges, contact.edges[end])) {
      Contact& other = state.contacts[moved->contact];
      other.edges[other.colliders[0].body == body ? 0 : 1] = contact.edges[end];
    }
  }
  state.contacts.remove(id);
}

/// How the contacts of some bodies must change. A pair of which both were searched is listed twice.
struct PairChanges {
  std::vector<ColliderPair> begun;
  std::vector<ContactId> ended;
};

/// Compares a body's contacts with what the broad phase finds, and notes the sensors that it is near.
void search(const RigidState& state, BodyId id, std::vector<SensorId>& sensors, PairChanges& changes) {
  thread_local std::vector<Proxy> near;
  thread_local std::vector<ColliderPair> found;
  thread_local std::vector<std::uint8_t> known;
  const Body& body = state.bodies[id];
  found.clear();
  sensors.clear();
  for (std::uint32_t i = 0; i < body.proxies.size(); ++i) {
    state.broad_phase.overlap(state.broad_phase.aabb(body.proxies[i]), near);
    for (const Proxy& proxy : near) {
      if (proxy.kind == Proxy::Kind::sensor && body.is_dynamic()) sensors.push_back(SensorId{proxy.owner});
      if (proxy.kind != Proxy::Kind::collider || BodyId{proxy.owner} == id) continue;
      const ColliderId other{BodyId{proxy.owner}, proxy.index};
      const Body& neighbour = state.bodies[other.body];
      if (!(body.is_dynamic() || neighbour.is_dynamic()) || !body.filter.collides_with(neighbour.filter)) continue;
      const bool is_first = !body.is_dynamic() || (neighbour.is_dynamic() && id < other.body);
      found.push_back(is_first ? ColliderPair{ColliderId{id, i}, other} : ColliderPair{other, ColliderId{id, i}});
    }
  }
  std::ranges::sort(sensors);
  sensors.erase(std::ranges::unique(sensors).begin(), sensors.end());

  std::ranges::sort(found);
  known.assign(found.size(), 0);
  for (const ContactEdge& edge : body.edges) {
    const ColliderPair& pair = state.contacts[edge.contact].colliders;
    const auto place = std::ranges::lower_bound(found, pair);
    if (place != found.end() && *place == pair) {
      known[place - found.begin()] = 1;
    } else {
      changes.ended.push_back(edge.contact);
    }
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (known[i] == 0) changes.begun.push_back(found[i]);
  }
}

std::size_t room_for_contacts(const RigidState& state) {
  const std::size_t most = 300'000 + 40 * state.broad_phase.size();
  return most - std::min(most, state.contacts.size());
}

[[noreturn]] void refuse_as_crowded(const Bodies& bodies, std::span<const BodyId> searched) {
  const auto urgency = [&](BodyId id) {
    return std::pair(bodies[id].is_dynamic(), length(bodies.motion(id).twist.velocity));
  };
  throw Diverged(bodies[*std::ranges::max_element(searched, {}, urgency)].filter.object,
                 "too many bodies could touch it and one another within a tick; lower their speeds, or start them "
                 "farther apart");
}

template <class T>
void sort_unique(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

/// `moved` is sorted, so contacts come and go in an order that follows from the ids alone.
void search_all(RigidState& state, std::span<const BodyId> moved) {
  constexpr std::size_t chunk = 64;
  std::vector<PairChanges> by_chunk((moved.size() + chunk - 1) / chunk);
  std::atomic<std::size_t> begun = 0;
  const std::size_t room = 2 * room_for_contacts(state);
  parallel_chunks(moved.size(), chunk, [&](std::size_t begin, std::size_t end) {
    PairChanges& changes = by_chunk[begin / chunk];
    for (std::size_t i = begin; i < end && begun + changes.begun.size() <= room; ++i)
      search(state, moved[i], state.bodies[moved[i]].sensors, changes);
    begun += changes.begun.size();
  });
  if (begun > room) refuse_as_crowded(state.bodies, moved);

  PairChanges all;
  for (PairChanges& changes : by_chunk) {
    for (const ContactId id : changes.ended) {
      if (state.contacts[id].colliders != ColliderPair{}) destroy_contact(state, id);
    }
    all.begun.insert(all.begun.end(), changes.begun.begin(), changes.begun.end());
    changes = {};
  }
  sort_unique(all.begun);
  for (const ColliderPair& pair : all.begun) create_contact(state, pair);
}

}  // namespace

void update_pairs(RigidState& state, std::vector<BodyId> leaving) {
  Bodies& bodies = state.bodies;
  // The rows cannot follow a body that is this fast.
  for (const BodyId id : leaving) {
    if (bodies.poses[bodies[id].slot].sweep >= PoseRow::fixed(PoseRow::longest_sweep)) state.disturbed.push_back(id);
  }
  sort_unique(state.disturbed);
  std::erase_if(leaving, [&](BodyId id) { return std::ranges::binary_search(state.disturbed, id); });
  for (const BodyId id : state.disturbed) {
    const Body& body = bodies[id];
    for (const ContactEdge& edge : body.edges) mark_stale(state, state.contacts[edge.contact]);
    if (body.type != BodyType::disabled && !has_room(state, body, 0)) leaving.push_back(id);
  }
  state.disturbed.clear();
  if (leaving.empty()) return;

  std::ranges::sort(leaving);
  for (const BodyId id : leaving) refit(state, id);
  state.broad_phase.rebuild_if_worn();
  search_all(state, leaving);
}

void extend_pairs(RigidState& state, BodyId id) {
  Body& body = state.bodies[id];
  if (has_room(state, body, body.impact_time)) return;
  const Room room(state.bodies, body, body.impact_time, true);
  for (std::size_t i = 0; i < body.proxies.size(); ++i)
    state.broad_phase.move(body.proxies[i], state.broad_phase.aabb(body.proxies[i]).exact().include(room.around(i)));
  state.bodies.pose_ranges[body.slot] = {};

  PairChanges changes;
  search(state, id, body.sensors, changes);
  if (changes.begun.size() > room_for_contacts(state)) refuse_as_crowded(state.bodies, {&id, 1});
  for (const ColliderPair& pair : changes.begun) create_contact(state, pair);
}

void remove_pairs(RigidState& state, BodyId id) {
  Body& body = state.bodies[id];
  while (!body.edges.empty()) destroy_contact(state, body.edges.back().contact);
  for (const ProxyId proxy : body.proxies) state.broad_phase.remove(proxy);
  body.displaced_until = state.ticks + 1;
  body.proxies.clear();
  body.sensors.clear();
}

void release_spare_room(RigidState& state) {
  Bodies& bodies = state.bodies;
  for (const SolverSet& set : state.awake_sets()) {
    for (const Slot slot : set.slots) {
      const auto& [least, most] = bodies.pose_ranges[slot];
      const double width = std::max(most.x - least.x, most.y - least.y) / PoseRow::per_pixel;
      const double sweep = bodies.poses[slot].sweep / PoseRow::per_pixel;
      const double needed = 2 * slack_for(bodies.motions[slot].radius) + most_ticks_ahead * sweep;
      if (width > 2 * needed + 1) bodies.pose_ranges[slot] = {};
    }
  }
}

}  // namespace wobble::physics
