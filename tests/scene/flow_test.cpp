// Wind that presses on surfaces, water that resists, and creatures that react.
#include <fmt/core.h>

#include <algorithm>

#include "sim/fields/wind.hpp"
#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string in_still_air(int dimensions, const std::string& object) {
  return fmt::format(
      "{{dimensions: {}, world: {{bounds: none}}, objects: [{{name: b, {}}}, {{type: disturbance, wind: {}, "
      "air_density: 0.5}}]}}",
      dimensions, object, dimensions == 2 ? "[0, 0]" : "[0, 0, 0]");
}

TEST(FormDrag, TerminalSpeedIsWhereThePressureBearsTheWeight) {
  const auto speed_of = [](int dimensions, const std::string& object) {
    return length(Playback(in_still_air(dimensions, object)).at(2).velocity("b"));
  };
  // The squared cosine sums to pi r / 2 over half a circle, and to two thirds of a sphere's cross-section.
  EXPECT_NEAR(speed_of(2, "type: ball, radius: 20"), std::sqrt(980 * 2 * 20 / 0.5), 1);
  EXPECT_NEAR(speed_of(3, "type: ball, radius: 20"), std::sqrt(980 * 2 * 20 / 0.5), 1);
  EXPECT_NEAR(speed_of(2, "type: box, motion: dynamic, size: [100, 10]"), std::sqrt(980 * 10 / 0.5), 1);
  EXPECT_NEAR(speed_of(3, "type: box, motion: dynamic, size: [100, 10, 60]"), std::sqrt(980 * 10 / 0.5), 1);
  EXPECT_NEAR(speed_of(2, "type: gel, lattice: [11, 3], spacing: 10, stiffness: 20"), std::sqrt(980 * 20 / 0.5), 10);
}

TEST(FormDrag, TheLightestThingTakesOnTheWindsSpeedAndNoMore) {
  for (const char* object :
       {"type: ball", "type: box, motion: dynamic, size: [4, 90], angle: 20", "type: gel, lattice: [4, 4]"}) {
    Playback playback(weightless(
        fmt::format("{{name: b, density: 1e-6, {}}}, {{type: disturbance, wind: [300, 0], turbulence: 0}}", object)));
    for (int i = 1; i < 20; ++i) ASSERT_LE(playback.at(i * 0.01).velocity("b").x, 301) << object;
    EXPECT_GT(playback.velocity("b").x, 285) << object;
  }
}

TEST(FormDrag, ATiltedPlankGlidesAndRocks) {
  Playback playback(in_still_air(2, "type: box, motion: dynamic, position: [0, 0], size: [100, 3], angle: 25"));
  EXPECT_GT(playback.at(0.4).position("b").x, 5);
  double least = 0;
  for (int i = 5; i < 40; ++i) least = std::min(least, playback.at(0.1 * i).angle("b"));
  EXPECT_LT(least, -5);
}

TEST(Turbulence, HasItsSpeedAndNoSources) {
  for (const bool flat : {true, false}) {
    const Wind wind{{}, 1, Turbulence(Random(3), 120, flat, {}, {}).eddies(50)};
    Random random(4);
    double energy = 0;
    for (int i = 0; i < 2000; ++i) {
      const Vec3 place{random.between(0, 1e5), random.between(0, 1e5), flat ? 0 : random.between(0, 1e5)};
      energy += dot(wind.at(place), wind.at(place)) / 2000;
      double divergence = 0;
      for (int axis = 0; axis < 3; ++axis) {
        Vec3 step;
        step[axis] = 1e-3;
        divergence += (wind.at(place + step) - wind.at(place - step))[axis] / 2e-3;
      }
      ASSERT_NEAR(divergence, 0, 1e-3);
    }
    EXPECT_NEAR(std::sqrt(energy), 50, 4);
  }
}

TEST(Turbulence, RepeatsWithAPeriod) {
  Turbulence turbulence(Random(3), 120, true, 2.0, {300, 0});
  const Vec3 before = Wind{{}, 1, turbulence.eddies(50)}.at({10, 20});
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) turbulence.advance({300, 0}, tick_seconds);
  EXPECT_NEAR(length(Wind{{}, 1, turbulence.eddies(50)}.at({10, 20}) - before), 0, 1e-6);
}

std::string deep_in(const std::string& water, int dimensions, const std::string& object) {
  return fmt::format(
      "{{dimensions: {}, world: {{bounds: none}}, objects: [{{name: b, {}}}, {{type: disturbance, water: {{{}}}}}]}}",
      dimensions, object, water);
}

TEST(AddedMass, ABubbleStartsUpAtGInAPlaneAndTwiceThatInSpace) {
  for (const int dimensions : {2, 3}) {
    Playback playback(deep_in("drag: 0", dimensions, "type: ball, radius: 300, density: 1e-5"));
    EXPECT_NEAR(length(playback.at(0.05).velocity("b")) / 0.05, 980 * (dimensions - 1), 15);
  }
}

TEST(AddedMass, ACurrentCarriesBodiesAndGels) {
  for (const char* object : {"type: ball", "type: box, motion: dynamic", "type: gel, lattice: [4, 4]"})
    EXPECT_NEAR(Playback(deep_in("current: [80, 0]", 2, object)).at(6).velocity("b").x, 80, 1) << object;
}

std::string pond(const std::string& keys, const std::string& thing) {
  return room(
      fmt::format("{{type: chain, name: fish, skin: fish, spacing: 4, position: [600, 360], {}}}, "
                  "{{type: ball, name: thing, motion: none, start: 1, end: 4, position: {}}}",
                  keys, thing));
}

TEST(Reactions, WhatIsFledFromInASchoolIsItsHeads) {
  const auto distance_gone = [](const std::string& place) {
    Playback playback(
        "objects: [{type: chain, name: sharks, count: 2, spread: 1, segments: 51, spacing: 10, position: [640, 360]}, "
        "{type: chain, name: prey, flee: {from: sharks, radius: 200}, position: " +
        place + "}]");
    const Vec3 first = playback.position("prey");
    return length(playback.at(0.5).position("prey") - first);
  };
  EXPECT_GT(distance_gone("[700, 400]"), 30);
  EXPECT_LT(distance_gone("[150, 400]"), 1);
}

TEST(Reactions, OneOrManyFleeAndComeBack) {
  for (const int count : {1, 9}) {
    Playback playback(pond(fmt::format("count: {}, flee: {{from: thing, radius: 200}}", count), "[620, 350]"));
    const auto distances = [&](double time) {
      const std::vector<Vec3> points = playback.at(time).points("fish");
      std::vector<double> all;
      for (std::size_t head = 0; head < points.size(); head += 12) all.push_back(length(points[head] - Vec3{620, 350}));
      return std::ranges::minmax(all);
    };
    EXPECT_LT(distances(0.9).max, 100);
    EXPECT_GT(distances(3.9).min, 160);
    EXPECT_LT(distances(10).max, 120);
  }
}

TEST(Reactions, ItSeeksOnlyWhatIsInReach) {
  EXPECT_NEAR(Playback(pond("seek: {to: thing, radius: 400}", "[800, 300]")).at(3.9).position("fish").x, 800, 44);
  EXPECT_NEAR(Playback(pond("seek: {to: thing, radius: 100}", "[800, 300]")).at(3.9).position("fish").x, 600, 5);
}

}  // namespace
}  // namespace wobble
