#include "sim/dynamics/rigid_world.hpp"

#include <algorithm>
#include <mutex>

#include "base/time.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/contacts.hpp"
#include "sim/dynamics/depenetration.hpp"
#include "sim/dynamics/integration.hpp"
#include "sim/dynamics/islands.hpp"
#include "sim/dynamics/joints.hpp"
#include "sim/dynamics/pairs.hpp"
#include "sim/dynamics/solver.hpp"

namespace wobble::physics {
namespace {

/// A change of place or size by more than this, in px, that no velocity announced.
constexpr double least_jump = 0.25;

bool differ_in_size(std::span<const Collider> some, std::span<const Collider> others) {
  return !std::ranges::equal(some, others, [](const Collider& one, const Collider& other) {
    const Aabb a = aabb_of(one, {});
    const Aabb b = aabb_of(other, {});
    return length(a.min - b.min) + length(a.max - b.max) <= least_jump;
  });
}

constexpr std::size_t bodies_for_a_thread = 512;

SetId hosted_set(std::size_t host) { return static_cast<SetId>(index_of(SetId::first_hosted) + host); }

}  // namespace

RigidWorld::RigidWorld(int dimensions) : state_{.bodies = {.flat = dimensions == 2}} {
  for (std::size_t i = 0; i < index_of(SetId::first_hosted); ++i)
    state_.sets.push_back({static_cast<SetId>(i), i <= index_of(SetId::finest) ? 1 << i : 1});
}

void RigidWorld::set_gravity(Vec3 gravity) {
  if (gravity == std::exchange(state_.gravity, gravity)) return;
  for (BodyId id{}; index_of(id) < state_.bodies.list.size(); id = id + 1) {
    if (!state_.bodies[id].is_dynamic()) continue;
    state_.bodies.set_acceleration(state_.bodies[id].slot, gravity);
    wake(id);
  }
}

/// Makes a body active, so that the scans see it move.
void RigidWorld::activate(BodyId id) {
  Body& body = state_.bodies[id];
  if (body.type == BodyType::disabled) return;
  if (body.set != SetId::moving_kinematic) wake(id);
  if (body.is_dynamic()) return;
  body.has_moved = true;
  move_to_set(state_, id, SetId::moving_kinematic);
}

void RigidWorld::disturb(BodyId id) {
  if (state_.bodies[id].type == BodyType::disabled) return;
  activate(id);
  state_.disturbed.push_back(id);
}

void RigidWorld::wake(BodyId id) { physics::wake(state_, id); }

void RigidWorld::set_type(BodyId id, BodyType type) {
  const Body& body = state_.bodies[id];
  if (body.type == type) return;
  remove_pairs(state_, id);
  unlink_joints(state_, id);
  if (body.is_dynamic()) leave_island(state_, id);
  move_to_set(state_, id, SetId::none);
  state_.bodies.set_type(id, type);
  state_.bodies.set_acceleration(body.slot, body.is_dynamic() ? state_.gravity : Vec3{});
  if (body.is_dynamic()) create_island(state_, id);
  link_joints(state_, id);
  disturb(id);
}

void RigidWorld::reshape(BodyId id, const Shape& shape, const std::optional<Shape>& next) {
  Bodies& bodies = state_.bodies;
  Body& body = bodies[id];
  Compound now = compound_of(shape, bodies.dimensions(), body.given.ballast);
  std::vector<Collider> later =
      next ? compound_of(*next, bodies.dimensions(), body.given.ballast).colliders : now.colliders;
  if (later == now.colliders || later.size() != now.colliders.size()) later.clear();
  if (now.colliders == body.shape.colliders && later == body.next_colliders) return;

  if (now.colliders.size() != body.shape.colliders.size()) {
    remove_pairs(state_, id);
  } else if (differ_in_size(now.colliders, body.next_colliders.empty() ? body.shape.colliders : body.next_colliders)) {
    drop_constraints(state_, id);
  }
  stretch_anchors(state_, id, now);
  bodies.set_shape(id, std::move(now));
  body.next_colliders = std::move(later);
  bodies.pose_ranges[body.slot] = {};
  if (body.is_dynamic()) state_.islands[body.island].needs_split = true;
  disturb(id);
}

void RigidWorld::place(BodyId id, const BodyState& state) {
  Bodies& bodies = state_.bodies;
  const Body& body = bodies[id];
  const MotionState before = bodies.motions[body.slot];
  const TurnState turn_before = bodies.flat ? TurnState{} : bodies.turns[body.slot];
  bodies.set_state(id, state);
  const MotionState& after = bodies.motions[body.slot];
  const Vec3 arc = bodies.flat ? Vec3{0, 0, (after.angle - before.angle).radians() * after.radius}
                               : bodies.turns[body.slot].arc - turn_before.arc;
  const bool is_same = after.position == before.position && arc == Vec3{} && after.twist == before.twist;
  if (body.type == BodyType::disabled || is_same) return;

  // The world moves a dynamic body, and the owner a kinematic one.
  const double lag = body.is_dynamic() ? 0 : tick_seconds;
  const double jump = length(after.position - before.position - before.twist.velocity * lag) +
                      (body.is_ball ? 0 : length(arc - before.twist.spin * (lag * after.radius)));
  if (jump > least_jump) drop_constraints(state_, id);
  if (jump > least_jump || !bodies.is_in_range(body.slot)) {
    disturb(id);
  } else {
    activate(id);
  }
}

void RigidWorld::set_filter(BodyId id, const CollisionFilter& filter) {
  if (filter == std::exchange(state_.bodies[id].filter, filter)) return;
  remove_pairs(state_, id);
  disturb(id);
}

void RigidWorld::set_surface_motion(BodyId id, const SurfaceMotion& motion) {
  if (motion != std::exchange(state_.bodies[id].surface, motion)) disturb(id);
}

void RigidWorld::nudge(BodyId id, const Twist& change) {
  const Body& body = state_.bodies[id];
  WOBBLE_ASSERT(body.is_dynamic());
  const MotionState& motion = state_.bodies.motions[body.slot];
  const Vec3 spin = motion.twist.spin + (body.fixed_spin ? Vec3{} : change.spin);
  state_.bodies.change_twist(body, {motion.twist.velocity + change.velocity, spin});
  disturb(id);
}

void RigidWorld::refit_shapeless(BodyId id, double mass, Compound shape, const BodyState& state) {
  Body& body = state_.bodies[id];
  WOBBLE_ASSERT(shape.colliders.empty() && body.proxies.empty());
  body.given.mass = mass;
  state_.bodies.set_shape(id, std::move(shape));
  body.is_dynamic() ? state_.bodies.set_state(id, state) : place(id, state);
}

JointId RigidWorld::add_joint() {
  if (state_.bodies.flat) state_.bodies.headings.resize(state_.bodies.motions.size());
  state_.joints.emplace_back();
  return static_cast<JointId>(state_.joints.size() - 1);
}

void RigidWorld::connect(JointId id, const JointDefinition& definition,
                         std::array<std::optional<double>, 2> sprung_masses) {
  connect_joint(state_, id, definition, sprung_masses);
}
void RigidWorld::adjust(JointId id, const JointSettings& settings) { adjust_joint(state_, id, settings); }
void RigidWorld::disconnect(JointId id, bool broke) { disconnect_joint(state_, id, broke); }

void RigidWorld::break_joints() {
  std::vector<JointId> broken;
  for (SolverSet& set : state_.sets)
    std::ranges::copy(std::exchange(set.broken_joints, {}), std::back_inserter(broken));
  std::ranges::sort(broken);
  for (const JointId id : broken) disconnect(id, true);
}

BroadPhase& RigidWorld::broad_phase() {
  if (!state_.disturbed.empty()) update_pairs(state_, {});
  state_.broad_phase.rebuild_if_worn();
  return state_.broad_phase;
}

void RigidWorld::set_sensor(SensorId id, const std::optional<Aabb>& area) {
  if (index_of(id) >= state_.sensors.size()) state_.sensors.resize(index_of(id) + 1);
  ProxyId& proxy = state_.sensors[index_of(id)];
  BroadPhase& tree = state_.broad_phase;
  if (!area) {
    if (proxy != ProxyId::none) tree.remove(std::exchange(proxy, ProxyId::none));
    return;
  }
  if (proxy == ProxyId::none) {
    proxy = tree.insert(*area, {Proxy::Kind::sensor, static_cast<std::uint32_t>(id)});
  } else if (!tree.aabb(proxy).holds(*area)) {
    constexpr double room = 16;
    tree.move(proxy, area->grown(room));
  } else {
    return;
  }
  for (const Proxy& near : tree.overlap(tree.aabb(proxy).exact(), Proxy::Kind::collider)) {
    if (!state_.bodies.list[near.owner].is_dynamic()) continue;
    std::vector<SensorId>& sensors = state_.bodies.list[near.owner].sensors;
    const auto place = std::ranges::lower_bound(sensors, id);
    if (place == sensors.end() || *place != id) sensors.insert(place, id);
  }
}

void RigidWorld::wake_near(const Aabb& area, FunctionRef<bool(const Body&)> concerns) {
  if (state_[SetId::asleep].slots.empty()) return;
  for (const Proxy& near : state_.broad_phase.overlap(area, Proxy::Kind::collider)) {
    const Body& body = state_.bodies.list[near.owner];
    if (body.set == SetId::asleep && concerns(body)) wake(BodyId{near.owner});
  }
}

std::size_t RigidWorld::useful_threads() {
  std::size_t work = 0;
  for (const SolverSet& set : state_.awake_sets()) work += set.slots.size();
  return work / bodies_for_a_thread;
}

void RigidWorld::begin_tick() {
  if (!state_.overlapping.empty()) project_overlaps(state_);
  std::vector<BodyId> leaving;
  std::mutex mutex;
  Team::run(useful_threads() / 4, [&](Team& team) {
    for (const SolverSet& set : state_.sets) {
      if (set.id == SetId::asleep) continue;
      team.for_each(set.slots.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::vector<BodyId> found;
        predict_travels(std::span(set.slots).subspan(begin, end - begin), state_.bodies, found);
        if (found.empty()) return;
        const std::scoped_lock lock(mutex);
        leaving.insert(leaving.end(), found.begin(), found.end());
      });
    }
  });
  if (!leaving.empty() || !state_.disturbed.empty()) update_pairs(state_, std::move(leaving));
}

std::vector<Slot> RigidWorld::awake_slots() {
  std::vector<Slot> slots;
  for (const SolverSet& set : state_.awake_sets()) slots.insert(slots.end(), set.slots.begin(), set.slots.end());
  return slots;
}

bool RigidWorld::set_acceleration(Slot slot, Vec3 acceleration, Vec3 spin_change) {
  Bodies& bodies = state_.bodies;
  MotionState& motion = bodies.motions[slot];
  if (acceleration == motion.acceleration && spin_change == Vec3{}) return true;
  const double surprise =
      length(acceleration - motion.acceleration) * tick_seconds + length(spin_change) * motion.radius;
  bodies.set_acceleration(slot, acceleration);
  if (spin_change != Vec3{}) {
    motion.twist.spin += spin_change;
    bodies.refresh_velocity(slot);
  }
  return surprise * tick_seconds < bodies[motion.id].contact_margin / 4;
}

void RigidWorld::set_added_mass(BodyId id, double mass) {
  Body& body = state_.bodies[id];
  body.added_mass = mass;
  state_.bodies.set_type(id, body.type);
  prepare_constraints(state_, id);
  if (!body.joints.empty()) state_[body.set].joints.is_stale = true;
}

std::vector<Impact> RigidWorld::collide() {
  if (!state_.disturbed.empty()) update_pairs(state_, {});
  std::vector<Impact> impacts;
  Team::run(useful_threads(), [&](Team& team) { update_contacts(state_, team, impacts); });
  return impacts;
}

void RigidWorld::set_hosts(std::size_t hosts, std::span<const Guest> guests) {
  while (state_.sets.size() < index_of(hosted_set(hosts)))
    state_.sets.push_back({static_cast<SetId>(state_.sets.size())});
  std::vector<IslandId> leaving;
  for (const SolverSet& set : std::span(state_.sets).subspan(index_of(SetId::first_hosted))) {
    for (const Slot slot : set.slots) {
      const Body& body = state_.bodies[state_.bodies.motions[slot].id];
      if (body.index_in_island == 0 && !std::ranges::binary_search(guests, body.island, {}, &Guest::island))
        leaving.push_back(body.island);
    }
  }
  for (const IslandId island : leaving) set_host(state_, island, SetId::none);
  for (const auto& [island, host] : guests) set_host(state_, island, hosted_set(host));
}

void RigidWorld::solve_hosted(std::size_t host, int substeps, SoftBodies& soft) {
  SolverSet& set = state_[hosted_set(host)];
  set_substeps(set, substeps);
  Team::run(set.slots.size() / bodies_for_a_thread, [&](Team& team) { physics::solve(set, state_, team, &soft); });
}

void RigidWorld::put_to_sleep(IslandId id) { physics::put_to_sleep(state_, state_.islands[id]); }

void RigidWorld::solve() {
  Team::run(useful_threads(), [&](Team& team) {
    for (SolverSet& set : std::span(state_.sets).first(index_of(SetId::asleep))) {
      if (!set.slots.empty()) physics::solve(set, state_, team, nullptr);
    }
  });
}

bool RigidWorld::end_tick() {
  if (!state_.joints.empty()) break_joints();
  const bool reviews = state_.ticks++ % ticks_between_reviews == 0;
  if (reviews) {
    review_islands(state_);
    release_spare_room(state_);
    sort_if_disordered(state_);
  }
  if constexpr (validating) validate();
  return reviews;
}

}  // namespace wobble::physics
