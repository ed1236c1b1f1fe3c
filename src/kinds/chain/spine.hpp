// Follow the leader: a row of joints in which each keeps its distance from the one before.
#pragma once

#include <span>
#include <tuple>

#include "base/math.hpp"

namespace wobble::chain {

/// The rules of a spine. Its joints, head first, are the caller's.
class Spine {
 public:
  Spine(double spacing, Angle max_bend) : spacing_(spacing), sharpest_(direction(max_bend)) {}

  void set_spacing(double spacing) { spacing_ = spacing; }

  /// Puts the joints in a line behind a head that faces along the unit vector `heading`.
  void lay_out(std::span<Vec2> joints, Vec2 head, Vec2 heading) const;

  /// Moves the head, and each joint to the nearest point that the one before it allows.
  void follow(std::span<Vec2> joints, Vec2 head) const;

  /// One tick of `follow` for joints that have momentum.
  void drift(std::span<Vec2> joints, std::span<Vec2> velocities, Vec2 head) const;

  /// Turns `joints` into the pose `share` of the way to `next`, behind `head`.
  void blend(std::span<Vec2> joints, std::span<const Vec2> next, double share, Vec2 head) const;

  static auto members(auto& self) { return std::tie(self.spacing_); }

 private:
  /// Moves the head, and then each joint `i` as near as it may go to `wish(i)`.
  template <class Wish>
  void pull(std::span<Vec2> joints, Vec2 head, const Wish& wish) const;

  double spacing_;
  /// The cosine and sine of the largest angle between links.
  Vec2 sharpest_;
};

/// A point on a spine, and the unit vector towards its head.
struct Bearing {
  Vec2 position;
  Vec2 forward;

  /// The point this far ahead and to the right.
  Vec2 operator*(Vec2 local) const { return position + rotated(local, forward); }
};

/// On the links, `share` of the way from the head to the tail. There must be two joints.
Bearing bearing_at(std::span<const Vec2> joints, double share);

}  // namespace wobble::chain
