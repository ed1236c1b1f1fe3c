#include "sim/dynamics/solver.hpp"

#include <algorithm>
#include <atomic>
#include <variant>

#include "base/time.hpp"
#include "sim/diverged.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/integration.hpp"
#include "sim/dynamics/joint_solver.hpp"
#include "sim/dynamics/time_of_impact.hpp"

namespace wobble::physics {
namespace {

template <class... Batch>
std::variant<std::span<Batch>...> any_batches_of(const std::tuple<LaneList<Batch>...>&);

/// Batches that threads may share out freely.
using Stage = decltype(any_batches_of(Colour{}));

bool is_too_fast(const MotionState& motion) {
  return !(dot(motion.twist.velocity, motion.twist.velocity) < square(fastest_speed));
}

}  // namespace

void solve(SolverSet& set, RigidState& state, Team& team, SoftBodies* soft) {
  Bodies& bodies = state.bodies;
  thread_local std::array<std::vector<Stage>, 2> stages;
  for (const bool grounded : {false, true}) {
    stages[grounded].clear();
    for (Colour& colour : set.colours[grounded]) {
      for_each_list(colour, [&](auto& list) {
        if (list.size > 0) stages[grounded].emplace_back(std::span(list.batches));
      });
    }
  }

  const int substeps = set.substeps;
  const double seconds = tick_seconds / substeps;
  const auto for_each_body = [&](const auto& work) {
    team.for_each(set.slots.size(), 256,
                  [&](std::size_t begin, std::size_t end) { work(std::span(set.slots).subspan(begin, end - begin)); });
  };
  JointSolver joints(set, state, team);
  const auto run = [&](Phase phase, int substep) {
    Pass pass{phase, static_cast<float>(ticks_per_second * substeps), static_cast<float>(seconds * substep)};
    joints.solve(pass);
    for (const bool grounded : {false, true}) {
      if (grounded && soft != nullptr) soft->solve(phase, seconds);
      pass.grounded = grounded;
      const auto solve_all = [&](auto batches) {
        team.for_each(batches.size(), 8, [&](std::size_t begin, std::size_t end) {
          solve_batches(batches.subspan(begin, end - begin), pass, bodies);
        });
      };
      for (const Stage& stage : stages[grounded]) std::visit(solve_all, stage);
    }
  };

  for (int substep = 0; substep < substeps; ++substep) {
    for_each_body([&](std::span<const Slot> slots) { integrate_velocities(slots, bodies, seconds); });
    if (soft != nullptr) soft->integrate_velocities(seconds);
    run(Phase::warm_start, substep);
    run(Phase::solve, substep);
    for_each_body([&](std::span<const Slot> slots) {
      integrate_positions(slots, bodies, seconds, substep == 0, substep == substeps - 1);
    });
    if (soft != nullptr) soft->integrate_positions(seconds);
    run(Phase::relax, substep);
  }
  joints.finish();
  std::atomic<bool> sound = true;
  for_each_body([&](std::span<const Slot> slots) {
    std::vector<Slot> fast;
    finalize(slots, bodies, fast);
    for (const Slot slot : fast) {
      if (is_too_fast(bodies.motions[slot])) {
        sound = false;
      } else if (bodies.travels[slot].w > 0) {
        stop_at_scenery(state, slot);
      }
    }
  });
  if (sound) return;
  const auto is_culprit = [&](const Body& body) {
    return body.set == set.id && is_too_fast(bodies.motions[body.slot]);
  };
  throw Diverged::too_fast(std::ranges::find_if(bodies.list, is_culprit)->filter.object);
}

}  // namespace wobble::physics
