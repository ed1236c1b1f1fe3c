#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string pool(const std::string& objects) {
  return "{size: [400, 600], objects: [{type: disturbance, name: sea, area: [[0, 200], [400, 600]], water: {drag: "
         "4}}, " +
         objects + "]}";
}

TEST(Wind, ZonesAddUpOnWhatTouchesThem) {
  Playback playback(weightless(R"(
      {type: disturbance, area: [[0, 0], [900, 100]], force: [30, 0]}, {type: disturbance, area: [[0, 0], [900, 100]], acceleration: [10, 0]},
      {type: ball, name: heavy, position: [50, 20], radius: 8, mass: 2}, {type: ball, name: outside, position: [50, 150], radius: 8},
      {type: box, name: edge, motion: dynamic, position: [50, 149], size: [50, 100], density: 3},
      {type: ball, name: scenery, position: [50, 60], motion: none})"),
                    {"outside.position=[400, 109]"});
  EXPECT_NEAR(playback.at(2).position("heavy").x, 50 + 25 * 2, 1e-6);
  EXPECT_NEAR(playback.velocity("edge").x, (30 / 1.5 + 10) * 2, 1e-6);
  EXPECT_EQ(playback.velocity("outside"), Vec3{});
  EXPECT_EQ(playback.velocity("scenery"), Vec3{});
}

TEST(Wind, ActsOnlyWhileItExistsAndOnWhatItAffects) {
  Playback playback(weightless(R"({type: disturbance, acceleration: [100, 0], start: 0.5, end: 0.75, affects: [a]},
                                  {type: ball, name: a, position: [0, 0]}, {type: ball, name: b, position: [0, 99]})"));
  EXPECT_NEAR(playback.at(1).velocity("a").x, 25, 1e-9);
  EXPECT_EQ(playback.velocity("b"), Vec3{});
  EXPECT_TRUE(
      contains(mistakes_in(weightless("{type: disturbance, affects: [nobody]}")), "no object is called 'nobody'"));
}

TEST(Wind, AMovingZoneActsWhileItPasses) {
  Playback playback(weightless(R"({type: ball, name: b, position: [300, 0], radius: 10},
      {type: disturbance, area: [[0, 0], [80, 900]], acceleration: [0, 100], position: {keys: [{time: 0, value: [0, 0]}, {time: 3, value: [600, 0]}]}})"));
  EXPECT_NEAR(playback.at(3).velocity("b").y, 100 * (80 + 20) / 200.0, 0.2);
}

TEST(Wind, GustsVarySmoothlyAroundTheMean) {
  Playback playback(weightless("{type: disturbance, name: wind, force: [100, 0], gust: 0.5, gust_time: 0.2}"));
  std::vector<double> forces;
  forces.reserve(4000);
  for (int step = 0; step < 4000; ++step) forces.push_back(playback.at(0.01 * step).read<Vec3>("wind", "force").x);
  double mean = 0;
  for (std::size_t i = 1; i < forces.size(); ++i) {
    ASSERT_NEAR(forces[i], forces[i - 1], 11);
    mean += forces[i] / 4000;
  }
  EXPECT_NEAR(mean, 100, 5);
  EXPECT_TRUE(std::ranges::min(forces) >= 50 && std::ranges::min(forces) < 65);
  EXPECT_TRUE(std::ranges::max(forces) <= 150 && std::ranges::max(forces) > 135);
}

TEST(Wind, DragIsExactAtAnyStrength) {
  for (const double drag : {4.0, 1e5}) {
    Playback playback(fmt::format(
        "{{world: {{bounds: none}}, objects: [{{type: disturbance, drag: {}}}, {{type: ball, name: b}}]}}", drag));
    EXPECT_NEAR(playback.at(0.5).velocity("b").y, 980 / drag * (1 - std::exp(-drag / 2)), 1e-6);
  }
}

TEST(Magnet, HoldsABallInACircularOrbit) {
  Playback playback(weightless(R"({type: disturbance, attract: {position: [0, 0], strength: 900}},
                                  {type: ball, name: b, position: [100, 0], velocity: [0, 300]})"));
  for (int second = 1; second <= 20; ++second) ASSERT_NEAR(length(playback.at(second).position("b")), 100, 0.01);
}

TEST(Water, DiscsAndSpheresFloatAsArchimedesSays) {
  for (const double density : {0.1, 0.5, 0.9}) {
    Playback disc(pool(fmt::format("{{type: ball, name: b, position: [200, 150], radius: 40, density: {}}}", density)),
                  {"sea.water.drag=12"});
    const double above = (200 - disc.at(15).position("b").y) / 40;
    EXPECT_NEAR((std::acos(above) - above * std::sqrt(1 - above * above)) / pi, density, 0.002);

    Playback sphere(fmt::format(
        "{{dimensions: 3, objects: [{{type: disturbance, area: [[-99, 0, -99], [99, 300, 99]], water: {{drag: 12}}}},"
        "{{type: ball, name: b, position: [0, 340, 0], radius: 40, density: {}}}]}}",
        density));
    const double cap = (340 - sphere.at(15).position("b").y) / 40;
    EXPECT_NEAR(cap * cap * (3 - cap) / 4, density, 0.002);
  }
}

TEST(Water, PlanksAndLogsRightThemselvesAndStonesSink) {
  Playback playback(
      pool(R"({type: box, name: plank, motion: dynamic, position: [90, 150], size: [120, 20], angle: 50, density: 0.25},
                            {type: rod, name: log, motion: dynamic, from: [200, 150], to: [260, 230], radius: 8, density: 0.5},
                            {type: ball, name: stone, position: [370, 300], density: 2.5})"));
  EXPECT_NEAR(playback.at(20).position("plank").y, 195, 0.1);
  EXPECT_NEAR(std::remainder(playback.angle("plank"), 180), 0, 0.2);
  EXPECT_NEAR(playback.position("log").y, 200, 0.1);
  EXPECT_NEAR(std::remainder(playback.angle("log") + 53.13, 180), 0, 0.2);
  EXPECT_NEAR(playback.position("stone").y, 580, 0.05);
}

TEST(Water, WithoutDragACorkNeverGainsHeightAndSettles) {
  Playback playback(pool("{type: ball, name: b, position: [200, 170], density: 0.3}"), {"sea.water.drag=0"});
  for (int step = 0; step < 300; ++step) ASSERT_GE(playback.at(step / 30.0).position("b").y, 170);
  EXPECT_LT(length(playback.velocity("b")), 0.05);
}

TEST(Water, SlowsTheSpinOfWhatIsUnderIt) {
  Playback playback(pool("{type: ball, name: b, position: [200, 400], angular_velocity: 400}"));
  EXPECT_NEAR(playback.at(5).angle("b"), 400 / 4.0, 0.5);
}

TEST(Water, OnlyEnteringItSplashes) {
  Playback playback(
      pool("{type: ball, position: [99, 57.5], density: 3}, {type: ball, position: [300, 300], velocity: [0, 99], "
           "density: 3}"));
  std::vector<Event> events = playback.at(0.7).events();
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].type, Event::Type::splash);
  EXPECT_NEAR(events[0].time, 0.5, 0.002);
  EXPECT_NEAR(events[0].speed, 490, 2);
  EXPECT_TRUE(near(events[0].position, {99, 200}, 1));
}

}  // namespace
}  // namespace wobble
