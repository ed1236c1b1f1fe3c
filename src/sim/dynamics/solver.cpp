#include "sim/dynamics/solver.hpp"

#include <atomic>
#include <variant>

#include "base/time.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/constraints/kernels.hpp"
#include "sim/dynamics/integration.hpp"

namespace wobble::physics {
namespace {

template <class... Batch>
std::variant<std::span<Batch>...> any_batches_of(const std::tuple<LaneList<Batch>...>&);

/// Batches that threads may share out freely.
struct Stage {
  decltype(any_batches_of(Colour{})) batches;
  bool grounded = false;
};

}  // namespace

bool solve(SolverSet& set, int substeps, Bodies& bodies, Team& team) {
  thread_local std::vector<Stage> stages;
  stages.clear();
  for (const bool grounded : {false, true}) {
    for (Colour& colour : set.colours[grounded]) {
      for_each_list(colour, [&](auto& list) {
        if (list.size > 0) stages.push_back({std::span(list.batches), grounded});
      });
    }
  }

  const double seconds = tick_seconds / substeps;
  const auto for_each_body = [&](const auto& work) {
    team.for_each(set.slots.size(), 256,
                  [&](std::size_t begin, std::size_t end) { work(std::span(set.slots).subspan(begin, end - begin)); });
  };
  const auto run = [&](Phase phase, int substep) {
    for (const Stage& stage : stages) {
      const Pass pass{phase, static_cast<float>(ticks_per_second * substeps), static_cast<float>(seconds * substep),
                      stage.grounded};
      const auto solve_all = [&](auto batches) {
        team.for_each(batches.size(), 8, [&](std::size_t begin, std::size_t end) {
          solve_batches(batches.subspan(begin, end - begin), pass, bodies);
        });
      };
      std::visit(solve_all, stage.batches);
    }
  };

  for (int substep = 0; substep < substeps; ++substep) {
    for_each_body([&](std::span<const Slot> slots) { integrate_velocities(slots, bodies, seconds); });
    run(Phase::warm_start, substep);
    run(Phase::solve, substep);
    for_each_body([&](std::span<const Slot> slots) {
      integrate_positions(slots, bodies, seconds, substep == 0, substep == substeps - 1);
    });
    run(Phase::relax, substep);
  }
  std::atomic<bool> sound = true;
  for_each_body([&](std::span<const Slot> slots) {
    if (!finalize(slots, bodies)) sound = false;
  });
  return sound;
}

}  // namespace wobble::physics
