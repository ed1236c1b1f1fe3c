#pragma once

#include <optional>
#include <vector>

#include "kinds/chain/chain_spec.hpp"

namespace wobble::chain {

/// Where the heads of a school went in their first period, for them to go there ever after. Swerving round each other
/// is chaotic, so left to themselves they might never repeat.
///
/// Times count from the school's start. After one period the heads are eased back onto their own tracks, and from
/// `closed_at()` on they only replay them.
class Lap {
 public:
  struct Pass {
    Vec2 position;
    Vec2 velocity;
  };

  /// The time after which a school's lures repeat, if they do.
  static std::optional<double> period_of(const Route& route);

  Lap() = default;
  Lap(double period, std::size_t members);

  double closed_at() const { return period_ + overlap_; }

  /// Takes the heads' positions at each tick in turn, from time 0 on.
  void record(double time, std::vector<Vec2> heads);

  /// The share of the way to its `pass` that a head must make up in the tick that ends at `time`.
  double pull(double time) const;

  /// Where a member was a whole number of periods before `time`, which must be past the first period.
  Pass pass(std::size_t member, double time) const;

  static auto members(auto& self) {
    return std::tie(self.period_, self.overlap_, self.step_, self.knots_, self.latest_);
  }

 private:
  double period_ = 0;
  /// How long the easing takes.
  double overlap_ = 0;
  /// The time between knots: a tick, unless that would take too much memory.
  double step_ = 0;
  /// The heads at every `step_`, and at the last tick.
  std::vector<std::vector<Vec2>> knots_;
  std::vector<Vec2> latest_;
};

}  // namespace wobble::chain
