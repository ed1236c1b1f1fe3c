#include "sim/solver.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/time.hpp"

namespace wobble::physics {

bool Solver::find_neighbours(std::span<const BodyId> suspects, bool may_sort, Bodies& bodies) {
  try {
    return neighbours_.update(suspects, may_sort, bodies, contacts_);
  } catch (const Neighbours::Crowded& crowded) {
    throw Divergence{crowded.body, Divergence::Cause::crowding};
  }
}

void Solver::prepare(Bodies& bodies) {
  const bool disturbed = std::ranges::any_of(suspects_, [&](BodyId id) { return bodies[id].role == Role::free; });
  for (const Outlook& outlook : outlooks_)
    suspects_.insert(suspects_.end(), outlook.leaving.begin(), outlook.leaving.end());
  if (find_neighbours(suspects_, true, bodies) || disturbed)
    outlooks_.assign(contacts_.regions.size(), {.fastest = fastest});
  suspects_.clear();
}

void Solver::play_impacts(Bodies& bodies) {
  std::vector<std::size_t> lively;
  for (std::size_t i = 0; i < outlooks_.size(); ++i) {
    if (4 * outlooks_[i].fastest > square(impacts_.slowest())) lively.push_back(i);
  }
  for (Contact& contact : contacts_.others) contact.update(bodies);

  // A blow travels one body further each round. In a large crowd the solver soaks up what is left, as a real pile does.
  const std::size_t rounds = std::clamp<std::size_t>(20'000 / (neighbours_.pair_count() + 1), 2, 32);
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::span<const BodyId> struck = impacts_.play_round(lively, bodies, contacts_);
    if (struck.empty()) return;
    const std::size_t known = contacts_.others.size();
    find_neighbours(struck, false, bodies);
    for (std::size_t i = 0; i < contacts_.others.size(); ++i) {
      Contact& contact = contacts_.others[i];
      if (i >= known || bodies.shift[contact.slots[0]].w + bodies.shift[contact.slots[1]].w > 0) contact.update(bodies);
    }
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

void Solver::step(double time, Bodies& bodies, std::vector<Event>* events) {
  impacts_.begin(time, bodies, events);
  play_impacts(bodies);

  const auto for_each_region = [&](FunctionRef<void(std::size_t)> work) {
    parallel_for(contacts_.regions.size(), work);
  };
  contacts_.seams.for_each_list([&](std::span<BallBatch> batches) { warm_start(batches, bodies); });
  warm_start(contacts_.others, bodies);
  for_each_region([&](std::size_t i) {
    Region& region = contacts_.regions[i];
    accelerate(region, bodies);
    region.batches.for_each_list([&](std::span<BallBatch> batches) { warm_start(batches, bodies); });
    region.batches.for_each_list([&](std::span<BallBatch> batches) { push_apart(batches, bodies); });
  });
  // Walls and other obstacles have the last word, so no crowd presses a ball through them.
  contacts_.seams.for_each_list([&](std::span<BallBatch> batches) { push_apart(batches, bodies); });
  push_apart(contacts_.others, bodies);

  for_each_region([&](std::size_t i) {
    Region& region = contacts_.regions[i];
    drift(region, bodies, neighbours_.rooms());
    region.batches.for_each_list([&](std::span<BallBatch> batches) { relax(batches, bodies); });
  });
  contacts_.seams.for_each_list([&](std::span<BallBatch> batches) { relax(batches, bodies); });
  relax(contacts_.others, bodies);
  impacts_.finish(bodies);

  for_each_region([&](std::size_t i) { land(contacts_.regions[i], bodies, neighbours_.rooms(), outlooks_[i]); });
  for (std::size_t i = 0; i < outlooks_.size(); ++i) {
    if (outlooks_[i].fastest < square(fastest)) continue;
    const auto sound = [](const Course& course) { return length(course.velocity) < fastest; };
    const auto wild =
        std::find_if_not(bodies.courses.begin() + contacts_.regions[i].begin, bodies.courses.end() - 1, sound);
    throw Divergence{wild->id, Divergence::Cause::speed};
  }
}

}  // namespace wobble::physics
