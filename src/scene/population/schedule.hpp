#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/aabb.hpp"
#include "base/time.hpp"
#include "sim/body.hpp"

namespace wobble {

/// Which objects must be advanced in a tick, and in what order. Those that are idle cost nothing until they are due.
class Schedule {
 public:
  /// Adds objects that go after all others, in this order. Their ids follow on from the others'.
  void append(std::span<const ObjectId> order) {
    ranks_.resize(ranks_.size() + order.size());
    for (const ObjectId id : order) {
      ranks_[index_of(id)] = static_cast<Rank>(order_.size());
      order_.push_back(id);
      due_.push_back(Aabb::endless);
    }
  }

  /// The lower goes first.
  std::uint32_t rank(ObjectId id) const { return ranks_[index_of(id)]; }

  /// It is advanced in the next run, whatever it has said before.
  void wake(ObjectId id) {
    const Rank woken = rank(id);
    if (due_[woken] == busy) return;
    waiting_.erase({std::exchange(due_[woken], busy), woken});
    woken_.push_back(woken);
  }

  /// Calls `advance` for each object that is due. That returns when the object is due next.
  template <class Advance>
  void run(double time, const Advance& advance) {
    while (!waiting_.empty() && has_reached(time, waiting_.begin()->first)) wake(order_[waiting_.begin()->second]);
    if (!woken_.empty()) {
      std::ranges::sort(woken_);
      std::vector<Rank> merged(busy_.size() + woken_.size());
      std::ranges::merge(busy_, std::exchange(woken_, {}), merged.begin());
      busy_ = std::move(merged);
    }
    std::size_t kept = 0;
    for (const Rank next : busy_) {
      const double due = advance(order_[next]);
      if (has_reached(time, due)) {
        busy_[kept++] = next;
        continue;
      }
      due_[next] = due;
      if (due < Aabb::endless) waiting_.emplace(due, next);
    }
    busy_.resize(kept);
  }

  static auto members(auto& self) {
    return std::tie(self.order_, self.ranks_, self.due_, self.busy_, self.woken_, self.waiting_);
  }

 private:
  using Rank = std::uint32_t;
  /// The time at which those in `busy_` and `woken_` are due.
  static constexpr double busy = -1;

  std::vector<ObjectId> order_;
  std::vector<Rank> ranks_;
  /// By rank.
  std::vector<double> due_;
  /// Rising.
  std::vector<Rank> busy_;
  std::vector<Rank> woken_;
  std::set<std::pair<double, Rank>> waiting_;
};

}  // namespace wobble
