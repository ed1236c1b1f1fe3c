#include "sim/dynamics/solver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/parallel.hpp"
#include "sim/diverged.hpp"

namespace wobble::physics {

bool Solver::find_neighbours(std::span<const BodyId> suspects, bool may_sort, Bodies& bodies) {
  try {
    return neighbours_.update(suspects, may_sort, bodies, contacts_);
  } catch (const Neighbours::Crowded& crowded) {
    throw Diverged(bodies[crowded.body].owner,
                   "too many bodies could touch it and one another within a tick; lower their speeds, or start them "
                   "farther apart");
  }
}

void Solver::prepare(Bodies& bodies) {
  const bool disturbed = std::ranges::any_of(suspects_, [&](BodyId id) { return bodies[id].type == BodyType::dynamic; });
  for (const Outlook& outlook : outlooks_)
    suspects_.insert(suspects_.end(), outlook.leaving.begin(), outlook.leaving.end());
  if (find_neighbours(suspects_, true, bodies) || disturbed)
    outlooks_.assign(contacts_.regions.size(), {.top_speed_squared = square(fastest)});
  suspects_.clear();
}

void Solver::play_impacts(Bodies& bodies) {
  std::vector<std::size_t> lively;
  for (std::size_t i = 0; i < outlooks_.size(); ++i) {
    if (4 * outlooks_[i].top_speed_squared > square(impacts_.slowest())) lively.push_back(i);
  }
  for (Contact& contact : contacts_.others) contact.update(bodies);

  // A blow travels one body further each round. In a large pile the solver takes over what is left after a few; in a
  // large gas, the hits die out quickly and all get played.
  const std::size_t assured_rounds = std::max<std::size_t>(20'000 / (neighbours_.pair_count() + 1), 2);
  std::size_t struck_before = std::numeric_limits<std::size_t>::max();
  for (std::size_t round = 1; round <= 32; ++round) {
    const std::span<const BodyId> struck = impacts_.play_round(lively, bodies, contacts_);
    if (struck.empty()) return;
    const std::size_t known = contacts_.others.size();
    find_neighbours(struck, false, bodies);
    for (std::size_t i = 0; i < contacts_.others.size(); ++i) {
      Contact& contact = contacts_.others[i];
      if (i >= known || bodies.shift[contact.slots[0]].w + bodies.shift[contact.slots[1]].w > 0) contact.update(bodies);
    }
    const bool dying_out = struck.size() <= std::max<std::size_t>(std::exchange(struck_before, struck.size()) / 3, 4);
    if (round >= assured_rounds && !dying_out) return;

    std::vector<bool> stirred(outlooks_.size());
    for (const BodyId id : struck) {
      stirred[std::ranges::upper_bound(contacts_.regions, bodies[id].slot, {}, &Region::end) -
              contacts_.regions.begin()] = true;
    }
    lively.clear();
    for (std::size_t i = 0; i < stirred.size(); ++i) {
      if (stirred[i]) lively.push_back(i);
    }
  }
}

void Solver::for_each_region(FunctionRef<void(std::size_t)> work) {
  const std::size_t count = contacts_.regions.size();
  backwards_ = !backwards_;
  parallel_for(count, [&](std::size_t i) { work(backwards_ ? count - 1 - i : i); });
}

void Solver::converge(FunctionRef<void(Region&)> first, const Pass& pass, Bodies& bodies) {
  // A heavy body on a light one needs about as many sweeps as it is times heavier. They are rationed by the work that
  // one takes, so a few bodies are solved exactly and thousands still run fast.
  constexpr double settled = 0.01;
  const std::size_t work = neighbours_.pair_count() + 16 * contacts_.others.size() + 16;
  const std::size_t sweeps = std::clamp<std::size_t>(40'000 / work, 1, 1000);

  for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
    const auto solve = [&](BallBatches& lists) {
      float change = 0;
      lists.for_each_list(
          [&](std::span<BallBatch> batches) { change = std::max(change, pass.balls(batches, bodies)); });
      return change;
    };
    changes_.resize(contacts_.regions.size());
    for_each_region([&](std::size_t i) {
      if (sweep == 0) first(contacts_.regions[i]);
      changes_[i] = solve(contacts_.regions[i].batches);
    });
    changes_.push_back(solve(contacts_.seams));
    // Walls and other obstacles have the last word, so no crowd presses a ball through them.
    if (std::max<double>(pass.others(contacts_.others, bodies), std::ranges::max(changes_)) < settled) return;
  }
}

void Solver::step(double time, Bodies& bodies, std::vector<Event>* events) {
  impacts_.begin(time, bodies, events);
  play_impacts(bodies);

  contacts_.seams.for_each_list([&](std::span<BallBatch> batches) { warm_start(batches, bodies); });
  warm_start(contacts_.others, bodies);
  const auto launch = [&](Region& region) {
    accelerate(region, bodies);
    region.batches.for_each_list([&](std::span<BallBatch> batches) { warm_start(batches, bodies); });
  };
  converge(launch, {push_apart, push_apart}, bodies);
  converge([&](Region& region) { drift(region, bodies, neighbours_.rooms()); }, {relax, relax}, bodies);
  impacts_.finish(bodies);

  for_each_region([&](std::size_t i) { land(contacts_.regions[i], bodies, neighbours_.rooms(), outlooks_[i]); });
  for (std::size_t i = 0; i < outlooks_.size(); ++i) {
    if (outlooks_[i].top_speed_squared < square(fastest)) continue;
    const auto sound = [](const Course& course) { return length(course.velocity) < fastest; };
    const auto wild =
        std::find_if_not(bodies.courses.begin() + contacts_.regions[i].begin, bodies.courses.end() - 1, sound);
    throw Diverged::too_fast(bodies[wild->id].owner);
  }
}

}  // namespace wobble::physics
