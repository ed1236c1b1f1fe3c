#include "sim/soft/gel_island.hpp"

#include <algorithm>

#include "sim/dynamics/constraints/softness.hpp"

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
  Sides(const GelContactPoint& touch, const GelContactPair& pair, GelContacts& touches)
      : touch_(touch), terms_(touches.of(touch)), proxy_(pair.proxy ? &touches.proxies[*pair.proxy] : nullptr) {}

  /// Of the near side, seen from the far one.
  Vec3 velocity() const {
    Vec3 sum = -touch_.carried;
    for (const GelContactPoint::Term& term : terms_) sum += term.lattice->velocity(term.point) * term.weight;
    if (proxy_ != nullptr) sum -= proxy_->speeds.velocity + cross(proxy_->speeds.spin, touch_.arm);
    return sum;
  }

  void apply_impulse(Vec3 impulse) const {
    for (const GelContactPoint::Term& term : terms_) {
      if (term.give != 0) term.lattice->add_velocity(term.point, impulse * term.give);
    }
    if (proxy_ != nullptr) proxy_->apply_impulse(touch_.arm, -impulse);
  }

 private:
  const GelContactPoint& touch_;
  std::span<const GelContactPoint::Term> terms_;
  BodyProxy* proxy_;
};

/// Corrects a touch's impulses so that it parts at `least_speed` or more. Returns the square of the change of speed.
double correct(GelContactPoint& touch, const Sides& sides, double least_speed, double friction) {
  const Vec3 velocity = sides.velocity();
  const double parting = dot(velocity, touch.normal);
  const double normal_impulse = std::max(touch.normal_impulse + (least_speed - parting) * touch.normal_mass, 0.0);
  if (normal_impulse == 0 && touch.normal_impulse == 0) return 0;

  const Vec3 tangent_impulse = limited(touch.tangent_impulse - (velocity - touch.normal * parting) * touch.tangent_mass,
                                       friction * normal_impulse);
  const Vec3 impulse = touch.normal * (normal_impulse - touch.normal_impulse) + tangent_impulse - touch.tangent_impulse;
  sides.apply_impulse(impulse);
  touch.normal_impulse = normal_impulse;
  touch.tangent_impulse = tangent_impulse;
  return dot(impulse, impulse) / square(touch.normal_mass);
}

class Substep {
 public:
  Substep(const GelIsland& island, GelContacts& touches, double seconds)
      : island_(island), contacts_(touches), seconds_(seconds) {}

  void run(bool is_last) {
    for (GelBody* gel : island_.gels) {
      if (gel->type() == BodyType::dynamic) gel->lattice().accelerate(seconds_);
    }
    for (BodyProxy* proxy : island_.proxies) {
      proxy->speeds.velocity += proxy->gain.velocity * seconds_;
      proxy->speeds.spin += proxy->gain.spin * seconds_;
    }
    keep_apart();
    move();
    if (!is_last) track_gaps();
    rebound();
  }

 private:
  template <class Work>
  void for_each_point(const Work& work) const {
    for (const GelContactPair* pair : island_.pairs) {
      for (GelContactPoint& touch : contacts_.of(*pair)) work(touch, Sides(touch, *pair, contacts_), *pair);
    }
  }

  /// Returns the largest that `correct` does.
  double sweep(const GelContactPair& pair) const {
    const double per_second = 1 / seconds_;
    double change = 0;
    for (GelContactPoint& touch : contacts_.of(pair)) {
      const double least_speed = touch.separation > 0
                                     ? -touch.separation * per_second
                                     : std::clamp(-(touch.separation + slop) * healing_rate, 0.0, fastest_push);
      change = std::max(change, correct(touch, Sides(touch, pair, contacts_), least_speed, pair.friction));
    }
    return change;
  }

  void keep_apart() {
    restless_ = island_.pairs;
    for (int round = 0; round < most_sweeps && !restless_.empty(); ++round) {
      bool any = false;
      std::size_t kept = 0;
      for (const GelContactPair* pair : restless_) {
        const bool changed = sweep(*pair) >= square(settled);
        any = any || changed;
        // What presses on one side of a string or a cloth unsettles what lies on the other.
        if (changed || island_.has_thin_gel) restless_[kept++] = pair;
      }
      restless_.resize(any ? kept : 0);
    }
  }

  void move() const {
    for (GelBody* gel : island_.gels) gel->lattice().move(seconds_);
    for (BodyProxy* proxy : island_.proxies) proxy->travel += proxy->speeds.velocity * seconds_;
  }

  void track_gaps() const {
    for_each_point([&](GelContactPoint& touch, const Sides& sides, const GelContactPair&) {
      touch.separation += dot(sides.velocity(), touch.normal) * seconds_;
    });
  }

  /// Bounces the hits that have just closed their gaps, and readies every touch for the next substep.
  void rebound() const {
    for_each_point([&](GelContactPoint& touch, const Sides& sides, const GelContactPair& pair) {
      if (touch.normal_impulse == 0) return;
      if (!touch.pressed && pair.bounce > 0 && touch.closing > pair.slowest_hit)
        correct(touch, sides, pair.bounce * touch.closing, pair.friction);
      touch.pressed = true;
      touch.normal_impulse = 0;
      touch.tangent_impulse = {};
    });
  }

  const GelIsland& island_;
  GelContacts& contacts_;
  double seconds_;
  /// The meetings that need another sweep.
  std::vector<const GelContactPair*> restless_;
};

}  // namespace

void step(const GelIsland& island, GelContacts& touches) {
  int count = 1;
  for (GelBody* gel : island.gels) {
    if (gel->type() == BodyType::dynamic) count = std::max(count, gel->lattice().substeps());
  }
  Substep substep(island, touches, tick_seconds / count);
  for (int i = 0; i < count; ++i) substep.run(i == count - 1);
}

}  // namespace wobble::physics
