#include "kinds/chain/gait.hpp"

#include <algorithm>
#include <cmath>

namespace wobble::chain {
namespace {

/// The share of a stride for which a foot is on the ground.
constexpr double stance = 0.58;

Bearing between(const Bearing& from, const Bearing& to, double share) {
  return {mix(from.position, to.position, share), normalized(mix(from.forward, to.forward, share), to.forward)};
}

/// From 0 as its foot lands to 1 as it lands again.
double phase_of(const Leg& leg, const Walk& walk) {
  return walk.strides - leg.phase - std::floor(walk.strides - leg.phase);
}

/// Where a foot is that landed this share of a stride ago, on a straight walk.
Bearing footing(const Leg& leg, const Walk& walk, double phase) {
  const Bearing hip = bearing_at(walk.joints, leg.along);
  const bool hind = leg.bends > 0;
  const Vec2 place{(hind ? -0.03 : 0.034) + Leg::stride * (stance / 2 - phase), leg.side * (hind ? 0.128 : 0.112)};
  return {hip * (place * walk.length), rotated(hip.forward, direction(Angle{leg.side * (hind ? 78 : 30)}))};
}

}  // namespace

void Foot::blend(const Foot& next, double share) {
  now = between(now, next.now, share);
  lift = mix(lift, next.lift, share);
}

void Walk::plant(std::span<Foot> feet) const {
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const Bearing place = footing(legs[i], *this, std::min(phase_of(legs[i], *this), stance));
    feet[i] = {place, place};
  }
  step(feet);
}

void Walk::step(std::span<Foot> feet) const {
  for (std::size_t i = 0; i < legs.size(); ++i) {
    Foot& foot = feet[i];
    const double swing = (phase_of(legs[i], *this) - stance) / (1 - stance);
    foot.lift = swing > 0 ? 4 * swing * (1 - swing) : 0;
    if (swing > 0) foot.now = between(foot.last_planted, footing(legs[i], *this, 0), smoothstep(swing));

    // A spin or a jump drags it along.
    const Vec2 hip = bearing_at(joints, legs[i].along).position;
    const Vec2 out = foot.now.position - hip;
    const double reach = 2.45 * Leg::bone * length;
    if (wobble::length(out) > reach) foot.now.position = hip + normalized(out) * reach;
    if (swing <= 0) foot.last_planted = foot.now;
  }
}

Vec2 knee_between(Vec2 hip, Vec2 foot, double bone, double side) {
  const Vec2 half = (foot - hip) / 2;
  const double out = std::sqrt(std::max(square(bone) - dot(half, half), 0.0));
  return hip + half + perpendicular(normalized(half)) * (side * out);
}

}  // namespace wobble::chain
