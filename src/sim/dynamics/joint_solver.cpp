#include "sim/dynamics/joint_solver.hpp"

#include <algorithm>
#include <bit>

#include "base/time.hpp"
#include "sim/dynamics/joints.hpp"

namespace wobble::physics {
namespace {

/// The joints of a hub that has more than this many share the last colour, and are solved one by one.
constexpr std::size_t overflow_colour = 32;

/// Greedy graph colouring in the order of the ids, so that a joint's colour follows from its island alone.
void make_schedule(SolverSet& set, RigidState& state) {
  drop_schedule(state, set.id);
  JointSchedule& schedule = set.joints = {.substeps = set.substeps};
  const Bodies& bodies = state.bodies;
  std::vector<JointId> ids;
  for (const Slot slot : set.slots) {
    const Body& body = bodies[bodies.motions[slot].id];
    ids.insert(ids.end(), body.joints.begin(), body.joints.end());
    if (bodies.flat && !body.joints.empty()) schedule.jointed_slots.push_back(slot);
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());

  std::vector<std::uint32_t> used(ids.empty() ? 0 : set.slots.size());
  for (const JointId id : ids) {
    Joint& joint = state[id];
    const auto [first, second] = dynamic_last(bodies, joint);
    std::uint32_t& a = used[bodies[bodies[first].is_dynamic() ? first : second].index_in_set];
    std::uint32_t& b = used[bodies[second].index_in_set];
    const auto number = static_cast<std::uint32_t>(std::countr_one(a | b));
    if (number >= schedule.colours.size()) schedule.colours.resize(number + 1);
    JointColour& colour = schedule.colours[number];
    if (number < overflow_colour) {
      a |= 1U << number;
      b |= 1U << number;
    }
    if (number == overflow_colour || !Hinges2d::suits(bodies, joint)) {
      colour.others.push_back(id);
      continue;
    }
    joint.lane = {number, colour.hinges.add()};
    colour.hinge_ids.push_back(id);
    const auto [batch, lane] = colour.hinges[joint.lane->index];
    batch.prepare(lane, bodies, joint, ticks_per_second * set.substeps);
  }
}

}  // namespace

JointSolver::JointSolver(SolverSet& set, RigidState& state, Team& team)
    : set_(set), schedule_(set.joints), state_(state), team_(team), seconds_(tick_seconds / set.substeps) {
  if (schedule_.is_stale || (schedule_.substeps != set.substeps && !schedule_.colours.empty()))
    make_schedule(set, state);
  team.for_each(schedule_.jointed_slots.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) state.bodies.refresh_heading(schedule_.jointed_slots[i]);
  });
  std::size_t count = 0;
  for (const JointColour& colour : schedule_.colours) count += colour.others.size();
  singles_.reserve(count);
  for (const JointColour& colour : schedule_.colours) {
    for (const JointId id : colour.others) {
      singles_.push_back({id, {state.bodies, state[id]}});
      singles_.back().jacobian.impulses = state[id].solution.forces * seconds_;
    }
  }
}

void JointSolver::solve_single(Single& single, const Pass& pass) const {
  Bodies& bodies = state_.bodies;
  JointJacobian& jacobian = single.jacobian;
  JointJacobian::Twists travels;
  const double time = pass.elapsed + seconds_;
  for (std::size_t end = 0; end < 2; ++end) {
    const Body& body = *jacobian.bodies[end];
    if (body.is_dynamic()) jacobian.twists[end] = bodies.solver_twist(body.slot);
    if (pass.phase != Phase::relax) continue;
    const auto& [velocity, spin] = jacobian.twists[end];
    travels[end] = body.is_dynamic() ? bodies.solver_travel(body.slot) : Twist{velocity * time, spin * time};
  }
  if (pass.phase == Phase::relax) jacobian.linearize(travels, time);
  jacobian.solve(pass.phase, seconds_);
  if (pass.phase == Phase::relax) single.linear_impulses += jacobian.linear_impulse();
  for (std::size_t end = 0; end < 2; ++end) {
    if (jacobian.bodies[end]->is_dynamic()) bodies.set_solver_twist(jacobian.bodies[end]->slot, jacobian.twists[end]);
  }
}

void JointSolver::solve(const Pass& pass) {
  std::span<Single> rest = singles_;
  for (JointColour& colour : schedule_.colours) {
    team_.for_each(colour.hinges.batches.size(), 16, [&](std::size_t begin, std::size_t end) {
      solve_batches(std::span(colour.hinges.batches).subspan(begin, end - begin), pass, state_.bodies);
    });
    const bool is_overflow = std::cmp_equal(&colour - schedule_.colours.data(), overflow_colour);
    team_.for_each(colour.others.size(), is_overflow ? colour.others.size() : 32,
                   [&](std::size_t begin, std::size_t end) {
                     for (Single& single : rest.subspan(begin, end - begin)) solve_single(single, pass);
                   });
    rest = rest.subspan(colour.others.size());
  }
}

void JointSolver::finish() {
  for (const auto& [id, jacobian, linear_impulses] : singles_) {
    Joint& joint = state_[id];
    joint.solution = {jacobian.impulses * (1 / seconds_), linear_impulses * ticks_per_second, jacobian.error()};
    if (!state_.bodies.flat && joint.type == JointType::hinge) joint.angle = Angle::from_radians(jacobian.coordinate());
    // It has been at its limit all through the tick.
    if (joint.solution.load > joint.settings.break_force * (1 - 1e-6)) set_.broken_joints.push_back(id);
  }
}

}  // namespace wobble::physics
