#include "sim/dynamics/rigid_world.hpp"

#include <algorithm>
#include <mutex>

#include "base/time.hpp"
#include "sim/diverged.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/contacts.hpp"
#include "sim/dynamics/depenetration.hpp"
#include "sim/dynamics/integration.hpp"
#include "sim/dynamics/islands.hpp"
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

void check_speeds(const Bodies& bodies) {
  for (const Body& body : bodies.list) {
    const Vec3 velocity = bodies.motions[body.slot].twist.velocity;
    if (body.is_dynamic() && !(dot(velocity, velocity) < square(fastest_speed)))
      throw Diverged::too_fast(body.filter.object);
  }
}

}  // namespace

void RigidWorld::set_gravity(Vec3 gravity) {
  if (gravity == std::exchange(state_.gravity, gravity)) return;
  for (BodyId id{}; index_of(id) < state_.bodies.list.size(); id = id + 1) {
    if (!state_.bodies[id].is_dynamic()) continue;
    state_.bodies.set_acceleration(state_.bodies[id].slot, gravity);
    wake(id);
  }
}

/// Makes a body active, so that the scans see it move.
void RigidWorld::stir(BodyId id) {
  Body& body = state_.bodies[id];
  if (body.type == BodyType::disabled) return;
  if (body.set != SetId::moving_kinematic) wake(id);
  if (body.is_dynamic()) return;
  body.has_moved = true;
  move_to_set(state_, id, SetId::moving_kinematic);
}

/// For a change that the rows do not show.
void RigidWorld::disturb(BodyId id) {
  if (state_.bodies[id].type == BodyType::disabled) return;
  stir(id);
  state_.disturbed.push_back(id);
}

void RigidWorld::wake(BodyId id) { physics::wake(state_, id); }

void RigidWorld::set_type(BodyId id, BodyType type) {
  const Body& body = state_.bodies[id];
  if (body.type == type) return;
  WOBBLE_ASSERT(!body.shape.colliders.empty());
  remove_pairs(state_, id);
  if (body.is_dynamic()) leave_island(state_, id);
  move_to_set(state_, id, SetId::none);
  state_.bodies.set_type(id, type);
  state_.bodies.set_acceleration(body.slot, body.is_dynamic() ? state_.gravity : Vec3{});
  if (body.is_dynamic()) create_island(state_, id);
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
  bodies.set_shape(id, std::move(now));
  body.next_colliders = std::move(later);
  bodies.pose_ranges[body.slot] = {};
  if (body.is_dynamic()) state_.islands[body.island].needs_survey = true;
  disturb(id);
}

void RigidWorld::place(BodyId id, const BodyState& state) {
  Bodies& bodies = state_.bodies;
  const Body& body = bodies[id];
  const MotionState before = bodies.motions[body.slot];
  const bool turns_in_space =
      !bodies.flat && !body.is_ball &&
      (state.spin != Vec3{} || before.twist.spin != Vec3{} || state.orientation != bodies.orientations[body.slot]);
  bodies.set_state(id, state);
  const MotionState& after = bodies.motions[body.slot];
  const bool is_same = after.position == before.position && after.angle == before.angle && after.twist == before.twist;
  if (body.type == BodyType::disabled || (is_same && !turns_in_space)) return;

  // The world moves a dynamic body, and the owner a kinematic one.
  const double lag = body.is_dynamic() ? 0 : tick_seconds;
  const double turn = (after.angle - before.angle).radians() - (bodies.flat ? before.twist.spin.z * lag : 0);
  const double jump = length(after.position - before.position - before.twist.velocity * lag) +
                      (body.is_ball ? 0 : std::abs(turn) * after.radius);
  if (jump > least_jump) drop_constraints(state_, id);
  if (turns_in_space) bodies.pose_ranges[body.slot] = {};
  if (jump > least_jump || !bodies.pose_ranges[body.slot].holds(bodies.poses[body.slot])) {
    disturb(id);
  } else {
    stir(id);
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

void RigidWorld::nudge(BodyId id, Vec3 offset, const Twist& change) {
  const Body& body = state_.bodies[id];
  WOBBLE_ASSERT(body.is_dynamic());
  MotionState& motion = state_.bodies.motions[body.slot];
  motion.position += offset;
  const Vec3 spin = motion.twist.spin + (body.fixed_spin ? Vec3{} : change.spin);
  state_.bodies.change_twist(body, {motion.twist.velocity + change.velocity, spin});
  disturb(id);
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

std::size_t RigidWorld::useful_threads() const {
  std::size_t work = 0;
  for (std::size_t set = 0; set < index_of(SetId::asleep); ++set) work += state_.sets[set].slots.size();
  return work / 512;
}

void RigidWorld::begin_tick() {
  if (!state_.overlapping.empty()) project_overlaps(state_);
  std::vector<BodyId> leaving;
  std::mutex mutex;
  Team::run(useful_threads() / 4, [&](Team& team) {
    for (const SolverSet& set : state_.sets) {
      if (&set == &state_[SetId::asleep]) continue;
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

std::vector<Impact> RigidWorld::step() {
  if (!state_.disturbed.empty()) update_pairs(state_, {});
  std::vector<Impact> impacts;
  bool sound = true;
  Team::run(useful_threads(), [&](Team& team) {
    update_contacts(state_, team, impacts);
    for (std::size_t set = 0; set < index_of(SetId::asleep); ++set) {
      if (!state_.sets[set].slots.empty())
        sound &= solve(state_.sets[set], substeps_of(static_cast<SetId>(set)), state_.bodies, team);
    }
  });
  if (!sound) check_speeds(state_.bodies);

  if (state_.ticks++ % ticks_between_reviews == 0) {
    review_islands(state_);
    release_spare_room(state_);
    sort_if_disordered(state_);
  }
  if constexpr (validating) validate();
  return impacts;
}

}  // namespace wobble::physics
