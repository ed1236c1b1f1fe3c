#include "sim/gel/island.hpp"

#include <algorithm>

#include "sim/softness.hpp"

namespace wobble::physics {
namespace {

/// Springs are explicit, so touches affect one another only through the points and bodies that they share, and agree
/// after a few sweeps.
constexpr int most_sweeps = 8;
/// A change of speed too small to be worth another sweep.
constexpr double settled = 0.02;
/// Overlaps deeper than `slop` shrink at this rate, in 1/s. A gel keeps that speed, so it is gentle.
constexpr double healing_rate = 60;
constexpr double slop = 0.02;

/// The two sides of a touch.
class Sides {
 public:
  Sides(const Touch& touch, const Meeting& meeting, Touches& touches)
      : touch_(touch),
        terms_(touches.of(touch)),
        visitor_(meeting.visitor ? &touches.visitors[*meeting.visitor] : nullptr) {}

  /// Of the near side, seen from the far one.
  Vec3 velocity() const {
    Vec3 sum = -touch_.carried;
    for (const Touch::Term& term : terms_) sum += term.lattice->velocity(term.point) * term.weight;
    if (visitor_ != nullptr) sum -= visitor_->speeds.velocity + cross(visitor_->speeds.spin, touch_.arm);
    return sum;
  }

  void kick(Vec3 impulse) const {
    for (const Touch::Term& term : terms_) {
      if (term.give != 0) term.lattice->kick(term.point, impulse * term.give);
    }
    if (visitor_ != nullptr) visitor_->kick(touch_.arm, -impulse);
  }

 private:
  const Touch& touch_;
  std::span<const Touch::Term> terms_;
  Visitor* visitor_;
};

/// Corrects a touch's impulses so that it parts at `least_speed` or more. Returns the square of the change of speed.
double correct(Touch& touch, const Sides& sides, double least_speed, double friction) {
  const Vec3 velocity = sides.velocity();
  const double parting = dot(velocity, touch.normal);
  const double push = std::max(touch.push + (least_speed - parting) * touch.normal_mass, 0.0);
  if (push == 0 && touch.push == 0) return 0;

  const Vec3 grip = limited(touch.grip - (velocity - touch.normal * parting) * touch.sliding_mass, friction * push);
  const Vec3 impulse = touch.normal * (push - touch.push) + grip - touch.grip;
  sides.kick(impulse);
  touch.push = push;
  touch.grip = grip;
  return dot(impulse, impulse) / square(touch.normal_mass);
}

class Substep {
 public:
  Substep(const Island& island, Touches& touches, double seconds)
      : island_(island), touches_(touches), seconds_(seconds) {}

  void run(bool is_last) {
    for (GelBody* gel : island_.gels) {
      if (gel->role() == Role::free) gel->lattice().accelerate(seconds_);
    }
    for (Visitor* visitor : island_.visitors) {
      visitor->speeds.velocity += visitor->gain.velocity * seconds_;
      visitor->speeds.spin += visitor->gain.spin * seconds_;
    }
    keep_apart();
    move();
    if (!is_last) track_gaps();
    rebound();
  }

 private:
  template <class Work>
  void for_each_touch(const Work& work) const {
    for (const Meeting* meeting : island_.meetings) {
      for (Touch& touch : touches_.of(*meeting)) work(touch, Sides(touch, *meeting, touches_), *meeting);
    }
  }

  /// Returns the largest that `correct` does.
  double sweep(const Meeting& meeting) const {
    const double per_second = 1 / seconds_;
    double change = 0;
    for (Touch& touch : touches_.of(meeting)) {
      const double least_speed = touch.gap > 0
                                     ? -touch.gap * per_second
                                     : std::clamp(-(touch.gap + slop) * healing_rate, 0.0, Softness::fastest_push);
      change = std::max(change, correct(touch, Sides(touch, meeting, touches_), least_speed, meeting.friction));
    }
    return change;
  }

  void keep_apart() {
    restless_ = island_.meetings;
    for (int round = 0; round < most_sweeps && !restless_.empty(); ++round) {
      bool any = false;
      std::size_t kept = 0;
      for (const Meeting* meeting : restless_) {
        const bool changed = sweep(*meeting) >= square(settled);
        any = any || changed;
        // What presses on one side of a string or a cloth unsettles what lies on the other.
        if (changed || island_.has_thin_gel) restless_[kept++] = meeting;
      }
      restless_.resize(any ? kept : 0);
    }
  }

  void move() const {
    for (GelBody* gel : island_.gels) gel->lattice().move(seconds_);
    for (Visitor* visitor : island_.visitors) visitor->travel += visitor->speeds.velocity * seconds_;
  }

  void track_gaps() const {
    for_each_touch([&](Touch& touch, const Sides& sides, const Meeting&) {
      touch.gap += dot(sides.velocity(), touch.normal) * seconds_;
    });
  }

  /// Bounces the hits that have just closed their gaps, and readies every touch for the next substep.
  void rebound() const {
    for_each_touch([&](Touch& touch, const Sides& sides, const Meeting& meeting) {
      if (touch.push == 0) return;
      if (!touch.pressed && meeting.bounce > 0 && touch.closing > meeting.slowest_hit)
        correct(touch, sides, meeting.bounce * touch.closing, meeting.friction);
      touch.pressed = true;
      touch.push = 0;
      touch.grip = {};
    });
  }

  const Island& island_;
  Touches& touches_;
  double seconds_;
  /// The meetings that need another sweep.
  std::vector<const Meeting*> restless_;
};

}  // namespace

void step(const Island& island, Touches& touches) {
  int count = 1;
  for (GelBody* gel : island.gels) {
    if (gel->role() == Role::free) count = std::max(count, gel->lattice().substeps());
  }
  Substep substep(island, touches, tick_seconds / count);
  for (int i = 0; i < count; ++i) substep.run(i == count - 1);
}

}  // namespace wobble::physics
