#include <fmt/core.h>

#include <algorithm>

#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

/// 240 px square.
std::string tank(const std::string& objects) { return "{size: [240, 240], objects: [" + objects + "]}"; }
/// A liquid `w` whose top is at this y.
std::string filled_to(double top, const std::string& more = "") {
  return fmt::format("{{type: liquid, name: w, area: [[0, {}], [240, 240]], viscosity: 0.1, {}}}, ", top, more);
}

std::int64_t count_of(const Playback& playback) { return playback.read<std::int64_t>("w", "count"); }
Aabb bounds_of_liquid(const Playback& playback) { return playback.read<Aabb>("w", "bounds"); }
double share_where(const Playback& playback, FunctionRef<bool(Vec3)> holds) {
  const std::vector<Vec3> points = playback.points("w");
  return static_cast<double>(std::ranges::count_if(points, holds)) / static_cast<double>(points.size());
}

TEST(Liquid, StartsAsItsAreaOrShapeRoundWhatIsThere) {
  EXPECT_EQ(count_of(Playback(tank(filled_to(90)))), 240 * 150 / 16);
  const Playback ring(
      tank("{type: liquid, name: w, spacing: 2, shape: {ring: {radius: 60, thickness: 20}}, scale: 1.5}"));
  EXPECT_NEAR(count_of(ring), 2 * pi * 90 * 30 / 4, 25);
  EXPECT_NEAR(length(ring.position("w") - Vec3{120, 120}), 0, 0.5);
  // The box is listed later, and the area reaches past the bounds.
  const Playback stone(tank(
      "{type: liquid, name: w, area: [[-40, 120], [280, 280]]}, {type: box, position: [120, 200], size: [80, 40]}"));
  EXPECT_EQ(count_of(stone), (240 * 120 - 80 * 40) / 16);
}

TEST(Liquid, PoursWidthTimesSpeedUntilItStopsAndIsGoneAtItsEnd) {
  Playback playback(
      tank("{type: liquid, name: w, start: 0.5, end: 3, pour: {position: [120, -30], velocity: [0, 300], width: 18, "
           "until: 2}}"));
  EXPECT_EQ(playback.at(0.5).position("w").x, 120);
  EXPECT_NEAR(count_of(playback.at(1)), 18 * 300 * 0.5 / 16, 6);
  EXPECT_NEAR(count_of(playback.at(2.9)), 18 * 300 * 1.5 / 16, 6);
  EXPECT_GT(bounds_of_liquid(playback).min.y, 0) << "it has come in through the ceiling";
  EXPECT_FALSE(playback.at(3).exists("w"));
}

TEST(Liquid, FallsFreelyAlsoFromACeiling) {
  Playback playback(tank("{type: liquid, name: w, area: [[60, 0], [180, 40]]}"));
  EXPECT_NEAR(playback.at(0.5).position("w").y, 20 + 490 * 0.25, 2);
}

TEST(Liquid, ComesToRestLevelAndKeepsItsVolumeAtAnyDepth) {
  for (const double depth : {60, 1200}) {
    Playback playback(fmt::format(
        "{{size: [120, 2000], objects: [{{type: liquid, name: w, viscosity: 0.1, area: [[0, {}], [80, 2000]]}}]}}",
        2000 - 1.5 * depth));
    const std::vector<Vec3> before = playback.at(9).points("w");
    EXPECT_NEAR(2 * (2000 - playback.position("w").y), depth, 0.015 * depth);
    EXPECT_NEAR(playback.position("w").x, 60, 1);
    const std::vector<Vec3> after = playback.at(9.2).points("w");
    double moved = 0;
    for (std::size_t i = 0; i < after.size(); ++i)
      moved += length(after[i] - before[i]) / static_cast<double>(after.size());
    EXPECT_LT(moved, 0.1) << depth;
  }
}

TEST(Liquid, SloshesWithThePeriodOfAGravityWave) {
  Playback playback(
      tank("{type: liquid, name: w, tension: 0, shape: {polygon: [[0, 112], [240, 128], [240, 240], [0, 240]]}}"));
  const double k = pi / 240;
  const double period = 2 * pi / std::sqrt(980 * k * std::tanh(k * 120));
  const double start = playback.position("w").x - 120;
  EXPECT_NEAR(playback.at(period / 2).position("w").x - 120, -start, 0.35 * std::abs(start));
  EXPECT_NEAR(playback.at(1.25 * period).position("w").x - 120, 0, 0.25 * std::abs(start));
}

TEST(Liquid, LeavesAHoleAtTorricellisSpeed) {
  Playback playback(R"({world: {bounds: none}, objects: [{type: liquid, name: w, area: [[0, 0], [400, 200]]},
      {type: box, position: [-5, 100], size: [10, 220], repeat: {count: 2, step: [410, 0]}},
      {type: box, position: [88, 202], size: [176, 4], repeat: {count: 2, step: [224, 0]}}]})");
  const auto inside = [&](double time) {
    return 400 * 200 * share_where(playback.at(time), [](Vec3 p) { return p.y < 200; });
  };
  const double first = inside(0.8);
  const double second = inside(1.3);
  // A jet from a sharp slot contracts to pi / (pi + 2) of it.
  const double flow = 0.611 * 48 * std::sqrt(2 * 980 * (first + second) / 800);
  EXPECT_NEAR((first - second) / 0.5, flow, 0.2 * flow);
}

TEST(Liquid, NeverPassesAWallHoweverThinOrFast) {
  const std::string lake = "{type: liquid, name: w, area: [[0, 80], [90, 240]], velocity: [1500, 0]}, ";
  for (const char* wall :
       {"{type: rod, from: [110, 0], to: [130, 240], radius: 0.05}",
        "{type: gel, lattice: [25], spacing: 10, position: [120, 120], angle: 90, motion: static}",
        "{type: gel, lattice: [4, 25], spacing: 10, position: [120, 120], pin: [top, bottom], stiffness: 60}"}) {
    Playback playback(tank(lake + wall));
    for (int frame = 1; frame < 40; ++frame) ASSERT_LT(bounds_of_liquid(playback.at(frame / 27.0)).max.x, 150) << wall;
  }
}

TEST(Liquid, StaysInAShakenOrFallingRing) {
  for (const char* motion : {"position: {circle: {center: [120, 120], radius: 40, period: 0.4}}, angle: {keys: [{time: "
                             "0, value: 0}, {time: 2, value: 900}]}",
                             "position: [160, 120], motion: dynamic, velocity: [-900, -500], density: 3"}) {
    Playback playback(
        tank(fmt::format("{{type: liquid, name: w, shape: {{circle: 36}}, position: [160, 120]}},"
                         "{{type: solid, name: cup, shape: {{ring: {{radius: 50, thickness: 2}}}}, {}}}",
                         motion)));
    for (int frame = 1; frame < 60; ++frame) {
      const Vec3 centre = playback.at(frame / 31.0).position("cup");
      ASSERT_EQ(share_where(playback, [&](Vec3 p) { return length(p - centre) > 50.5; }), 0) << motion << frame;
    }
  }
}

TEST(Liquid, FloatsBodiesAndGelsByArchimedesAndIsRaisedByThem) {
  struct Float {
    const char* keys;
    double area;
    double density;
    /// Of its centre above the surface.
    double height;
  };
  for (const auto& [keys, area, density, height] :
       {Float{"type: box, motion: dynamic, size: [123, 40]", 4920, 0.5, 0},
        Float{"type: box, motion: dynamic, size: [100, 30]", 3000, 0.001, 15},
        Float{"type: ball, radius: 25", 1963, 0.5, 0}, Float{"type: ball, radius: 3", 28, 0.5, 0},
        Float{"type: gel, lattice: [11, 4], spacing: 10, stiffness: 3", 3000, 0.1, 12}}) {
    Playback playback(
        tank(filled_to(140) + fmt::format("{{name: b, position: [120, 110], density: {}, {}}}", density, keys)));
    double y = 0;
    for (int i = 0; i < 10; ++i) y += playback.at(5 + 0.1 * i).position("b").y / 10;
    EXPECT_NEAR(y, 140 - area * density / 240 - height, 1.5) << keys;
    EXPECT_LT(length(playback.velocity("b")), 6) << keys;
  }
}

TEST(Liquid, AGelThatHoldsItBackComesToRest) {
  Playback playback(R"(objects:
    - {type: gel, name: dam, shape: {polygon: [[500, 720], [520, 330], [570, 330], [620, 720]]}, pin: bottom,
       settle: true, stiffness: 20, spacing: 10}
    - {type: liquid, area: [[0, 380], [540, 720]], spacing: 6})");
  const auto sway_from = [&](double start) {
    Aabb seen;
    for (int i = 0; i < 30; ++i) seen.include(playback.at(start + i / 30.0).position("dam"));
    return seen.size().x;
  };
  const double first = sway_from(0);
  EXPECT_LT(sway_from(6), first / 5);
}

TEST(Liquid, ARuleMayNameItInASplash) {
  Playback playback(R"({counters: {n: 0}, rules: [{when: {splash: [b, l]}, do: {add: n, value: 1}}],
    objects: [{type: liquid, name: l, area: [[0, 660], [1280, 720]], spacing: 10}, {type: ball, name: b}]})");
  EXPECT_TRUE(playback.scene().warnings.empty());
  EXPECT_EQ(playback.at(0.9).counter(), 1);
}

TEST(Liquid, LiftsACorkOffTheBottomAndNotAFullCupOffADryFloor) {
  Playback cork(
      tank("{type: liquid, area: [[0, 100], [240, 240]]}, "
           "{type: box, name: b, motion: dynamic, position: [120, 225], size: [80, 30], density: 0.4}"));
  EXPECT_LT(cork.at(3).position("b").y, 125);

  Playback cup(tank(R"({type: liquid, name: w, area: [[80, 140], [160, 236]]},
      {type: polygon, name: b, motion: dynamic, density: 0.5, points: [[76, 120], [80, 120], [80, 236], [160, 236], [160, 120], [164, 120], [164, 240], [76, 240]]})"));
  const Vec3 start = cup.position("b");
  EXPECT_NEAR(length(cup.at(2).position("b") - start), 0, 0.3);
}

TEST(Liquid, WeighsOnWhatHoldsIt) {
  Playback playback(tank(R"({type: liquid, name: w, area: [[80, 100], [160, 196]], density: 2, viscosity: 0.1},
      {type: polygon, name: b, motion: dynamic, mass: 0.5, points: [[76, 80], [80, 80], [80, 196], [160, 196], [160, 80], [164, 80], [164, 200], [76, 200]]},
      {type: weld, name: scales, bodies: b, position: [120, 200]})"));
  const double weight = (0.5 + 2 * 80 * 96 / 1e4) * 980;
  EXPECT_NEAR(playback.at(2).read<double>("scales", "force"), weight, 0.02 * weight);
}

TEST(Liquid, MakesRoomForABodyThatAppearsInIt) {
  Playback playback(tank(filled_to(140) + "{type: box, position: [120, 210], size: [80, 60], start: 0.2}"));
  EXPECT_EQ(share_where(playback.at(3), [](Vec3 p) { return std::abs(p.x - 120) < 39 && p.y > 181; }), 0);
  EXPECT_NEAR(bounds_of_liquid(playback).min.y, 140 - 20 + 1, 4);
}

TEST(Liquid, PassesThroughWhatItIgnores) {
  Playback playback(
      tank("{type: liquid, name: w, area: [[80, 20], [160, 60]], ignores: sieve}, {type: box, name: sieve, position: "
           "[120, 100], size: [240, 9]}"));
  EXPECT_GT(playback.at(1.5).position("w").y, 200);
}

TEST(Liquid, TheDenserOfTwoEndsBelow) {
  Playback playback(tank(R"({type: liquid, name: oil, area: [[0, 180], [240, 240]], density: 0.6},
                            {type: liquid, name: w, area: [[0, 120], [240, 180]], density: 1.2})"));
  EXPECT_NEAR(playback.at(10).position("w").y, 210, 2.5);
  EXPECT_NEAR(playback.position("oil").y, 150, 2.5);
}

TEST(Liquid, HoneySpreadsAsAViscousCurrent) {
  Playback playback(room("{type: liquid, name: w, area: [[590, 600], [690, 720]], viscosity: 1, tension: 0}"));
  // Huppert (1982): the half width is 1.411 (g q³ t / 3 nu)^(1/5), for a half area q.
  const double half_width = 1.411 * std::pow(980 * std::pow(6000.0, 3) * 6 / 3e5, 0.2);
  EXPECT_NEAR(bounds_of_liquid(playback.at(6)).size().x / 2, half_width, 0.25 * half_width);
}

TEST(Liquid, TensionRoundsAWeightlessDrop) {
  Playback playback(weightless("{type: liquid, name: w, area: [[0, 0], [100, 40]], tension: 0.6}"));
  const Vec3 size = bounds_of_liquid(playback.at(5)).size();
  const double diameter = 2 * std::sqrt(4000 / pi);
  EXPECT_NEAR(size.x, diameter - 2, 7);
  EXPECT_NEAR(size.y, diameter - 2, 7);
}

TEST(Liquid, FeelsDisturbancesAndExplosions) {
  Playback tilted(tank(filled_to(120) + "{type: disturbance, acceleration: [245, 0], drag: 2}"));
  // Under a surface of slope s, the centroid is s w² / 12 h off the middle.
  EXPECT_NEAR(tilted.at(5).position("w").x, 120 + 0.25 * 240 * 240 / (12 * 120), 1);

  Playback blown(
      weightless("{type: liquid, name: w, shape: {circle: 6}}, {type: disturbance, wind: [200, 0], air_density: 0.2, "
                 "turbulence: 0}"));
  EXPECT_NEAR(blown.at(3).velocity("w").x, 180, 20);

  Playback blasted(
      tank(filled_to(160) + "{type: explosion, position: [120, 210], radius: 30, speed: 900, start: 0.2}"));
  EXPECT_GT(share_where(blasted.at(0.5), [](Vec3 p) { return p.y < 130; }), 0.1);
}

TEST(Liquid, ABodyThatFallsInSplashesOnce) {
  Playback playback(tank(filled_to(140) + "{type: ball, name: b, position: [120, 30], radius: 20, density: 3}"));
  std::vector<Event> events = playback.at(1.5).events();
  std::erase_if(events, [](const Event& event) { return event.type != Event::Type::splash; });
  ASSERT_EQ(events.size(), 1);
  EXPECT_NEAR(events[0].time, std::sqrt(2 * 90 / 980.0), 0.025);
  EXPECT_NEAR(events[0].speed, std::sqrt(2 * 90 * 980.0), 25);
}

TEST(Liquid, WhatFallsForEverIsLostAtLast) {
  Playback playback(
      "{world: {bounds: none, gravity: [0, 1e5]}, objects: [{type: liquid, name: w, spacing: 1, area: [[0, 0], [8, "
      "8]]}]}");
  EXPECT_EQ(count_of(playback.at(1)), 64);
  EXPECT_EQ(count_of(playback.at(2)), 0);
}

TEST(Liquid, MistakesNameTheCure) {
  EXPECT_TRUE(contains(mistakes_in(space("{type: liquid, area: [[0, 0, 0], [9, 9, 9]]}")), "'dimensions: 2'"));
  EXPECT_TRUE(contains(mistakes_in(room("{type: liquid}")), "needs an 'area'"));
  EXPECT_TRUE(contains(mistakes_in(room("{type: liquid, area: [[0, 0], [9, 9]], shape: {circle: 9}}")), "remove one"));
  EXPECT_TRUE(contains(mistakes_in(room("{type: liquid, area: [[0, 0], [9000, 9000]], spacing: 1}")), "the limit"));
  // The finer spacing holds for both.
  EXPECT_THROW(Playback(room("{type: liquid, area: [[0, 0], [9000, 9000]], spacing: 99}, {type: liquid, spacing: 1, "
                             "pour: {position: [0, 0]}}")),
               Error);
}

}  // namespace
}  // namespace wobble
