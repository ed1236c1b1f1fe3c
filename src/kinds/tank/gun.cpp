#include "kinds/tank/gun.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {
namespace {

/// The seconds that it takes to swing to a shot or back, and that it holds still after one.
constexpr double swing = 0.6;
constexpr double hold = 0.3;

/// The same direction, within half a turn of `middle`.
Angle around(Angle middle, Angle angle) {
  return angle - Angle{360 * std::floor((angle - middle).degrees / 360 + 0.5)};
}

Angle overhead(Angle angle) { return around({-90}, angle); }

/// Before its first shot, a tank with no `aim` faces the way that it will fire or drive.
Angle first_angle(const TankSpec& spec) {
  const auto keys = spec.drive.keys();
  const auto moving = std::ranges::find_if(keys, [](const auto& key) { return key.value != 0; });
  const double drive = moving != keys.end() ? moving->value : spec.drive.first();
  const double way = !spec.shots.empty() ? cos(*spec.shots.front().angle) : drive;
  return {way < 0 ? -165.0 : -15.0};
}

}  // namespace

Gun gun_at(const TankSpec& spec, double time, Angle tilt) {
  const auto next = std::ranges::partition_point(spec.shots, [&](const Shot& s) { return has_reached(time, s.time); });
  const Shot* last = next == spec.shots.begin() ? nullptr : &*(next - 1);

  Gun gun{overhead(spec.aim ? spec.aim->at(time) : last != nullptr ? *last->angle : first_angle(spec))};
  // It keeps its aim on a slope, but goes round with a tank that tumbles.
  const Angle lean = around({0}, tilt);
  gun.angle += lean * smoothstep((std::abs(lean.degrees) - 15) / 60);

  if (last != nullptr) {
    gun.idle = std::max(time - last->time, 0.0);
    gun.angle = mix(overhead(*last->angle), gun.angle, smoothstep((gun.idle - hold) / swing));
  }
  if (next != spec.shots.end()) {
    const double start = std::max(next->time - swing, last != nullptr ? last->time : spec.start);
    const double share = time > start ? (time - start) / (0.8 * (next->time - start)) : 0;
    gun.angle = mix(gun.angle, overhead(*next->angle), smoothstep(share));
  }
  return gun;
}

}  // namespace wobble
