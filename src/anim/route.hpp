// The ways in which a position can be animated.
#pragma once

#include <string>
#include <variant>

#include "anim/animated.hpp"
#include "anim/spline.hpp"
#include "anim/wander.hpp"

namespace wobble {

/// Travels a smooth curve at an even speed.
struct PathRoute {
  Spline curve;
  /// Negative to travel backwards.
  double period = 1;
  /// The share of the way at which it starts.
  double phase = 0;
  Repeat repeat = Repeat::loop;

  Vec3 at(double time) const;
};

/// Circles from the +x side, clockwise on screen or as seen from above.
struct CircleRoute {
  Animated<Vec3> centre;
  Animated<double> radius{100};
  /// Negative to turn the other way.
  double period = 1;
  /// The share of a turn at which it starts.
  double phase = 0;
  /// In the ground plane of a 3D scene, rather than on the screen.
  bool level = false;

  Vec3 at(double time) const;
};

/// Goes where another object goes. Unlike the others it is no function of time, so the stepper moves it.
struct FollowRoute {
  std::string leader;
  Animated<Vec3> offset;
  /// The seconds in which it makes up 63% of the distance.
  double lag = 0;

  Vec3 at(double time) const { return offset.at(time); }
};

class Route {
 public:
  using Way = std::variant<Animated<Vec3>, PathRoute, CircleRoute, WanderRoute, FollowRoute>;

  Route(Vec3 point = {}) : way_(point) {}
  explicit Route(Way way) : way_(std::move(way)) {}

  /// Its particular way, or null if it has another.
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&way_);
  }

  template <class Kind>
  Kind* as() {
    return std::get_if<Kind>(&way_);
  }
  bool constant() const { return as<Animated<Vec3>>() != nullptr && as<Animated<Vec3>>()->constant(); }

  /// For a follower, this is relative to its leader.
  Vec3 at(double time) const {
    return std::visit([&](const auto& way) { return way.at(time); }, way_);
  }

  /// Over the tick that starts at `time`.
  Vec3 velocity_at(double time) const;

 private:
  Way way_;
};

}  // namespace wobble
