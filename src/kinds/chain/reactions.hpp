#pragma once

#include "kinds/chain/chain_spec.hpp"
#include "kinds/common/actor.hpp"

namespace wobble::chain {

/// What a school flees from and seeks at one time, in its own coordinates, and how that bends a member's course (after
/// Reynolds's steering behaviours).
class Reactions {
 public:
  Reactions(const ChainSpec& spec, const StepContext& tick, const Transform& to_world);

  /// Moved out of the reach of what is fled from, so that a member waits outside and does not try again and again.
  Vec2 safe_lure(Vec2 lure, Vec2 head) const;
  /// `wish` is the velocity that it would have wanted, and `pace` its usual speed.
  Vec2 bent(Vec2 wish, Vec2 head, Vec2 swerve, double pace) const;

 private:
  const ChainSpec& spec_;
  std::vector<Vec2> threats_;
  std::vector<Vec2> targets_;
  double flee_radius_ = 0;
  double seek_radius_ = 0;
};

}  // namespace wobble::chain
