// Joints and 3D bodies as a scene writes them. The solver's own tests are in tests/sim/dynamics/.
#include <fmt/core.h>

#include "scene/probe.hpp"
#include "support/scenes.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string unbounded(const std::string& objects, int dimensions = 2) {
  return fmt::format("{{dimensions: {}, duration: 20, world: {{bounds: none}}, objects: [{}]}}", dimensions, objects);
}

TEST(JointKinds, AnglesAreClockwiseAndTheFirstBodysAgainstTheSecond) {
  Playback flat(unbounded(
      R"({type: ball, name: w, position: [0, 0]}, {type: box, name: post, position: [0, 0], angular_velocity: 30},
      {type: hinge, name: h, bodies: [w, post], motor: {speed: 90}})"));
  EXPECT_NEAR(flat.at(5).read<double>("h", "angle"), 450, 0.01);
  EXPECT_NEAR(flat.read<double>("w", "angle"), 600, 0.01);

  // Seen from +z, with y up, what is on the right goes down.
  Playback solid(unbounded(R"({type: ball, name: w, position: [100, 0, 0]},
      {type: hinge, name: h, bodies: w, position: [0, 0, 0], motor: {speed: 90}})",
                           3));
  EXPECT_LT(length(solid.at(1).position("w") - Vec3{0, -100, 0}), 0.05);
  EXPECT_NEAR(solid.at(9).read<double>("h", "angle"), 810, 0.05);
}

TEST(JointKinds, AWinchLiftsAtTheSpeedOfItsKeys) {
  Playback playback(unbounded(R"({type: ball, name: b, position: [0, 500], mass: 2},
      {type: rope, name: r, bodies: b, to: [0, 0], length: {keys: [{time: 0, value: 500}, {time: 1, value: 100}]}})"));
  EXPECT_NEAR(playback.at(0.5).position("b").y, 300, 0.05);
  EXPECT_NEAR(playback.velocity("b").y, -400, 0.1);
  EXPECT_NEAR(playback.read<double>("r", "force"), 1960, 1);
  EXPECT_NEAR(playback.at(1 + 400 / 980.0).position("b").y, 100 - 400 * 400 / 1960.0, 0.5);
}

TEST(JointKinds, TheWorldsEndMayMove) {
  Playback playback(unbounded(R"({type: box, name: b, motion: dynamic, position: [0, 0]},
      {type: weld, bodies: b, position: {keys: [{time: 0, value: [0, 0]}, {time: 2, value: [600, -200]}]}})"));
  EXPECT_LT(length(playback.at(1).position("b") - Vec3{300, -100}), 0.05);
}

TEST(JointKinds, AJointWaitsForItsBodiesAndEndsOnTime) {
  Playback playback(unbounded(
      R"({type: rope, name: r, bodies: b, to: [0, 0], end: 3}, {type: ball, name: b, position: [0, 80], start: 1})"));
  EXPECT_FALSE(playback.at(0.5).exists("r"));
  EXPECT_NEAR(playback.at(2.9).read<double>("r", "length"), 80, 0.01);
  EXPECT_NEAR(playback.at(4).position("b").y, 80 + 490, 0.1);
}

TEST(JointKinds, BreakingIsAnEventAndLetsTheEndsCollideAgain) {
  Playback playback(unbounded(
      R"({type: box, name: shelf, position: [0, 150]}, {type: ball, name: b, position: [0, 0], mass: 3, bounce: 0},
      {type: rope, name: r, bodies: [b, shelf], to: [0, -50], break_force: {keys: [{time: 0, value: 5940}, {time: 2, value: 1940}]}})"));
  playback.at(3);
  const std::vector<Event> events = playback.events();
  ASSERT_FALSE(events.empty());
  EXPECT_EQ(events.front().type, Event::Type::joint_break);
  EXPECT_NEAR(events.front().time, 1.5, 0.005);
  EXPECT_FALSE(playback.exists("r"));
  EXPECT_NEAR(playback.position("b").y, 80, 0.05);
}

TEST(JointKinds, JoinedBodiesCollideOnlyIfAsked) {
  const std::string scene =
      unbounded(R"({type: box, name: shelf, position: [0, 150]}, {type: ball, name: b, position: [0, 0], bounce: 0},
      {type: slider, name: s, bodies: [b, shelf], direction: [0, 1], limits: [0, 400]})");
  EXPECT_NEAR(Playback(scene).at(2).read<double>("s", "offset"), 400, 0.05);
  EXPECT_NEAR(Playback(scene, {"s.collide=true"}).at(2).read<double>("s", "offset"), 80, 0.05);
}

TEST(JointKinds, IgnoresWorksEitherWayRoundAndForGels) {
  Playback playback(unbounded(R"({type: box, name: shelf, position: [0, 200], size: [2000, 20], ignores: [a, g]},
      {type: ball, name: a, position: [0, 0]}, {type: ball, name: b, position: [100, 0], ignores: shelf}, {type: ball, name: c, position: [200, 0]},
      {type: gel, name: g, lattice: [3, 3], position: [300, 0]}, {type: gel, name: h, lattice: [3, 3], position: [400, 0], ignores: shelf})"));
  for (const char* name : {"a", "b", "g", "h"}) EXPECT_NEAR(playback.at(1).position(name).y, 490, 1) << name;
  EXPECT_LT(playback.position("c").y, 190);
}

TEST(JointKinds, APartStandsForItsGroupAndEachCopyHasItsOwnJoint) {
  Playback playback(unbounded(R"({type: group, angle: 90, scale: 2, repeat: {count: 2, step: [500, 0]}, objects: [
      {type: group, name: t, motion: dynamic, position: [50, 0], objects: [{type: box, name: part, size: [10, 10]}]},
      {type: rope, name: r, bodies: part, to: [0, 0], length: 80}]})"));
  EXPECT_LT(length(playback.at(2).position("t_1") - Vec3{500, 160}), 0.05);
  EXPECT_NEAR(playback.read<double>("r_0", "length"), 160, 0.05);
}

TEST(JointKinds, AMotorWithoutALimitLiftsAGreatLoadAndStallsAgainstAWall) {
  Playback playback(unbounded(R"({type: box, name: lift, motion: dynamic, position: [0, 0], size: [200, 20]},
      {type: box, motion: dynamic, position: [0, -60], mass: 400}, {type: slider, name: up, bodies: lift, direction: [0, -1], motor: {speed: 50}},
      {type: box, name: ram, motion: dynamic, position: [1000, 0], size: [40, 40]}, {type: box, position: [1110, 0], size: [20, 200]},
      {type: slider, name: along, bodies: ram, motor: {speed: 200}},
      {type: rod, name: door, motion: dynamic, from: [2000, 0], to: [2200, 0]}, {type: box, position: [2100, 155], size: [600, 100]},
      {type: hinge, name: turn, bodies: door, position: [2000, 0], motor: {speed: 90}})"));
  EXPECT_NEAR(playback.at(2).read<double>("up", "offset"), 100, 1);
  EXPECT_NEAR(playback.read<double>("along", "offset"), 80, 0.3);
  EXPECT_NEAR(playback.read<double>("turn", "angle"), 30, 0.3);
}

TEST(JointKinds, AShapeWithoutAPositionIsHeldAtItsCentreOfMass) {
  Playback playback(
      unbounded(R"({type: polygon, name: p, motion: dynamic, points: [[570, 300], [630, 300], [600, 360]]},
      {type: rope, name: r, bodies: p, to: [600, 100]})"));
  EXPECT_NEAR(playback.at(1).read<double>("r", "length"), 220, 0.01);
}

TEST(JointKinds, AnchorsKeepTheirSpotsOnWhatGrows) {
  const std::string grows = "scale: {keys: [{time: 0.2, value: 1}, {time: 1.2, value: 2}]}";
  Playback playback(
      "{world: {bounds: none, gravity: [0, 0]}, objects: [{type: box, name: b, motion: dynamic, position: [50, 0], " +
      grows +
      "}, {type: hinge, bodies: b, position: [0, 0]}, {type: gel, name: g, lattice: [5, 5], position: [532, 0], " +
      grows + "}, {type: weld, bodies: g, position: [500, 0]}]}");
  EXPECT_NEAR(playback.at(4).position("b").x, 100, 0.05);
  EXPECT_NEAR(playback.position("g").x, 564, 1);
}

TEST(GelJoints, ARopeCarriesAGelAndWhatHangsFromIt) {
  for (const int dimensions : {2, 3}) {
    Playback playback(unbounded(
        dimensions == 2 ? R"({type: gel, name: g, lattice: [5, 5], position: [0, 200], mass: 2, stiffness: 20},
        {type: ball, name: b, position: [0, 300], mass: 1}, {type: rope, name: top, bodies: g, from: [0, 168], to: [0, 0]},
        {type: rope, name: low, bodies: [b, g], to: [0, 232]})"
                        : R"({type: gel, name: g, lattice: [5, 5, 5], position: [0, -200, 0], mass: 2, stiffness: 50},
        {type: ball, name: b, position: [0, -300, 0], mass: 1}, {type: rope, name: top, bodies: g, from: [0, -168, 0], to: [0, 0, 0]},
        {type: rope, name: low, bodies: [b, g], to: [0, -232, 0]})",
        dimensions));
    EXPECT_NEAR(playback.at(4).read<double>("top", "force"), 2940, 30);
    EXPECT_NEAR(playback.read<double>("low", "force"), 980, 10);
    EXPECT_NEAR(playback.read<double>("top", "length"), 168, 0.1);
  }
}

TEST(GelJoints, AGelOnASpringHangsByItsWholeMass) {
  Playback playback(unbounded(R"({type: gel, name: g, lattice: [9, 9], position: [0, 200], stiffness: 50},
      {type: spring, name: s, bodies: g, to: [0, 0], frequency: 1, damping: 1})"));
  EXPECT_NEAR(playback.at(3).read<double>("s", "length"), 200 + 980 / square(2 * pi), 0.1);
}

TEST(GelJoints, AMotorTurnsAGelAndTwoWeldedGelsKeepTheirMomentum) {
  Playback playback(R"({world: {bounds: none, gravity: [0, 0]}, objects: [
      {type: gel, name: g, lattice: [5, 5], position: [0, 0], stiffness: 5}, {type: hinge, name: h, bodies: g, motor: {speed: 45}},
      {type: gel, name: a, lattice: [4, 4], position: [500, 0], velocity: [100, 0]}, {type: gel, name: b, lattice: [4, 4], position: [548, 0]},
      {type: weld, bodies: [a, b], position: [524, 0]}]})");
  EXPECT_LT(length(playback.at(4).points("g").front() - Vec3{32, 32}), 0.5);
  for (const char* name : {"a", "b"}) EXPECT_LT(length(playback.velocity(name) - Vec3{50, 0}), 0.5) << name;
}

TEST(GelJoints, AJointGoesWithAnAnimatedGelAndBreaksWhenItsMaterialIsBlastedAway) {
  Playback playback(unbounded(
      R"({type: gel, name: g, lattice: [21, 5], position: {keys: [{time: 0, value: [0, 0]}, {time: 1, value: [0, -100]}]}},
      {type: ball, name: b, position: [0, 200]}, {type: rope, name: r, bodies: [b, g], to: [0, 32]},
      {type: explosion, start: 3, position: [0, -70], radius: 60, speed: 0})"));
  EXPECT_NEAR(playback.at(2.9).position("b").y, 100, 0.1);
  EXPECT_NEAR(playback.at(4).position("b").y, 590, 3);
  EXPECT_EQ(std::ranges::count(playback.events(), Event::Type::joint_break, &Event::type), 1);
}

TEST(SolidKinds, TracesAndProbesReadTheOrientation) {
  Playback playback(unbounded("{type: box, name: b, motion: dynamic, angle: 60, angular_velocity: 30}", 3));
  const auto turn = playback.at(1).read<Rotation>("b", "orientation");
  EXPECT_LT(length(turn * Vec3{1, 0, 0} - Vec3{0, 0, 1}), 1e-9);
  EXPECT_NEAR(Probe("b.orientation.w", playback.now()).read(playback.now()).at(0), std::sqrt(0.5), 1e-9);
  EXPECT_NEAR(Probe("b.angular_velocity.y", playback.now()).read(playback.now()).at(0), -30, 1e-9);
}

TEST(JointKinds, WhatCannotBeMetIsALocatedError) {
  const auto mistake = [](const std::string& joint) {
    return mistakes_in(
        unbounded("{type: ball, name: b, position: [0, 100]}, {type: text, name: t, text: a}, {type: ball, name: c, "
                  "count: 2},\n" +
                  joint));
  };
  for (const auto& [joint, words] : std::vector<std::pair<std::string, std::string>>{
           {"{type: hinge, bodies: [b, nobody]}", "no object is called 'nobody'"},
           {"{type: hinge, bodies: [b, b]}", "cannot be joined to itself"},
           {"{type: hinge, bodies: [b, t]}", "cannot hold 't'"},
           {"{type: weld, bodies: c}", "cannot hold 'c'"},
           {"{type: weld, bodies: [b, c, t]}", "one body or two"},
           {"{type: hinge, bodies: b, limits: [10, 30]}", "must include 0"},
           {"{type: slider, bodies: b, limits: [10, -30]}", "swap them"},
           {"{type: slider, bodies: b, direction: [0, 0]}", "must point somewhere"},
           {"{type: spring, bodies: b}", "needs 'to'"},
           {"{type: rope, bodies: b, to: [0, 0], length: 50}", "50 px long, but its ends are 100 px apart"},
           {"{type: rope, bodies: b, to: [0, 0], length: 150, rigid: true}", "150 px long"}}) {
    EXPECT_TRUE(contains(mistake(joint), words));
    EXPECT_TRUE(contains(mistake(joint), ":2:"));
  }
  EXPECT_TRUE(contains(scene_from(unbounded("{type: box, name: b}, {type: hinge, bodies: b}")).warnings.at(0),
                       "'motion: dynamic'"));
}

TEST(SolidKinds, ShapesFloatByTheirSubmergedVolume) {
  Playback playback(
      R"({dimensions: 3, duration: 20, objects: [{type: disturbance, area: [[-900, 0, -900], [900, 200, 900]], water: {drag: 4}},
      {type: box, name: plank, motion: dynamic, size: [160, 20, 100], position: [0, 260, 0], axis: [1, 0, 1], angle: 30, density: 0.25},
      {type: rod, name: log, motion: dynamic, from: [300, 200, -80], to: [300, 240, 80], radius: 15, density: 0.5},
      {type: box, name: soap, motion: dynamic, size: [90, 30, 70], corner_radius: 10, position: [-300, 230, 0], density: 0.5},
      {type: polygon, name: sign, motion: dynamic, points: [[0, 0], [90, 0], [0, 90]], depth: 10, position: [0, 230, 400], axis: [1, 0, 0], angle: 80, density: 0.8}]})");
  EXPECT_NEAR(playback.at(15).position("plank").y, 205, 0.1);
  EXPECT_NEAR(playback.position("log").y, 200, 0.1);
  EXPECT_NEAR(playback.position("soap").y, 200, 0.1);
  EXPECT_NEAR(playback.position("sign").y, 197, 0.1);
}

TEST(SolidKinds, BoxesRestOnHexagonsGelsAndCloth) {
  Playback playback(R"({dimensions: 3, objects: [
      {type: hex_spiral, position: [0, 0, 0], rings: 2, rate: 1000, height: 30, jitter: 0, walls: false},
      {type: box, name: on_tiles, motion: dynamic, size: [70, 20, 50], position: [5, 90, 0], axis: [1, 0, 1], angle: 10},
      {type: gel, lattice: [7, 3, 7], position: [500, 16, 0], stiffness: 10},
      {type: box, name: on_gel, motion: dynamic, size: [50, 20, 40], corner_radius: 4, position: [500, 70, 0], axis: [1, 0, 0], angle: 15},
      {type: gel, lattice: [9, 9], position: [-500, 100, 0], axis: [1, 0, 0], angle: 90, pin: [left, right, top, bottom], stiffness: 10},
      {type: rod, name: on_cloth, motion: dynamic, from: [-530, 140, 0], to: [-470, 150, 5], radius: 6}]})");
  EXPECT_NEAR(playback.at(4).position("on_tiles").y, 40, 0.05);
  EXPECT_NEAR(playback.position("on_gel").y, 42, 0.5);
  EXPECT_NEAR(playback.position("on_cloth").y, 100, 12);
}

TEST(SolidKinds, AnExplosionThrowsBodiesAndGelsAndDigsNothing) {
  Playback playback(R"({dimensions: 3, world: {bounds: none, gravity: [0, 0, 0]}, objects: [
      {type: explosion, position: [0, 0, 0], radius: 100, speed: 600, start: 0.1},
      {type: box, name: b, motion: dynamic, size: [20, 20, 20], position: [0, 0, 200]},
      {type: gel, name: g, lattice: [3, 3, 3], spacing: 4, position: [0, -80, 0]}]})");
  const auto springs = playback.read<std::int64_t>("g", "springs");
  EXPECT_LT(length(playback.at(0.5).velocity("b") - Vec3{0, 0, 300}), 1e-6);
  EXPECT_NEAR(playback.velocity("g").y, -600, 2);
  EXPECT_EQ(playback.read<std::int64_t>("g", "springs"), springs);
}

}  // namespace
}  // namespace wobble
