#include "kinds/chain/spine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/time.hpp"

namespace wobble::chain {

void Spine::lay_out(std::span<Vec2> joints, Vec2 head, Vec2 heading) const {
  for (std::size_t i = 0; i < joints.size(); ++i) joints[i] = head - heading * (spacing_ * static_cast<double>(i));
}

template <class Wish>
void Spine::pull(std::span<Vec2> joints, Vec2 head, const Wish& wish) const {
  Vec2 leader_was = std::exchange(joints[0], head);
  Vec2 link_before;
  for (std::size_t i = 1; i < joints.size(); ++i) {
    const Vec2 apart = wish(i) - joints[i - 1];
    const double distance = length(apart);
    // From right under its leader every way is as near, so the link keeps its direction.
    Vec2 link = distance > spacing_ * 1e-9 ? apart * (1 / distance) : normalized(joints[i] - leader_was);
    if (i > 1 && dot(link, link_before) < sharpest_.x) {
      link = cross(link_before, link) < 0 ? unrotated(link_before, sharpest_) : rotated(link_before, sharpest_);
    }
    leader_was = std::exchange(joints[i], joints[i - 1] + link * spacing_);
    link_before = link;
  }
}

void Spine::follow(std::span<Vec2> joints, Vec2 head) const {
  pull(joints, head, [&](std::size_t i) { return joints[i]; });
}

// Following alone treats each joint as endlessly heavier than the next. Handing most of a link's pull back to its
// leader's velocity evens that out (Müller, Kim and Chentanez, "Fast Simulation of Inextensible Hair and Fur").
void Spine::drift(std::span<Vec2> joints, std::span<Vec2> velocities, Vec2 head) const {
  constexpr double handed_back = 0.9;
  constexpr double kept = 1 - 0.6 * tick_seconds;
  constexpr double jump_speed = 20000;

  thread_local std::vector<Vec2> before;
  before.assign(joints.begin(), joints.end());
  const auto flown = [&](std::size_t i) { return before[i] + velocities[i] * tick_seconds; };
  pull(joints, head, flown);

  // A jump is no motion, and flings nothing.
  const Vec2 carried = (head - before[0]) * ticks_per_second;
  if (length(carried) > jump_speed) return;

  // Seen from the head, links can only take energy away. Holding them to that calms whips and stiff spines.
  double energy_before = 0;
  double energy = 0;
  for (std::size_t i = 1; i < joints.size(); ++i) {
    Vec2 moved = joints[i] - before[i];
    if (i + 1 < joints.size()) {
      const Vec2 link = (joints[i + 1] - joints[i]) / spacing_;
      moved -= link * (dot(joints[i + 1] - flown(i + 1), link) * handed_back);
    }
    energy_before += dot(velocities[i] - carried, velocities[i] - carried);
    velocities[i] = moved * ticks_per_second - carried;
    energy += dot(velocities[i], velocities[i]);
  }
  const double calmed = energy > energy_before ? std::sqrt(energy_before / energy) : 1;
  for (Vec2& velocity : velocities.subspan(1)) velocity = (carried + velocity * calmed) * kept;
}

void Spine::blend(std::span<Vec2> joints, std::span<const Vec2> next, double share, Vec2 head) const {
  const Vec2 shift = head - mix(joints[0], next[0], share);
  pull(joints, head, [&](std::size_t i) { return mix(joints[i], next[i], share) + shift; });
}

Bearing bearing_at(std::span<const Vec2> joints, double share) {
  const double links = share * static_cast<double>(joints.size() - 1);
  const std::size_t i = std::min(static_cast<std::size_t>(links), joints.size() - 2);
  return {mix(joints[i], joints[i + 1], links - static_cast<double>(i)), normalized(joints[i] - joints[i + 1])};
}

}  // namespace wobble::chain
