#pragma once

#include "anim/juggle.hpp"
#include "kinds/ball/pattern.hpp"
#include "kinds/common/body_spec.hpp"

namespace wobble {

struct BallSpec : BodySpec {
  /// Its trail is a little narrower than itself, and so stays hidden when it stretches.
  static constexpr double trail_per_radius = 1.5;

  BallSpec() {
    motion = Motion::dynamic;
    bounce = 0.6;
    gloss = 0.65;
    can_be_part = true;
  }

  struct Radius {
    struct Between {
      double min = 0;
      double max = 0;
    };
    Animated<double> keys{20};
    /// In place of `keys`, for a crowd.
    std::optional<Between> range;
  };

  Radius radius;
  std::shared_ptr<const Texture> image;
  Pattern pattern = Pattern::none;
  std::vector<Animated<Colour>> pattern_fill;
  Animated<double> shade;

  Animated<double> stretch;
  double max_stretch = 2;
  Animated<double> squash;
  double recover = 0.15;

  Boxed<JugglePlan> juggle;

  std::optional<int> count;
  Boxed<Animated<Aabb>> area;
  std::optional<double> rate;
  double spray = 0;
  std::vector<Fill> palette;

  void give_way_to_fill(double /*time*/) {  // NOLINT(*-shadowing-base-method)
    if (!palette.empty()) fill = std::exchange(palette, {}).front();
  }
  std::vector<Colour> inks_at(double time) const {
    std::vector<Colour> inks;
    inks.reserve(pattern_fill.size());
    for (const auto& ink : pattern_fill) inks.push_back(ink.at(time));
    return inks;
  }
  double radius_at(double time) const { return std::max(radius.keys.at(time), 0.0); }
  double scaled_radius_at(double time) const { return radius_at(time) * scale_at(time); }
};

Fields<BallSpec> ball_fields();

}  // namespace wobble
