#pragma once

#include "kinds/common/actor.hpp"

namespace wobble {

/// Moves a point along any Route, tick by tick.
class Mover {
 public:
  /// `route` must outlive this.
  Mover(const Route& route, const Spawn& spawn);

  void advance(const StepContext& tick);

  /// Moves to `time`, which is `share` of the way to `next`'s tick.
  void interpolate(const Mover& next, double share, double time);

  const Whereabouts& whereabouts() const { return now_; }

 private:
  const Route* route_;
  ObjectId leader_ = ObjectId::none;
  /// The share of the distance to its goal that a follower keeps each tick.
  double share_kept_ = 0;
  Whereabouts now_;
};

}  // namespace wobble
