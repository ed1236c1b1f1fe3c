// How groups and `scale` move things and what they touch. How they look is tested with the rendering.
#include <fmt/core.h>

#include "support/scenes.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string afloat(const std::string& objects, int dimensions = 2) {
  return fmt::format("{{dimensions: {}, world: {{gravity: [0, 0{}], bounds: none}}, objects: [{}]}}", dimensions,
                     dimensions == 3 ? ", 0" : "", objects);
}

TEST(Groups, NestedOnesComposeAlsoBetweenTicks) {
  Playback playback(afloat(R"({type: group, position: [100, 50], velocity: [10, 0], angular_velocity: 90, scale: 2,
    objects: [{type: group, position: [30, 0], angle: 90, scale: 0.5, objects: [{type: box, name: b, position: [8, 0], angle: 5}]}]})"));
  // In the outer group the box is at (30, 4), which is 60 and 8 px out.
  for (const double time : {0.0, 0.3001, 1.0}) {
    const Vec2 arm = rotated({60, 8}, {std::cos(time * pi / 2), std::sin(time * pi / 2)});
    EXPECT_TRUE(near(playback.at(time).position("b"), {100 + 10 * time + arm.x, 50 + arm.y}));
    EXPECT_TRUE(near(playback.velocity("b"), {10 - arm.y * pi / 2, arm.x * pi / 2}));
    EXPECT_NEAR(playback.angle("b"), 95 + 90 * time, 1e-9);
  }
}

TEST(Groups, TurnAboutTheirAxisIn3D) {
  // A quarter turn clockwise from above takes +x to +z, and one seen from +z takes +y to +x.
  const Playback playback(afloat(R"({type: group, position: [0, 10, 0], angle: 90, objects: [
    {type: group, angle: 90, axis: [0, 0, 1], scale: 3, objects: [{type: ball, name: b, position: [0, 5, 0], velocity: [0, 1, 0]}]}]})",
                                 3));
  EXPECT_TRUE(near(playback.position("b"), {0, 10, 15}));
  EXPECT_TRUE(near(playback.velocity("b"), {0, 0, 3}));
}

TEST(Groups, CarryEveryKindThatIsNotDynamic) {
  for (const std::string member : {
           "type: ball, motion: none, position: [20, 0]",
           "type: ball, motion: static, count: 1, radius: 5, area: [[15, -5], [25, 5]]",
           "type: ball, juggle: {spots: [[20, 0]], height: 0}",
           "type: rod, from: [10, 0], to: [30, 0]",
           "type: text, text: a, position: [20, 0]",
           "type: chain, position: [20, 0]",
           "type: hex_spiral, position: [20, 0]",
           "type: disturbance, drag: 1, area: [[15, -5], [25, 5]]",
           "type: gel, motion: static, lattice: [2, 2], position: [20, 0]",
           "type: gel, motion: none, lattice: [2, 2], position: [20, 0]",
           "type: gel, lattice: [2, 2], pin: [left, right], position: [20, 0]",
           "type: tank, motion: static, position: [20, 0]",
           "type: explosion, start: 0.5, position: [20, 0]",
       }) {
    Playback playback(
        afloat("{type: group, velocity: [200, 0], angular_velocity: 180, scale: {keys: [{time: 0, value: 1}, "
               "{time: 1, value: 3}]}, objects: [{name: m, " +
               member + "}]}"));
    EXPECT_TRUE(near(playback.at(0.5).position("m"), {100, 40}, 0.01)) << member;
  }
}

TEST(Groups, WhatIsDynamicOnlyStartsThere) {
  for (const std::string member : {"type: ball, position: [20, 0]", "type: gel, lattice: [2, 2], position: [20, 0]",
                                   "type: ball, count: 1, radius: 5, area: [[15, -5], [25, 5]]"}) {
    Playback playback(
        afloat("{type: group, velocity: [200, 0], angular_velocity: 180, objects: [{name: m, start: 0.5, "
               "velocity: [10, 0], " +
               member + "}]}"));
    EXPECT_TRUE(near(playback.at(1.5).position("m"), {100, 30}, 0.01)) << member;
  }
}

TEST(Groups, ACarriedBodyStrikesAtItsSpeedInTheWorld) {
  Playback playback(
      afloat(R"({type: group, velocity: [100, 0], objects: [{type: box, size: [20, 90], velocity: [50, 0]}]},
                              {type: ball, name: b, position: [60, 0], bounce: 1})"));
  EXPECT_TRUE(near(playback.at(1).velocity("b"), {300, 0}, 0.01));
}

TEST(Groups, ShareOutTheirTimesAndMotion) {
  Playback playback(R"(objects: [{type: group, start: 1, end: 3, motion: none, position: [99, 99], objects: [
    {type: ball, name: a}, {type: ball, name: b, start: 2, end: 9, motion: dynamic}]}])");
  EXPECT_FALSE(playback.at(0.9).exists("a"));
  EXPECT_TRUE(playback.at(1.5).exists("a") && !playback.exists("b"));
  EXPECT_EQ(playback.at(2.5).position("a"), (Vec3{99, 99}));
  EXPECT_NEAR(playback.velocity("b").y, 490, 0.01);
  EXPECT_FALSE(playback.at(3).exists("a") || playback.exists("b"));
}

TEST(Groups, AimTheirDisturbances) {
  Playback playback(
      afloat(R"({type: group, angle: 90, objects: [{type: disturbance, name: fan, area: [[0, -9], [500, 9]],
    acceleration: [40, 0]}]}, {type: ball, name: b, position: [0, 100]})"));
  EXPECT_TRUE(near(playback.at(1).velocity("b"), {0, 40}, 1e-3));
  EXPECT_EQ(playback.read<Aabb>("fan", "bounds"), Aabb::between({-9, 0}, {9, 500}));
}

TEST(Groups, FollowAndAreFollowed) {
  Playback playback(afloat(
      R"({type: group, position: {follow: b}, scale: 2, objects: [{type: text, name: t, text: a, position: [0, -9]}]},
    {type: ball, name: b, position: [0, 0], velocity: [60, 0]}, {type: text, name: u, text: a, position: {follow: t}})"));
  EXPECT_TRUE(near(playback.at(0.5001).position("u"), {30.006, -18}, 1e-6));
  EXPECT_TRUE(contains(
      mistakes_in("objects: [{type: group, name: g, position: {follow: b}, objects: [{type: ball, name: b}]}]"),
      "'g' follows 'b', which is in 'g', in a loop"));
}

TEST(Groups, AChainThatDriftsSwingsAsIfItsHeadAloneWereCarried) {
  const std::string moved = "angle: 70, position: {keys: [{time: 0.5, value: [0, 0]}, {time: 0.8, value: [90, 0]}]}";
  const std::string chain = "type: chain, name: c, drift: true, segments: 4";
  Playback carried("objects: [{type: group, scale: 2, " + moved + ", objects: [{" + chain + "}]}]");
  Playback led("objects: [{" + chain + ", spacing: 20, " + moved + "}]");
  for (const double time : {0.4, 0.7, 1.5})
    EXPECT_TRUE(near(carried.at(time).points("c").back(), led.at(time).points("c").back(), 0.01)) << time;
}

TEST(DynamicGroups, TakeABlowAsOneBodyOfTheirPartsMasses) {
  // Discs of mass 1 at -40 and 40, struck at one end by a third: m = 2, I = 2 (40² + 10² / 2), and the impulse is
  // 2 x 300 / (1 + 1 / m + 40² / I).
  const double inertia = 2 * (1600 + 50);
  const double impulse = 600 / (1 + 0.5 + 1600 / inertia);
  for (const std::string parts : {"{type: ball, position: [$x, 0], radius: 10, repeat: {each: [-40, 40], as: x}}",
                                  "{type: group, scale: 2, angle: $(i * 180), repeat: 2, objects: [{type: ball, "
                                  "position: [20, 0], radius: 5}]}"}) {
    Playback playback(afloat(
        "{type: group, name: g, motion: dynamic, objects: [" + parts +
        "]}, "
        "{type: ball, name: shot, position: [40, -50], velocity: [0, 300], radius: 10, bounce: 1, friction: 0}"));
    EXPECT_TRUE(near(playback.at(0.2).velocity("g"), {0, impulse / 2}, 0.2));
    EXPECT_NEAR(playback.angle("g"), Angle::from_radians(impulse * 40 / inertia).degrees * 0.1, 0.1);
    const std::vector<Event> hits = playback.events();
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(playback.scene().spec(hits[0].objects[0]).name, "g");
  }
}

TEST(DynamicGroups, TurnAboutTheCentreOfTheirPartsMasses) {
  // Masses of 1 at 0 and 3 at 80 have their centre at 60, and half a turn takes the origin to twice that.
  for (const int dimensions : {2, 3}) {
    const std::string z = dimensions == 3 ? ", 100" : "";
    for (const std::string weight : {"density: 3", "mass: 3"}) {
      // The origin's velocity leaves the centre at rest.
      Playback playback(
          afloat(fmt::format(
                     "{{type: group, name: g, motion: dynamic, angular_velocity: 180, velocity: [0, {}{}], {}objects: ["
                     "{{type: box, size: [100, 100{}]}}, {{type: box, size: [100, 100{}], position: [80, 0{}], {}}}]}}",
                     -60 * pi, z.empty() ? "" : ", 0", z.empty() ? "" : "axis: [0, 0, -1], ", z, z,
                     z.empty() ? "" : ", 0", weight),
                 dimensions));
      EXPECT_TRUE(near(playback.at(1).position("g"), {120, 0}, 0.01)) << dimensions << " " << weight;
    }
  }
}

TEST(DynamicGroups, AStoolLandsOnItsLegsIn3D) {
  Playback playback(
      R"({dimensions: 3, objects: [{type: group, name: stool, motion: dynamic, position: [0, 120, 0], angle: 6, axis: [1, 0, 1],
    objects: [{type: box, size: [100, 10, 100]}, {type: group, angle: $(i * 120), repeat: 3, objects: [{type: rod, from: [30, 0, 0], to: [45, -55, 0]}]},
              {type: ball, name: knob, radius: 9, position: [0, 14, 0]}]}]})");
  EXPECT_NEAR(playback.at(3).position("stool").y, 60, 0.1);
  EXPECT_TRUE(near(playback.position("knob") - playback.position("stool"), {0, 14, 0}, 0.05));
}

TEST(DynamicGroups, RestOnTheirPartsAndCarryTheRest) {
  Playback playback(R"(objects: [{type: group, name: table, motion: dynamic, position: [300, 500], angle: 8, objects: [
    {type: box, size: [200, 10]}, {type: rod, name: leg, from: [-90, 0], to: [-90, 55], repeat: {count: 2, step: [180, 0]}},
    {type: polygon, points: [[-9, 0], [9, 0], [0, 30]]}, {type: box, motion: none, size: [9, 400]},
    {type: gel, motion: static, lattice: [2, 2]}, {type: text, name: sign, text: a, position: [0, -20]}]}])");
  EXPECT_NEAR(playback.at(3).position("table").y, 660, 0.1);
  EXPECT_NEAR(playback.angle("table"), 0, 0.05);
  EXPECT_TRUE(near(playback.position("sign") - playback.position("table"), {0, -20}, 0.05));
  EXPECT_TRUE(near(playback.position("leg_1") - playback.position("table"), {90, 27.5}, 0.1));
  EXPECT_EQ(playback.scene().warnings.size(), 0U);
}

TEST(DynamicGroups, PartsMayGrowComeAndGo) {
  Playback playback(R"(objects: [{type: group, name: g, motion: dynamic, position: [300, 700], objects: [
    {type: box, size: [200, 40]}, {type: box, size: {keys: [{time: 1, value: [150, 9]}, {time: 2, value: [150, 100]}]}, start: 0.5, end: 3}]}])");
  EXPECT_NEAR(playback.at(0.9).position("g").y, 700, 0.1);
  EXPECT_NEAR(playback.at(2.9).position("g").y, 670, 0.1);
  EXPECT_NEAR(playback.at(4).position("g").y, 700, 0.1);
  EXPECT_TRUE(
      contains(mistakes_in("objects: [{type: group, motion: dynamic, objects: [{type: text, text: a}]}]"), "has none"));
}

TEST(DynamicGroups, TakeTheMaterialThatTheirPartsWrite) {
  const auto rebound = [](const std::string& own, const std::string& part) {
    Playback playback(
        afloat("{type: box, size: [500, 20], position: [0, 60]}, {type: group, name: g, motion: dynamic, "
               "velocity: [0, 100], " +
               own + " objects: [{type: ball, " + part + "}]}"));
    return -playback.at(1).velocity("g").y;
  };
  EXPECT_NEAR(rebound("", ""), 0, 0.1);
  EXPECT_NEAR(rebound("", "bounce: 0.5"), 50, 0.1);
  EXPECT_NEAR(rebound("bounce: 0.8,", "bounce: 0.5"), 80, 0.1);
}

TEST(Scale, TouchesAndWeighsAsTheLargerShapeDoes) {
  const auto outcome = [](const std::string& object) {
    Playback playback("objects: [{name: a, position: [300, 600], angle: 20, " + object +
                      "}, {type: ball, name: b, position: [100, 640], velocity: [500, 0]}]");
    playback.at(0.7);
    return std::pair(playback.position("a"), playback.position("b"));
  };
  for (const auto& [small, large] : std::vector<std::pair<std::string, std::string>>{
           {"type: ball, radius: 20", "type: ball, radius: 40"},
           {"type: box, motion: dynamic, size: [30, 50], corner_radius: 4",
            "type: box, motion: dynamic, size: [60, 100], corner_radius: 8"},
           {"type: rod, from: [0, 0], to: [0, 100], radius: 3", "type: rod, from: [0, 0], to: [0, 200], radius: 6"},
           {"type: polygon, motion: dynamic, points: [[0, 0], [30, 0], [0, 40]]",
            "type: polygon, motion: dynamic, points: [[0, 0], [60, 0], [0, 80]]"},
           {"type: tank, size: [48, 24]", "type: tank, size: [96, 48]"},
           {"type: gel, lattice: [4, 4], spacing: 10", "type: gel, lattice: [4, 4], spacing: 20"},
           {"type: gel, lattice: [5], spacing: 10, thickness: 6",
            "type: gel, lattice: [5], spacing: 20, thickness: 12"},
           {"type: gel, shape: {circle: 25}, spacing: 10", "type: gel, shape: {circle: 50}, spacing: 20"},
           {"type: explosion, radius: 40", "type: explosion, radius: 80"},
       }) {
    EXPECT_EQ(outcome(small + ", scale: 2"), outcome(large)) << small;
    EXPECT_NE(outcome(small), outcome(large)) << small;
  }
}

TEST(Scale, AGrowingBodyPushesAtTheSpeedOfItsSurfaceAndAJumpGivesNone) {
  const auto pushed = [](const std::string& ease) {
    Playback playback(
        afloat("{type: box, position: [0, 0], scale: {keys: [{time: 0, value: 1}, {time: 1, value: 3, ease: " + ease +
               "}]}}, {type: ball, name: b, position: [165, 0], bounce: 0}"));
    return playback.at(2).velocity("b").x;
  };
  EXPECT_NEAR(pushed("linear"), 100, 1);
  EXPECT_LT(pushed("step"), 5);
}

TEST(Scale, AGelsRestShapeFollows) {
  for (const int dimensions : {2, 3}) {
    for (const std::string keys :
         {"{time: 0.2, value: 1}, {time: 0.7, value: 2}", "{time: 0, value: 1}, {time: 0.5, value: 2, ease: step}",
          "{time: 0.2, value: 0}, {time: 0.5, value: 2, ease: back}", "{time: 0, value: 5}, {time: 0.4, value: 2}"}) {
      Playback playback(afloat(fmt::format("{{type: gel, name: g, lattice: [4, 3{}], scale: {{keys: [{}]}}}}",
                                           dimensions == 3 ? ", 3" : "", keys),
                               dimensions));
      const Vec3 start = playback.position("g");
      EXPECT_TRUE(near(playback.at(2.5).read<Aabb>("g", "bounds").size(), {96, 64, dimensions == 3 ? 64.0 : 0}, 0.5))
          << keys;
      EXPECT_NEAR(playback.read<double>("g", "volume"), 1, 0.01) << keys;
      EXPECT_TRUE(near(playback.position("g"), start, 0.05)) << keys;
    }
  }
}

TEST(Scale, TheLettersOfAGelMoveApartAsTheyGrow) {
  Playback playback(
      afloat("{type: gel, name: g, shape: {text: I I, font_size: 80}, spacing: 8, "
             "scale: {keys: [{time: 0, value: 1}, {time: 1, value: 2}]}}"));
  const Vec3 written = playback.read<Aabb>("g", "bounds").size();
  EXPECT_TRUE(near(playback.at(2).read<Aabb>("g", "bounds").size(), written * 2, 0.5));
}

TEST(Scale, AGelAtNoSizeLiesOnTheFloorAsASpeck) {
  for (const std::string lattice : {"[4]", "[3, 3]"}) {
    Playback playback("objects: [{type: gel, name: g, position: [9, 700], scale: 0, lattice: " + lattice + "}]");
    EXPECT_TRUE(near(playback.at(1).position("g"), {9, 720}, 1)) << lattice;
  }
}

TEST(Scale, AGelGrowsFromNothingOnTheFloor) {
  Playback playback(
      "objects: [{type: gel, name: g, lattice: [6, 6], position: [300, 715], "
      "scale: {keys: [{time: 0.5, value: 0}, {time: 1, value: 1}]}}]");
  const Aabb bounds = playback.at(4).read<Aabb>("g", "bounds");
  const Aabb written = Playback("objects: [{type: gel, name: g, lattice: [6, 6], position: [300, 680]}]")
                           .at(4)
                           .read<Aabb>("g", "bounds");
  EXPECT_TRUE(near(bounds.size(), written.size(), 0.3));
  EXPECT_NEAR(bounds.max.y, 720, 0.1);
}

TEST(Groups, AreTheSameOnAnyMachine) {
  expect_same_everywhere([] {
    return Playback(
               R"(objects: [{type: group, motion: dynamic, position: [200, 600], angle: $(i * 25), repeat: {count: 6, step: [30, -70]},
      scale: {keys: [{time: 0, value: 0.5}, {time: 0.3, value: 1}]}, objects: [{type: box, size: [60, 9]}, {type: ball, position: [30, 0], radius: 12},
      {type: gel, lattice: [3, 3], spacing: 8, position: [-20, -30]}]}])")
        .at(0.6)
        .now()
        .hash();
  });
}

}  // namespace
}  // namespace wobble
