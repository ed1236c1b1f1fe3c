#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

/// Stiff ground with its top at y = 640.
const std::string ground =
    "{type: gel, name: ground, lattice: [81, 6], position: [640, 680], pin: [bottom], "
    "stiffness: 20, settle: true, friction: 1}";

Aabb bounds(const Playback& playback, const std::string& gel) { return playback.read<Aabb>(gel, "bounds"); }

std::vector<Event> events_of(Playback& playback, Event::Type type) {
  std::vector<Event> events = playback.events();
  std::erase_if(events, [&](const Event& event) { return event.type != type; });
  return events;
}

TEST(GelContacts, ADroppedGelHitsTheFloorWhenItShouldAndComesToRestOnIt) {
  Playback playback(room("{type: gel, name: g, lattice: [6, 6], position: [640, 480]}"));
  playback.at(0.7);
  const std::vector<Event> hits = events_of(playback, Event::Type::hit);
  ASSERT_EQ(hits.size(), 1);
  EXPECT_NEAR(hits[0].time, std::sqrt(2 * 200 / 980.0), 0.003);
  EXPECT_NEAR(hits[0].speed, std::sqrt(2 * 200 * 980.0), 3);
  EXPECT_LT(length(playback.at(7).velocity("g")), 0.5);
  EXPECT_NEAR(bounds(playback, "g").max.y, 720, 0.05);
  EXPECT_NEAR(playback.position("g").x, 640, 1);
}

TEST(GelContacts, MomentumIsKeptBetweenAGelAndAnythingFree) {
  for (const std::string other : {"type: ball, radius: 15", "type: box, size: [30, 20], angle: 20, motion: dynamic",
                                  "type: gel, lattice: [3, 3], stiffness: 30", "type: gel, lattice: [5], angle: 70"}) {
    Playback playback(weightless(
        fmt::format("{{type: gel, name: g, lattice: [6, 5], position: [0, 0], velocity: [100, 0], mass: 0.5}},"
                    "{{name: b, position: [120, 9], velocity: [-100, 0], mass: 0.1, {}}}",
                    other)));
    playback.at(2);
    EXPECT_TRUE(near(playback.velocity("g") * 0.5 + playback.velocity("b") * 0.1, {40, 0}, 0.05)) << other;
    EXPECT_GT(playback.velocity("b").x, 30) << other;
  }
}

TEST(GelContacts, AGelDoesNotChangeABodyThatItNeverTouches) {
  const std::string ball = "{type: ball, name: b, position: [100, 100], velocity: [30, 0]}";
  Playback alone(room(ball));
  Playback beside(room(ball + ", {type: gel, lattice: [4, 4], position: [900, 600], stiffness: 100}"));
  EXPECT_EQ(alone.at(2).position("b"), beside.at(2).position("b"));
}

TEST(GelContacts, FastAndSmallThingsDoNotPassThrough) {
  for (const std::string target : {"lattice: [2, 21], pin: [top, bottom], stiffness: 50",
                                   "lattice: [21], angle: 90, pin: [[[-9, -999], [9, 999]]]"}) {
    Playback playback(
        weightless(fmt::format("{{type: gel, position: [0, 0], {}}}, {{type: ball, name: b, radius: 1, position: "
                               "[-300, 7], velocity: [20000, 0]}}",
                               target)));
    EXPECT_LT(playback.at(0.2).position("b").x, 0) << target;
  }
}

TEST(GelContacts, ABallBouncesOffAFixedGelAsOffABox) {
  Playback playback(weightless(R"({type: gel, lattice: [4, 9], position: [0, 0], motion: static},
                                  {type: ball, name: b, position: [-100, 5], velocity: [500, 0], bounce: 0.6})"));
  EXPECT_TRUE(near(playback.at(0.5).velocity("b"), {-300, 0}, 0.5));
}

TEST(GelContacts, ABallRollsOverLevelGroundWithoutBumps) {
  Playback playback(room(ground + ", {type: ball, name: b, position: [100, 620], velocity: [450, 0], friction: 1}"));
  for (int i = 1; i <= 60; ++i) EXPECT_NEAR(playback.at(i / 30.0).position("b").y, 620, 0.3);
  // A disc that skids until it rolls keeps two thirds of its speed.
  EXPECT_NEAR(playback.velocity("b").x, 300, 6);
}

TEST(GelContacts, ABoxSlidesOverGroundAsFarAsFrictionSays) {
  Playback playback(room(ground + R"(, {type: box, name: b, size: [60, 20], position: [100, 630], velocity: [400, 0],
                                        motion: dynamic, friction: 0.2})"));
  EXPECT_NEAR(playback.at(3).position("b").x - 100, 400 * 400 / (2 * 0.2 * 980), 12);
  EXPECT_LT(length(playback.velocity("b")), 0.1);
}

TEST(GelContacts, AGelHoldsOnASlopeOrSlidesByCoulombsLaw) {
  for (const double friction : {0.2, 0.6}) {
    Playback playback(fmt::format(R"({{world: {{gravity: [400, 900], bounds: floor}}, objects: [
        {{type: gel, name: g, lattice: [7, 3], position: [0, 704], stiffness: 3, friction: {}}}]}})",
                                  friction));
    EXPECT_NEAR(playback.at(2).velocity("g").x, 2 * std::max(400 - friction * 900, 0.0), 3);
    if (friction > 0.5) {
      EXPECT_NEAR(playback.position("g").x, 0, 0.5);
    }
  }
}

TEST(GelContacts, ALightBallBearsAHeavyGel) {
  Playback playback(room(R"({type: ball, name: a, radius: 10, position: [600, 710], friction: 1},
                            {type: ball, name: b, radius: 10, position: [680, 710], friction: 1},
                            {type: gel, name: g, lattice: [9, 5], position: [640, 668], stiffness: 5, density: 3})"));
  EXPECT_NEAR(playback.at(3).position("a").y, 710, 0.2);
  EXPECT_NEAR(playback.position("g").y, 668, 3);
  EXPECT_LT(std::abs(playback.velocity("g").y), 0.5);
}

TEST(GelContacts, GelsStackEvenWithTheirCornersInLine) {
  Playback flat(room(R"({type: gel, lattice: [7, 4], position: [640, 696], stiffness: 2},
                        {type: gel, name: top, lattice: [7, 4], position: [640, 620], stiffness: 2})"));
  EXPECT_TRUE(near(flat.at(4).position("top"), {640, 648}, 1.5));
  Playback solid(space(R"({type: gel, lattice: [4, 3, 4], position: [0, 16, 0], stiffness: 2},
                          {type: gel, name: top, lattice: [4, 3, 4], position: [0, 60, 0], stiffness: 2})"));
  EXPECT_TRUE(near(solid.at(3).position("top"), {0, 48, 0}, 1.5));
}

TEST(GelContacts, AGelRestsOnRodsFarThinnerThanItsSpacing) {
  Playback flat(room(R"({type: gel, name: g, lattice: [8, 4], position: [640, 300], stiffness: 2},
                        {type: rod, from: [608, 400], to: [608, 500], radius: 0.5},
                        {type: rod, from: [672, 400], to: [672, 500], radius: 0.5})"));
  EXPECT_NEAR(flat.at(3).position("g").y, 376, 5);
  Playback solid(space(R"({type: gel, name: g, lattice: [6, 3, 4], position: [0, 160, 0], stiffness: 2},
                          {type: rod, from: [-16, 100, -200], to: [-16, 100, 200], radius: 0.5},
                          {type: rod, from: [16, 100, -200], to: [16, 100, 200], radius: 0.5})"));
  EXPECT_NEAR(solid.at(3).position("g").y, 116, 3);
}

TEST(GelContacts, AGelRestsOnTheRidgeOfABoxAndOnHexagons) {
  Playback ridges(space(R"({type: gel, name: g, lattice: [6, 3, 4], position: [0, 150, 0], stiffness: 5},
      {type: box, size: [20, 20, 300], position: [-16, 100, 0], angle: 45, axis: [0, 0, 1]},
      {type: box, size: [20, 20, 300], position: [16, 100, 0], angle: 45, axis: [0, 0, 1]})"));
  EXPECT_NEAR(ridges.at(3).position("g").y, 100 + 10 * std::sqrt(2.0) + 16, 1.5);
  Playback tiles(space(R"({type: gel, name: g, lattice: [4, 3, 4], position: [3, 80, 5], stiffness: 5},
      {type: hex_spiral, rings: 4, tile: 12, height: 30, jitter: 0, progress: 1, position: [0, 0, 0]})"));
  EXPECT_NEAR(bounds(tiles.at(3), "g").min.y, 30, 0.3);
}

TEST(GelContacts, AGelLandsOnItself) {
  // A C on its side, whose upper arm sags onto the lower one.
  Playback playback(room(R"({type: gel, name: g, position: [640, 670], spacing: 10, stiffness: 0.05, shape: {polygon:
      [[-150, -50], [150, -50], [150, -20], [-120, -20], [-120, 20], [150, 20], [150, 50], [-150, 50]]}})"));
  playback.at(5);
  double highest = 720;
  for (const Vec3 point : playback.points("g")) {
    if (point.x > 720) highest = std::min(highest, point.y);
  }
  EXPECT_NEAR(highest, 720 - 60, 5);
}

TEST(GelContacts, AClothCatchesABallAndStringsCrossInSpace) {
  Playback net(space(R"({type: gel, lattice: [9, 9], position: [0, 200, 0], angle: 90, axis: [1, 0, 0], stiffness: 2,
                         pin: [left, right]}, {type: ball, name: b, radius: 4, position: [5, 400, 3], bounce: 0},
                        {type: disturbance, drag: 1})"));
  EXPECT_NEAR(net.at(1.5).position("b").y, 200, 25);
  Playback strings(space(R"({type: gel, lattice: [8], position: [0, 200, 0], pin: [left, right], thickness: 2},
      {type: gel, name: s, lattice: [8], position: [0, 230, 0], angle: 90, thickness: 2, friction: 1})"));
  EXPECT_GT(strings.at(1).position("s").y, 140);
}

TEST(GelContacts, AStringCoilsUpWithoutCrossingItselfAndLiesStill) {
  Playback playback(room("{type: gel, name: s, lattice: [40], spacing: 10, position: [640, 310], angle: 87}"));
  const std::vector<Vec3> earlier = playback.at(8).points("s");
  const std::vector<Vec3> points = playback.at(8.5).points("s");
  const auto side = [&](std::size_t link, std::size_t point) {
    return cross((points[link + 1] - points[link]).xy(), (points[point] - points[link]).xy());
  };
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    EXPECT_TRUE(near(points[i], earlier[i], 0.5));
    for (std::size_t k = 0; k + 1 < i; ++k)
      EXPECT_FALSE(side(i, k) * side(i, k + 1) < 0 && side(k, i) * side(k, i + 1) < 0) << i << " crosses " << k;
  }
}

TEST(GelContacts, NoGelStaysInsideOutAfterAHardLanding) {
  for (const std::string volume : {"foam", "neighbours", "cells"}) {
    for (const std::string drop :
         {"angle: 10, stiffness: 0.07", "angle: 20, stiffness: 0.05", "angle: 10, velocity: [0, 2500]"}) {
      Playback playback(room(
          fmt::format("{{type: gel, name: g, lattice: [7, 7], position: [640, 60], volume: {}, {}}}", volume, drop)));
      EXPECT_GT(playback.at(6).read<double>("g", "volume"), 0.7) << volume << ", " << drop;
    }
  }
}

TEST(GelContacts, AStringOrAClothThatLandsOnEndBuckles) {
  Playback string(room("{type: gel, name: g, lattice: [10], position: [640, 600], angle: 90}"));
  EXPECT_LT(bounds(string.at(3), "g").size().y, 50);
  Playback cloth(space("{type: gel, name: g, lattice: [8, 8], position: [0, 200, 0]}"));
  EXPECT_LT(bounds(cloth.at(3), "g").size().y, 50);
}

TEST(GelContacts, AGelFallsInFromOutsideAndLandMayReachPastTheBounds) {
  Playback falling(room("{type: gel, name: g, lattice: [4, 4], position: [640, -100]}"));
  EXPECT_NEAR(falling.at(1).position("g").y, -100 + 490, 1);
  Playback wide(room("{type: gel, name: g, lattice: [101, 9], position: [640, 700], pin: [bottom], settle: true}"));
  EXPECT_TRUE(near(bounds(wide.at(1), "g").min, {-160, 636}, 0.25));
}

TEST(GelContacts, BodiesWrittenInsideAGelComeOutOnTop) {
  Playback playback(room(ground + R"(, {type: ball, name: a, radius: 5, position: [300, 670]},
      {type: box, name: b, size: [48, 24], position: [600, 665], motion: dynamic, start: 0.5})"));
  EXPECT_TRUE(near(playback.at(3).position("a"), {300, 635}, 2));
  EXPECT_TRUE(near(playback.position("b"), {600, 628}, 2));
}

TEST(GelContacts, AGelSettlesOnTheFloorWithoutPins) {
  Playback playback(room("{type: gel, name: g, lattice: [9, 9], position: [640, 656], settle: true}"));
  for (int i = 1; i < 10; ++i) EXPECT_NEAR(bounds(playback.at(0.07 * i), "g").min.y, 592, 0.25);
}

TEST(GelContacts, AGelSplashesOnceAndFloatsAsItsDensitySays) {
  Playback playback(room(R"({type: gel, name: g, lattice: [11, 4], position: [640, 326], density: 0.75},
                            {type: disturbance, area: [[0, 400], [1280, 720]], water: {drag: 8}})"));
  EXPECT_NEAR(playback.at(8).position("g").y, 400 + 48 / 4.0, 1);
  const std::vector<Event> splashes = events_of(playback, Event::Type::splash);
  ASSERT_EQ(splashes.size(), 1);
  EXPECT_NEAR(splashes[0].time, std::sqrt(2 * 50 / 980.0), 0.03);
}

TEST(GelContacts, EachPieceSplashesWhereItEnters) {
  Playback playback(room(R"({type: gel, shape: {text: I I, font_size: 100, letter_spacing: 200}, position: [640, 200]},
                            {type: disturbance, area: [[0, 400], [1280, 720]], water: {}})"));
  const std::vector<Event> splashes = events_of(playback.at(0.8), Event::Type::splash);
  ASSERT_EQ(splashes.size(), 2);
  EXPECT_NEAR(splashes[0].position.x + splashes[1].position.x, 2 * 640, 2);
  EXPECT_GT(std::abs(splashes[0].position.x - splashes[1].position.x), 400);
  EXPECT_NEAR(splashes[0].speed, 980 * splashes[0].time, 15);
}

TEST(GelContacts, AnUprightGelFloatsOnEndAtItsUsualDepth) {
  const std::string scene =
      room(R"({type: gel, name: g, lattice: [3, 7], position: [640, 400], angular_velocity: 90, density: 0.5},
                                    {type: disturbance, area: [[0, 400], [1280, 720]], water: {drag: 5}})");
  EXPECT_NEAR(bounds(Playback(scene).at(6), "g").size().x, 96, 3);
  Playback buoy(scene, {"g.upright=1"});
  EXPECT_NEAR(bounds(buoy.at(6), "g").size().x, 32, 3);
  EXPECT_NEAR(buoy.position("g").y, 400, 1);
}

TEST(GelContacts, AGelDoesNotPushWhatItFollows) {
  Playback playback(weightless(R"({type: ball, name: b, position: [0, 0], velocity: [50, 0]},
                                  {type: gel, lattice: [3, 3], position: {follow: b, offset: [30, 0]}})"));
  EXPECT_EQ(playback.at(1).velocity("b"), (Vec3{50, 0}));
}

TEST(GelContacts, BallsLandOnTheGelThatTheirEmitterFollows) {
  Playback playback(room(R"({type: gel, name: g, lattice: [21, 3], position: [640, 400], motion: static},
                            {type: ball, name: b, count: 1, rate: 10, radius: 10, bounce: 0,
                             position: {follow: g, offset: [0, -100]}})"));
  EXPECT_LT(playback.at(2).position("b").y, 400);
}

TEST(GelContacts, EveryPieceThatBreaksOffIsHeard) {
  Playback playback(
      room(R"({type: gel, name: g, lattice: [41, 3], position: [640, 400], pin: [left, right], stiffness: 10,
                             settle: true, strength: 0.05}, {type: ball, position: [640, 250], radius: 40, density: 60})"));
  std::int64_t pieces = 1;
  for (int tick = 1; tick < 900; ++tick) {
    const std::vector<Event> tears = events_of(playback.at_exactly({tick, 600}), Event::Type::tear);
    const std::int64_t before = std::exchange(pieces, playback.read<std::int64_t>("g", "pieces"));
    if (pieces <= before) continue;
    ASSERT_EQ(tears.size(), 1);
    EXPECT_NEAR(tears[0].speed, 0.05 * std::sqrt(10 * 980 * 100 * 100 / 2.0), 1e-6);
  }
  EXPECT_GE(pieces, 2);
}

TEST(GelContacts, BrittleLandBreaksIntoRubbleThatIsKeptAndLiesStill) {
  Playback playback(room(R"({type: gel, name: g, lattice: [8, 14], position: [320, 616], stiffness: 2, strength: 0.03,
                             settle: true, pin: [bottom]}, {type: explosion, start: 0.2, position: [290, 660], radius: 35})"));
  const std::size_t after_the_blast = playback.at(0.2).points("g").size();
  const std::vector<Vec3> earlier = playback.at(7).points("g");
  const std::vector<Vec3> points = playback.at(7.5).points("g");
  EXPECT_GT(playback.read<std::int64_t>("g", "pieces"), 5);
  EXPECT_GT(points.size(), after_the_blast * 3 / 4);
  ASSERT_EQ(points.size(), earlier.size());
  for (std::size_t i = 0; i < points.size(); ++i) EXPECT_TRUE(near(points[i], earlier[i], 0.5));
}

TEST(GelContacts, ASettledLedgeIsLevelHoweverSoftAndSoIsItsStump) {
  for (const double stiffness : {0.3, 5.0}) {
    Playback playback(room(fmt::format(R"({{type: gel, name: g, lattice: [21, 3], position: [160, 200], pin: [left],
        settle: true, stiffness: {}}}, {{type: explosion, start: 1, position: [170, 200], radius: 30, speed: 0}})",
                                       stiffness)));
    EXPECT_TRUE(near(bounds(playback.at(0.9), "g").max, {320, 216}, 0.25)) << stiffness;
    EXPECT_TRUE(near(bounds(playback.at(3), "g").min, {0, 184}, 0.25)) << stiffness;
    EXPECT_GT(bounds(playback, "g").max.y, 600) << stiffness << ": the tip has fallen";
  }
}

TEST(GelContacts, AGelThatIsBlownAwayStaysWhereItVanished) {
  Playback playback(weightless(R"({type: gel, name: g, lattice: [3, 3], position: [0, 0], velocity: [300, 0]},
                                  {type: explosion, start: 1, position: [300, 0], radius: 100})"));
  EXPECT_TRUE(near(playback.at(2).position("g"), {300, 0}, 0.01));
}

TEST(GelContacts, ATankStopsAtAWallInsteadOfClimbingIt) {
  for (const auto& [floor, y] : {std::pair<std::string, double>{"", 708}, {ground + ",", 628}}) {
    Playback playback(room(fmt::format("{}{{type: tank, name: t, position: [1200, {}], drive: 60}}", floor, y)));
    EXPECT_TRUE(near(playback.at(3).position("t"), {1256, y}, 0.5));
    EXPECT_NEAR(playback.angle("t"), 0, 1);
  }
}

TEST(GelContacts, AreTheSameEverywhere) {
  expect_same_everywhere([] {
    Playback playback(room(R"({type: gel, shape: {circle: 50}, position: [640, 560], spacing: 10, strength: 0.4},
        {type: gel, lattice: [15, 10], spacing: 12, position: [620, 660], stiffness: 0.1},
        {type: gel, lattice: [12], position: [300, 690], angle: 30},
        {type: ball, count: 20, radius: 6, area: [[560, 400], [720, 500]], velocity: [0, 400]})"));
    return playback.at(0.6).now().hash();
  });
}

}  // namespace
}  // namespace wobble
