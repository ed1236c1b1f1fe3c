// How four legs walk: a trot, in which each foot stays where it was planted until its turn to step.
#pragma once

#include <array>
#include <span>

#include "kinds/chain/spine.hpp"

namespace wobble::chain {

/// Lengths are shares of the spine's.
struct Leg {
  static constexpr double bone = 0.07;
  static constexpr double stride = 0.22;

  /// Where it joins the spine.
  double along;
  /// 1 on the right and -1 on the left.
  double side;
  /// 1 for a knee, which points forwards, and -1 for an elbow.
  double bends;
  /// The share of a stride at which its foot lands.
  double phase;
};

inline constexpr std::array<Leg, 4> legs{{{0.19, 1, -1, 0}, {0.19, -1, -1, 0.5}, {0.44, 1, 1, 0.5}, {0.44, -1, 1, 0}}};

struct Foot {
  /// Its toes point forward.
  Bearing now;
  Bearing last_planted;
  /// How high it is, from 0 to 1.
  double lift = 0;

  /// Moves `share` of the way to `next`.
  void blend(const Foot& next, double share);
};

/// A spine of this `length` that has made this many `strides`.
struct Walk {
  std::span<const Vec2> joints;
  double length;
  double strides;

  /// Puts down a foot for each of `legs`, as if it had walked here in a straight line.
  void plant(std::span<Foot> feet) const;
  void step(std::span<Foot> feet) const;
};

/// Where two bones of equal length meet between `hip` and `foot`: to the right of that line if `side` is 1.
Vec2 knee_between(Vec2 hip, Vec2 foot, double bone, double side);

}  // namespace wobble::chain
