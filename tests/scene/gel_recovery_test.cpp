// Gels on seams, under loads and in tangles, and their sleep.
#include <fmt/core.h>

#include <algorithm>

#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

double stress_of(const Playback& playback, const std::string& gel) { return playback.read<double>(gel, "stress"); }

TEST(GelSeams, FlushBoxesAndTheInsideOfAPolygonAreOneFloor) {
  for (const std::string floor :
       {"{type: box, position: [200, 520], size: [400, 40]}, {type: box, position: [840, 520], size: [880, 40]}",
        "{type: polygon, points: [[0, 500], [1280, 500], [1280, 700], [400, 540], [0, 700]]}"}) {
    for (const std::string body : {"lattice: [5, 5]", "shape: {circle: 32}"}) {
      for (const double speed : {20.0, 100.0, 700.0}) {
        for (const double y : {468.0, 465.0}) {
          Playback playback(
              room(fmt::format("{}, {{type: gel, name: g, {}, position: [350, {}], velocity: [{}, 0], friction: 0}}",
                               floor, body, y, speed)));
          EXPECT_NEAR(playback.at(110 / speed).velocity("g").x, speed, 0.5) << body << " from " << y << " on " << floor;
        }
      }
    }
  }
}

TEST(GelSeams, ALevelFloorOfHexagonsIsOneFloor) {
  for (const double y : {44.0, 47.0}) {
    Playback playback(space(fmt::format(
        "{{type: hex_spiral, progress: 1, rings: 10, tile: 20, gap: 0, jitter: 0, bevel: 0, walls: false, height: 20}},"
        "{{type: gel, name: g, lattice: [4, 4, 4], position: [-120, {}, 0], velocity: [100, 0, 30], friction: 0}}",
        y)));
    const Vec3 velocity = playback.at(2).velocity("g");
    EXPECT_TRUE(near({velocity.x, velocity.z}, {100, 30}, 1)) << y;
  }
}

TEST(GelSeams, FlushGelsAndFlushFreeBoxesAreOneFloor) {
  const auto gels = [](const std::string& held) {
    return fmt::format(
        "{{type: gel, lattice: [11, 3], position: [320, 516], friction: 0, {0}}},"
        "{{type: gel, lattice: [11, 3], position: [480, 516], friction: 0, {0}}}",
        held);
  };
  for (const std::string& floor :
       {gels("motion: static"), gels("pin: [bottom], settle: true, stiffness: 50"),
        std::string("{type: box, position: [200, 610], size: [400, 220], motion: dynamic},"
                    "{type: box, position: [600, 610], size: [400, 220], motion: dynamic}")}) {
    for (const std::string body : {"type: gel, lattice: [5, 5]", "type: gel, shape: {circle: 32}",
                                   "type: box, size: [64, 64], motion: dynamic"}) {
      for (const double speed : {40.0, 700.0}) {
        Playback playback(room(fmt::format("{}, {{name: g, {}, position: [350, 468], velocity: [{}, 0], friction: 0}}",
                                           floor, body, speed)));
        EXPECT_NEAR(playback.at(100 / speed).velocity("g").x, speed, 1) << body << " on " << floor;
      }
    }
  }
}

TEST(GelSeams, FlushGelsAndFlushFreeBoxesAreOneFloorInSpace) {
  const std::string box = "type: box, motion: dynamic, size: ";
  const std::string gel = "type: gel, lattice: ";
  for (const std::string& tile : {gel + "[9, 3, 9], motion: static", box + "[128, 32, 128]"}) {
    for (const std::string& body : {gel + "[4, 4, 4]", box + "[48, 48, 48]"}) {
      Playback playback(
          space(fmt::format("{{{0}, position: [-64, 16, 0]}}, {{{0}, position: [64, 16, 0]}},"
                            "{{{1}, name: g, position: [-40, 56, 0], velocity: [100, 0, 20], friction: 0}}",
                            tile, body)));
      const Vec3 velocity = playback.at(0.9).velocity("g");
      EXPECT_TRUE(near({velocity.x, velocity.z}, {100, 20}, 1)) << body << " on " << tile;
    }
  }
}

TEST(GelSeams, AStepOfOnePixelStillStopsABox) {
  Playback playback(room(R"({type: gel, lattice: [11, 3], position: [320, 516], motion: static},
      {type: gel, lattice: [11, 3], position: [480, 515], motion: static},
      {type: box, name: b, size: [64, 20], position: [350, 490], velocity: [40, 0], friction: 0, motion: dynamic})"));
  EXPECT_LT(playback.at(1).position("b").x, 400 - 32 + 0.1);
}

TEST(GelFriction, ABallThatFallsOnLevelLandGoesNeitherWayWhereverItLands) {
  for (const double stiffness : {5.0, 20.0}) {
    for (const double height : {0.0, 60.0}) {
      for (const double x : {640.0, 643.0, 648.0, 655.0}) {
        Playback playback(room(fmt::format(
            "{{type: gel, lattice: [21, 6], position: [640, 680], pin: [bottom], stiffness: {}, settle: true}},"
            "{{type: ball, name: b, position: [{}, {}]}}",
            stiffness, x, 620 - height)));
        EXPECT_NEAR(playback.at(2).position("b").x, x, height > 0 ? 1 : 0.05) << stiffness << " from " << height;
      }
    }
  }
}

TEST(GelFriction, RollingFrictionStopsABallOnLandWhereTheTorqueSays) {
  Playback playback(room(
      "{type: gel, lattice: [41, 3], spacing: 32, position: [640, 432], pin: [bottom], stiffness: 10, settle: true},"
      "{type: ball, name: b, radius: 20, rolling_friction: 0.1, position: [100, 380], velocity: [150, 0], "
      "angular_velocity: 429.7}"));
  // A rolling disc slows at 2/3 of the coefficient times gravity.
  EXPECT_NEAR(playback.at(4).position("b").x - 100, 150 * 150 / (2 * 0.1 * 980 * 2 / 3), 8);
  EXPECT_LT(length(playback.velocity("b")), 0.5);
}

TEST(GelRecovery, RoundGelsThatWereCrushedInAJarKeepNoDentOrKnot) {
  std::string objects =
      "{type: box, size: [400, 200], position: {keys: [{time: 0, value: [640, 200]}, {time: 2, value: [640, 510]},"
      "{time: 2.5, value: [640, 510]}, {time: 3.5, value: [640, -200]}]}}";
  for (int i = 0; i < 6; ++i)
    objects += fmt::format(", {{type: gel, name: g{}, shape: {{circle: 34}}, position: [{}, {}]}}", i,
                           600 + 78 * (i % 2), 680 - 75 * (i / 2));
  Playback playback("{world: {bounds: [[560, 0], [720, 720]]}, objects: [" + objects + "]}");
  playback.at(9);
  for (int i = 0; i < 6; ++i) {
    EXPECT_LT(stress_of(playback, fmt::format("g{}", i)), 0.2) << i;
    for (int k = 0; k < i; ++k)
      EXPECT_GT(length(playback.position(fmt::format("g{}", i)) - playback.position(fmt::format("g{}", k))), 55)
          << i << ", " << k;
  }
}

std::string weightless_in(int dimensions, const std::string& objects) {
  return fmt::format("{{dimensions: {}, world: {{gravity: {}, bounds: none}}, objects: [{}]}}", dimensions,
                     dimensions == 2 ? "[0, 0]" : "[0, 0, 0]", objects);
}

TEST(GelRecovery, GelsWrittenInsideEachOtherPartAndKeepTheirMomentum) {
  for (const int dimensions : {2, 3}) {
    for (const int offset : {0, 3, 30}) {
      Playback playback(
          weightless_in(dimensions, fmt::format("{{type: gel, name: a, lattice: [5, 5{0}], position: [0, 0{1}]}},"
                                                "{{type: gel, name: b, lattice: [5, 5{0}], position: [{2}, 0{1}]}}",
                                                dimensions == 3 ? ", 5" : "", dimensions == 3 ? ", 0" : "", offset)));
      playback.at(3);
      EXPECT_GT(length(playback.position("a") - playback.position("b")), 64) << offset;
      EXPECT_LT(length(playback.velocity("a")), 250);
      EXPECT_TRUE(near(playback.velocity("a"), -playback.velocity("b"), 0.1));
      EXPECT_LT(stress_of(playback, "a"), 0.05);
    }
  }
}

TEST(GelRecovery, CrossedBarsAndJellyInsideLandPartGently) {
  Playback bars(weightless_in(2,
                              "{type: gel, name: a, lattice: [16, 3], position: [0, 0]}, {type: gel, name: b, lattice: "
                              "[3, 16], position: [3, 2]}"));
  bars.at(4);
  EXPECT_FALSE(bars.read<Aabb>("a", "bounds").meets(bars.read<Aabb>("b", "bounds")));

  Playback buried(
      room("{type: gel, lattice: [40, 10], pin: [bottom], stiffness: 20, position: [640, 648]},"
           "{type: gel, name: g, lattice: [5, 5], position: [640, 660]}"));
  for (int step = 0; step < 120; ++step) ASSERT_LT(length(buried.at(step / 20.0).velocity("g")), 300);
  EXPECT_NEAR(buried.position("g").y, 576 - 32, 3);
}

TEST(GelRecovery, GelsThatMeetAtTenTimesTheirSpeedOfSoundRebound) {
  for (const int dimensions : {2, 3}) {
    Playback playback(weightless_in(
        dimensions,
        fmt::format("{{type: gel, name: a, lattice: [6, 6{0}], position: [-200, 3{1}], velocity: [6000, 0{1}]}},"
                    "{{type: gel, name: b, lattice: [6, 6{0}], position: [200, -3{1}], velocity: [-6000, 0{1}]}}",
                    dimensions == 3 ? ", 6" : "", dimensions == 3 ? ", 0" : "")));
    playback.at(1);
    EXPECT_LT(playback.position("a").x, playback.position("b").x);
    EXPECT_LT(length(playback.velocity("a")), 6000);
    EXPECT_NEAR(playback.read<double>("a", "volume"), 1, 0.03);
  }
}

TEST(GelEdges, TwoCubesMeetEdgeOnEdgeWhereNoVertexIsNear) {
  // Each is one cell, and leads with an edge that is square to the other's.
  Playback playback(weightless_in(3,
                                  "{type: gel, name: a, lattice: [2, 2, 2], spacing: 100, stiffness: 20, position: "
                                  "[-100, 0, 0], angle: 45, axis: [0, 1, 0], velocity: [100, 0, 0]},"
                                  "{type: gel, name: b, lattice: [2, 2, 2], spacing: 100, stiffness: 20, position: "
                                  "[100, 0, 0], angle: 45, axis: [0, 0, 1]}"));
  const std::vector<Event> events = playback.at(1).events();
  ASSERT_FALSE(events.empty());
  EXPECT_NEAR(events[0].time, (200 - 100 * std::sqrt(2.0)) / 100, 0.003);
  EXPECT_GT(playback.velocity("b").x, 49);
}

TEST(GelLoads, ATautClothAndAStringHoldAHeavyBall) {
  Playback cloth(
      "{dimensions: 3, world: {bounds: none}, objects: [{type: gel, name: c, lattice: [15, 15], angle: 90, axis: [1, "
      "0, 0], "
      "pin: [left, right, front, back], stiffness: 50}, {type: ball, name: b, radius: 30, mass: 1000, bounce: 0, "
      "position: [3, 33, 5]}]}");
  Playback string(
      "{world: {bounds: none}, objects: [{type: gel, name: c, lattice: [20], position: [640, 100], pin: [left, right], "
      "stiffness: 50},"
      "{type: ball, name: b, radius: 20, mass: 500, bounce: 0, position: [643, 70]}]}");
  cloth.at(3);
  string.at(20);
  EXPECT_GT(cloth.position("b").y - 25, cloth.read<Aabb>("c", "bounds").min.y);
  EXPECT_LT(string.position("b").y + 15, string.read<Aabb>("c", "bounds").max.y);
}

TEST(GelLoads, ASlabStaysUnderABoxOfAThousandTimesItsMassAndRecovers) {
  for (const double stiffness : {0.3, 5.0}) {
    for (const double width : {60.0, 260.0}) {
      SCOPED_TRACE(::testing::Message() << stiffness << " under " << width);
      Playback playback(room(fmt::format(
          "{{type: gel, name: g, lattice: [13, 4], position: [640, 696], stiffness: {}}},"
          "{{type: box, name: b, size: [{}, 40], mass: 1000, motion: dynamic, position: [640, 652], end: 3}}",
          stiffness, width)));
      EXPECT_NEAR(playback.at(2.9).position("g").x, 640, 1);
      EXPECT_LT(length(playback.velocity("g")), 5);
      // The slab is 48 px thick, and keeps at least half of that.
      EXPECT_TRUE(near(playback.position("b"), {640, 664}, 12));
      EXPECT_LT(stress_of(playback.at(7), "g"), 0.03);
    }
  }
}

TEST(GelLoads, SettleHoldsATautStringLevelUntilItIsCut) {
  Playback playback(
      room("{type: gel, name: s, lattice: [21], position: [640, 100], pin: [left, right], settle: true},"
           "{type: explosion, position: [640, 100], radius: 10, speed: 0, start: 2}"));
  for (const Vec3 point : playback.at(1.9).points("s")) ASSERT_NEAR(point.y, 100, 0.1);
  EXPECT_GT(playback.at(5).read<Aabb>("s", "bounds").max.y, 230);
}

TEST(GelLoads, SettleHoldsASlantingStringStill) {
  Playback playback(
      room("{type: gel, name: s, lattice: [30], angle: 30, position: [640, 300], pin: [left, right], settle: true}"));
  for (const double time : {0.5, 1.0, 3.0}) EXPECT_TRUE(near(playback.at(time).position("s"), {640, 300}, 0.1));
}

TEST(GelLoads, AStiffCubeWithFullDampingSoonLiesStill) {
  for (const int stiffness : {5, 30, 300}) {
    for (const int angle : {0, 20}) {
      Playback playback(room(fmt::format(
          "{{type: gel, name: g, lattice: [4, 4], position: [640, 400], stiffness: {}, damping: 1, angle: {}}}",
          stiffness, angle)));
      // It lands after 0.8 s.
      for (const double time : {2.3, 2.4, 2.5})
        EXPECT_LT(length(playback.at(time).velocity("g")), 3) << stiffness << ", " << angle;
    }
  }
}

TEST(GelSplashes, ADeckOnWetLandSplashesWhereItFallsIn) {
  Playback playback(
      "{size: [1080, 500], objects: [{type: gel, stiffness: 2, pin: [left], shape: {polygon: [[200, 500], [200, 200], "
      "[750, 200], "
      "[750, 224], [400, 224], [400, 500]]}}, {type: disturbance, area: [[380, 350], [1080, 500]], water: {}}]}");
  const std::vector<Event> events = playback.at(1).events();
  const auto splash = std::ranges::find(events, Event::Type::splash, &Event::type);
  ASSERT_NE(splash, events.end());
  EXPECT_GT(splash->position.x, 600);
  EXPECT_NEAR(splash->position.y, 350, 3);
}

/// Jelly with a box on it, on a shelf whose keys can be added to.
std::string sleeper(const std::string& shelf, const std::string& more = "") {
  return room(
      "{type: gel, name: g, lattice: [6, 4], position: [640, 376], stiffness: 2, damping: 1},"
      "{type: box, name: load, motion: dynamic, size: [30, 30], position: [640, 337]},"
      "{type: box, size: [400, 40], " +
      shelf + "}" + more);
}

TEST(GelSleep, ComesToAGelAndWhatLiesOnIt) {
  Playback playback(sleeper("position: [640, 420]"));
  EXPECT_EQ(playback.at(8).velocity("g"), Vec3{});
  EXPECT_EQ(playback.velocity("load"), Vec3{});
}

TEST(GelSleep, ComesToLandWithManyBodiesOnIt) {
  std::string objects =
      "{type: gel, name: g, lattice: [61, 4], pin: [bottom], stiffness: 20, settle: true, position: [640, 696]}";
  for (int i = 0; i < 20; ++i)
    objects += fmt::format(", {{type: box, name: b{}, motion: dynamic, size: [20, 20], position: [{}, 660]}}", i,
                           200 + 43 * i);
  Playback playback(room(objects));
  EXPECT_EQ(playback.at(8).velocity("g"), Vec3{});
  EXPECT_EQ(playback.velocity("b7"), Vec3{});
}

TEST(GelSleep, ComesToRubbleAndToAStackOfCubesThoughTheyTremble) {
  Playback rubble(room(R"({type: gel, name: g, lattice: [8, 14], position: [320, 616], stiffness: 2, strength: 0.03,
      settle: true, pin: [bottom]}, {type: explosion, start: 0.2, position: [290, 660], radius: 35})"));
  EXPECT_EQ(rubble.at(25).velocity("g"), Vec3{});
  Playback cubes(space(R"({type: gel, lattice: [4, 4, 4], position: [0, 24, 0], stiffness: 1},
                          {type: gel, lattice: [4, 4, 4], position: [0, 74, 0], stiffness: 1},
                          {type: gel, name: g, lattice: [4, 4, 4], position: [0, 124, 0], stiffness: 1})"));
  EXPECT_EQ(cubes.at(7).velocity("g"), Vec3{});
}

TEST(GelSleep, DoesNotComeToAGelThatDriftsSlowly) {
  Playback playback(weightless("{type: gel, name: g, lattice: [3, 3], position: [0, 0], velocity: [0.005, 0]}"));
  EXPECT_NEAR(playback.at(10).position("g").x, 0.05, 0.001);
}

TEST(GelSleep, NoPointHopsInTheFoldsOfADroppedCloth) {
  Playback playback(
      space("{type: gel, name: g, lattice: [12, 12], position: [0, 130, 0], angle: 8, axis: [1, 0, 0.3]}"));
  const std::vector<Vec3> earlier = playback.at(12).points("g");
  for (int step = 1; step < 10; ++step) {
    const std::vector<Vec3> points = playback.at(12 + 0.03 * step).points("g");
    for (std::size_t i = 0; i < points.size(); ++i) ASSERT_TRUE(near(points[i], earlier[i], 0.05)) << i;
  }
}

TEST(GelSleep, EndsWhenTheSupportGoesOrMoves) {
  Playback gone(sleeper("position: [640, 420], end: 8"));
  const double start = gone.at(8).position("load").y;
  EXPECT_NEAR(gone.at(8.5).position("load").y - start, 490 * 0.25, 2);
  Playback lifted(sleeper("position: {keys: [{time: 8, value: [640, 420]}, {time: 9, value: [640, 400]}]}"));
  EXPECT_NEAR(lifted.at(11).position("load").y, start - 20, 0.1);
}

TEST(GelSleep, EndsWithAZoneABlastAHitOrAnotherGel) {
  for (const std::string change :
       {"{type: disturbance, start: 8, acceleration: [0, -3000], affects: [g]}",
        "{type: explosion, start: 8, position: [560, 380], radius: 25}",
        "{type: ball, start: 8, radius: 5, mass: 2, position: [640, 300], velocity: [0, 600]}",
        "{type: gel, start: 8, lattice: [4, 3], position: [540, 375], velocity: [900, 0], density: 5}"}) {
    Playback playback(sleeper("position: [640, 420]", ", " + change));
    const Vec3 start = playback.at(7.9).position("g");
    double farthest = 0;
    for (int step = 0; step < 30; ++step)
      farthest = std::max(farthest, length(playback.at(8 + step / 100.0).position("g") - start));
    EXPECT_GT(farthest, 2) << change;
  }
}

TEST(GelSleep, EndsWhenAPinMovesOrGravityChanges) {
  const std::string hanging = "{type: gel, name: g, lattice: [4, 4], pin: [top], settle: true, damping: 1, position: ";
  Playback moved(room(hanging + "{keys: [{time: 3, value: [640, 100]}, {time: 4, value: [700, 100]}]}}"));
  EXPECT_NEAR(moved.at(8).position("g").x, 700, 0.1);
  Playback tilted(
      "{world: {gravity: {keys: [{time: 3, value: [0, 980]}, {time: 3.1, value: [980, 980]}]}}, objects: [" + hanging +
      "[640, 100]}]}");
  EXPECT_GT(tilted.at(8).position("g").x, 641);
}

}  // namespace
}  // namespace wobble
