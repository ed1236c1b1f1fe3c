#include "kinds/tank/tank_spec.hpp"

#include <map>

#include "kinds/kind.hpp"

namespace wobble {
namespace {

using namespace types;

constexpr Range speeds{0, 100'000};

Type<Shot> shot() {
  return Fields<Shot>("shot", "A tank's shell, which explodes where it hits.")
      .require("time", &Shot::time, moment(), "When it is fired.")
      .add("angle", &Shot::angle, degrees(),
           "-45 is up and to the right, however the tank stands. By default the tank's `aim`, or else -45.")
      .add("speed", &Shot::speed, number(speeds, "px/s"), "At the muzzle.")
      .add("radius", &Shot::radius, pixels({0, 100'000}), "Of its crater.")
      .add("blast", &Shot::blast, number(speeds, "px/s"), "In place of the tank's.")
      .type();
}

void complete(TankSpec& spec, const Written& written) {
  if (!written.context().flat()) written.complain("type", "a tank is for 2D scenes; remove it");
  std::multimap<double, Shot> by_time;
  for (std::size_t i = 0; i < spec.shots.size(); ++i) {
    const Shot& shot = spec.shots[i];
    const Place place = written.node().find("shots")->children[i]->place;
    if (has_reached(shot.time, spec.start) && !has_reached(shot.time, spec.end)) {
      by_time.emplace(shot.time, shot);
      written.reader().note_onset(place, shot.time, "this shot is fired");
    } else {
      written.reader().diagnostics.warn(
          place, "this shot has no effect outside the tank's 'start' and 'end'; remove it, or change its 'time'");
    }
  }
  if (!by_time.empty()) spec.feels_disturbances = true;  // its shells do
  spec.shots.clear();
  for (auto& [time, shot] : by_time) {
    if (!shot.angle) shot.angle = spec.aim ? spec.aim->at(time) : Angle{-45};
    if (!shot.blast) shot.blast = spec.blast;
    spec.shots.push_back(shot);
  }
}

}  // namespace

Fields<TankSpec> tank_fields() {
  return kind_fields<TankSpec>("tank", "In 2D: a rigid body with driven tracks and a gun.", body_fields())
      .add("size", &TankSpec::size, pair("px", {1, 100'000}), "Of its whole body, without the barrel.")
      .add("drive", &TankSpec::drive, animated(number({-10'000, 10'000}, "px/s")),
           "The speed of its tracks, to its right. 0 brakes.")
      .add("aim", &TankSpec::aim, animated(degrees()),
           "Where the barrel points between shots. By default it stays as it last fired.")
      .add("shots", &TankSpec::shots, list(shot(), 0, 10'000), "Only those between its `start` and `end` are fired.")
      .add("blast", &TankSpec::blast, number(speeds, "px/s"), "The `speed` of its shells' explosions.")
      .finish(complete)
      .only_in_3d({"gloss"})
      .no_effect({"blast"}, [](const TankSpec& spec) { return spec.shots.empty(); }, "without 'shots'", "add some");
}

}  // namespace wobble
