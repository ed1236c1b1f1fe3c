#pragma once

#include "kinds/common/body_spec.hpp"

namespace wobble {

struct Shot {
  double time = 0;
  /// Once the tank has been read, this and `blast` are always there.
  std::optional<Angle> angle;
  double speed = 700;
  double radius = 40;
  std::optional<double> blast;
};

struct TankSpec : BodySpec {
  TankSpec() {
    motion = Motion::dynamic;
    friction = 2;
    fill = Colour::hex(0x6f9a45);
  }

  Vec2 size{48, 24};
  Animated<double> drive;
  std::optional<Animated<Angle>> aim;
  /// In order of time.
  std::vector<Shot> shots;
  double blast = 300;

  /// Its ends are round, so that the tracks ride up onto what they meet.
  BoxShape shape() const { return {to_vec3(size), 0.4 * std::min(size.x, size.y)}; }
};

Fields<TankSpec> tank_fields();

}  // namespace wobble
