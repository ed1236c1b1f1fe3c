#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

double mean_square_speed(const Playback& playback, const std::string& crowd) {
  const auto velocities = playback.read<std::vector<Vec3>>(crowd, "velocities");
  double sum = 0;
  for (const Vec3 velocity : velocities) sum += dot(velocity, velocity);
  return sum / static_cast<double>(velocities.size());
}

double closest_pair(const std::vector<Vec3>& points) {
  double least = 1e9;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) least = std::min(least, length(points[i] - points[k]));
  }
  return least;
}

TEST(Hits, AnElasticCollisionFollowsTheTextbookAndIsOneEvent) {
  Playback playback(weightless(R"({type: ball, name: a, position: [100.1, 90], velocity: [300, 0], mass: 1, bounce: 1},
                                  {type: ball, name: b, position: [200, 90], mass: 3, bounce: 0})"));
  const double when = 59.9 / 300;
  EXPECT_TRUE(near(playback.at(1).velocity("a"), {-150, 0}, 1e-6));
  EXPECT_TRUE(near(playback.position("b"), {200 + 150 * (1 - when), 90}, 1e-6));
  const std::vector<Event> events = playback.events();
  ASSERT_EQ(events.size(), 1);
  EXPECT_NEAR(events[0].time, when, 1e-9);
  EXPECT_NEAR(events[0].speed, 300, 1e-6);
  EXPECT_TRUE(near(events[0].position, {180, 90}, 1e-6));
}

TEST(Hits, ABlowThatRattlesThroughAStackIsOneEventForEachPairInATick) {
  Playback playback(room(R"({type: ball, position: [640, 500], velocity: [0, 900], mass: 5},
                            {type: box, size: [80, 20], position: [640, 690], motion: dynamic},
                            {type: box, size: [80, 20], position: [640, 710], motion: dynamic})"));
  const std::vector<Event> events = playback.at(0.3).events();
  ASSERT_GE(events.size(), 3);
  for (std::size_t i = 0; i < events.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      const bool same_tick = std::ceil(events[i].time * 600) == std::ceil(events[k].time * 600);
      EXPECT_FALSE(same_tick && events[i].objects == events[k].objects) << events[i].time;
    }
  }
}

TEST(Hits, AGlancingBlowLeavesAlongTheLineOfCentres) {
  Playback playback(weightless(R"({type: ball, name: a, position: [0, 0], velocity: [9000, 0], bounce: 1, friction: 0},
                                  {type: ball, name: b, position: [207, 20]})"));
  EXPECT_NEAR(angle_of(playback.at(0.1).velocity("b").xy()).degrees, 30, 0.05);
  EXPECT_NEAR(dot(playback.velocity("a"), playback.velocity("b")), 0, 100);
}

TEST(Hits, AFastNearMissIsUntouched) {
  Playback playback(weightless(R"({type: ball, name: a, position: [0, 0], velocity: [20000, 0], radius: 2},
                                  {type: ball, position: [115, 4.2], radius: 2}, {type: box, position: [320, -7.2], size: [10, 10]})"));
  EXPECT_TRUE(near(playback.at(0.1).velocity("a"), {20000, 0}, 1e-6));
}

TEST(Hits, ARowOfBallsPassesTheBlowAlong) {
  std::string balls = "{type: ball, name: b0, position: [-100, 0], velocity: [250, 0], bounce: 1}";
  for (int i = 1; i < 6; ++i)
    balls += fmt::format(", {{type: ball, name: b{}, position: [{}, 0], bounce: 1}}", i, 40 * i);
  Playback playback(weightless(balls));
  playback.at(1);
  for (int i = 0; i < 6; ++i) EXPECT_NEAR(playback.velocity(fmt::format("b{}", i)).x, i == 5 ? 250 : 0, 0.01) << i;
}

TEST(Hits, EachBounceKeepsItsShareOfTheHeight) {
  for (const double bounce : {0.5, 1.0}) {
    Playback playback(room(fmt::format("{{type: ball, name: b, position: [99, 210], bounce: {}}}", bounce)));
    // It lands after exactly a second, and peaks `bounce` seconds later.
    EXPECT_NEAR(playback.at(1 + bounce).position("b").y, 700 - 490 * bounce * bounce, 0.01);
    EXPECT_NEAR(playback.at(40).position("b").y, bounce == 1 ? 210 : 700, 0.01);
  }
}

TEST(Hits, AMovingWallThrowsABallAtTwiceItsSpeed) {
  Playback playback(weightless(R"({type: ball, name: b, position: [300.3, 0], bounce: 1},
                                  {type: box, position: [0, 0], size: [2, 200], velocity: [3000, 0]})"));
  EXPECT_NEAR(playback.at(1).velocity("b").x, 6000, 1e-6);
  EXPECT_NEAR(playback.position("b").x, 300.3 + 6000 * (1 - 279.3 / 3000), 0.01);
}

TEST(Hits, NothingTunnelsOutOfAThinCage) {
  const std::string cage =
      R"({type: rod, from: [0, 0], to: [200, 30], radius: 0.25}, {type: rod, from: [200, 30], to: [90, 170], radius: 0.25},
                              {type: rod, from: [90, 170], to: [0, 0], radius: 0.25}, )";
  for (const char* prisoner :
       {"{type: ball, name: b, position: [90, 60], radius: 1, velocity: [90000, 37000], bounce: 1}",
        "{type: ball, name: b, count: 12, area: [[70, 40], [120, 80]], radius: 2, spray: 30000, bounce: 0.9}",
        "{type: box, name: b, motion: dynamic, position: [90, 60], size: [8, 4], velocity: [20000, 7000], bounce: "
        "0.9}"}) {
    Playback playback(weightless(cage + prisoner));
    playback.at(0.5);
    for (const BodyState& body : std::span(playback.now().world.bodies).subspan(4)) {
      EXPECT_TRUE((Aabb{{0, 0}, {200, 170}}.contains(body.position))) << prisoner;
    }
  }
}

TEST(Energy, AnElasticGasNeverGainsAndHardlyLoses) {
  Playback playback(
      "{world: {gravity: [0, 0]}, objects: [{type: ball, name: gas, count: 200, radius: 6, spray: "
      "900, bounce: 1, friction: 0}]}");
  const double first = mean_square_speed(playback, "gas");
  for (int step = 1; step <= 20; ++step)
    ASSERT_LE(mean_square_speed(playback.at(0.025 * step), "gas"), first * (1 + 1e-6));
  EXPECT_GT(mean_square_speed(playback, "gas"), first * 0.999);
}

TEST(Energy, ATumblingBoxNeverRisesHigherThanItStarted) {
  Playback playback(
      room("{type: box, name: b, motion: dynamic, size: [90, 30], angle: 25, position: [600, 300], bounce: 1}"));
  for (int step = 1; step < 400; ++step) {
    const double height = 300 - playback.at(0.02 * step).position("b").y;
    const Vec3 velocity = playback.velocity("b");
    const double spin = Angle{playback.now().world.bodies.back().spin.z}.radians();
    ASSERT_LT(980 * height + (dot(velocity, velocity) + 750 * spin * spin) / 2, 980 * 0.5) << step;
  }
}

TEST(Friction, ASlidingDiscRollsOnAtTwoThirdsAndASphereAtFiveSevenths) {
  Playback disc(room("{type: ball, name: b, position: [30, 700], velocity: [150, 0]}"));
  EXPECT_NEAR(disc.at(1).velocity("b").x, 100, 0.01);
  const double angle = disc.angle("b");
  EXPECT_NEAR(Angle{disc.at(2).angle("b") - angle}.radians(), 100.0 / 20, 0.001);
  Playback sphere("{dimensions: 3, objects: [{type: ball, name: b, position: [0, 20, 0], velocity: [84, 0, 112]}]}");
  EXPECT_TRUE(near(sphere.at(1).velocity("b"), {60, 0, 80}, 0.01));
}

TEST(Friction, RollingFrictionStopsABallWhereTheTorqueSays) {
  Playback playback(
      room("{type: ball, name: b, position: [30, 700], velocity: [100, 0], angular_velocity: 286.479, "
           "rolling_friction: 0.05}"));
  EXPECT_NEAR(playback.at(5).position("b").x, 30 + 100 * 100 / (2 * 0.05 * 980 / 1.5), 1);
}

TEST(Friction, ABoxHoldsOnAGentleSlopeAndSlidesDownASteepOne) {
  for (const double slope : {20.0, 30.0}) {
    const Vec2 gravity = direction({90 - slope}) * 980;
    Playback playback(room("{type: box, name: b, motion: dynamic, size: [60, 20], position: [100, 710]}"),
                      {fmt::format("world.gravity=[{}, {}]", gravity.x, gravity.y)});
    const double acceleration = std::max(gravity.x - 0.4 * gravity.y, 0.0);
    EXPECT_NEAR(playback.at(2).position("b").x, 100 + 2 * acceleration, acceleration > 0 ? 1.5 : 0.05) << slope;
  }
}

TEST(Friction, ABoxSlidesOverTheSeamsOfATiledFloor) {
  std::string objects =
      "{type: box, name: b, motion: dynamic, size: [30, 30], position: [0, 475], velocity: [300, 0], friction: 0}";
  for (int tile = 0; tile < 12; ++tile)
    objects += fmt::format(", {{type: box, size: [50, 20], position: [{}, 500]}}", 50 * tile);
  Playback playback(room(objects), {"world.bounds=none"});
  EXPECT_TRUE(near(playback.at(1.5).position("b"), {450, 475}, 0.2));
}

TEST(Rest, APileComesFullyToRestWithoutOverlap) {
  Playback playback("{size: [200, 600], objects: [{type: ball, name: pile, count: 400, radius: 6, bounce: 0.3}]}");
  EXPECT_LT(std::sqrt(mean_square_speed(playback.at(7), "pile")), 0.05);
  EXPECT_GT(closest_pair(playback.points("pile")), 12 * 0.98);
}

TEST(Rest, ATowerStandsAndAnOverhangTips) {
  std::string tower;
  for (int i = 0; i < 25; ++i)
    tower += fmt::format("{{type: box, name: b{}, motion: dynamic, size: [20, 20], position: [200, {}]}}, ", i,
                         710 - 20 * i);
  Playback playback(room(tower + R"({type: box, position: [600, 620], size: [100, 200]},
      {type: box, name: safe, motion: dynamic, size: [80, 10], position: [554, 515]},
      {type: box, name: doomed, motion: dynamic, size: [80, 10], position: [654, 515]})"));
  EXPECT_TRUE(near(playback.at(6).position("b24"), {200, 230}, 0.5));
  EXPECT_LT(length(playback.velocity("b24")), 0.05);
  EXPECT_TRUE(near(playback.position("safe"), {554, 515}, 0.1));
  EXPECT_GT(playback.position("doomed").y, 670);
}

TEST(Rest, AConcaveCupHoldsABallAndARodLiesDown) {
  Playback playback(room(R"(
      {type: polygon, name: cup, motion: dynamic, position: [300, 600], points: [[-60, 0], [-50, 0], [-50, 70], [50, 70], [50, 0], [60, 0], [60, 80], [-60, 80]]},
      {type: ball, name: b, position: [310, 300], bounce: 0.2}, {type: rod, name: r, motion: dynamic, from: [700, 500], to: [780, 560], radius: 6})"));
  EXPECT_NEAR(playback.at(5).position("cup").y, 640, 0.1);
  EXPECT_NEAR(playback.position("b").y, 690, 0.1);
  EXPECT_NEAR(playback.position("r").y, 714, 0.1);
}

TEST(Rest, OverlappingBodiesPartGentlyAndStop) {
  Playback playback(weightless(R"({type: ball, name: a, position: [0, 0]}, {type: ball, name: b, position: [0, 0]},
      {type: polygon, position: [500, 0], points: [[0, 0], [40, 10], [80, 0], [120, 10], [160, 0], [160, 200], [0, 200]]},
      {type: ball, name: buried, position: [581, 40], radius: 5})"));
  playback.at(2);
  EXPECT_NEAR(length(playback.position("a") - playback.position("b")), 40, 0.05);
  EXPECT_LT(length(playback.velocity("a")), 0.01);
  EXPECT_LT(playback.position("buried").y, 0);
  EXPECT_TRUE(playback.events().empty());
}

TEST(Rest, AHeavyBodyLandsDeadOnALightOne) {
  for (const char* pair : {"{type: box, motion: dynamic, position: [640, 710], size: [20, 20]}, {type: box, name: "
                           "heavy, motion: dynamic, position: [640, 110], size: [200, 200]}",
                           "{type: ball, position: [640, 700], bounce: 0}, {type: ball, name: heavy, position: [640, "
                           "170], density: 100, bounce: 0}"}) {
    Playback playback(room(pair));
    const double rest = playback.position("heavy").y + 490;
    for (int step = 0; step < 20; ++step)
      ASSERT_NEAR(playback.at(1.02 + 0.02 * step).position("heavy").y, rest, 1) << pair;
  }
}

TEST(Rest, AHeapOfOverlappingBodiesKeepsNoSpeed) {
  Playback playback(
      weightless("{type: ball, name: a, position: [0, 0]}, {type: ball, position: [30, 0]}, {type: ball, position: "
                 "[60, 0]}, {type: ball, position: [20, 9]}"));
  for (const BodyState& body : playback.at(2).now().world.bodies) EXPECT_LT(length(body.velocity), 1);
}

TEST(Rest, ABoxIsPushedOutOfAConcavePolygonAcrossItsSeams) {
  Playback playback(room(
      R"({type: box, name: b, motion: dynamic, position: [745, 370], size: [30, 30]}, {type: polygon, position: [640, 360],
      points: [[-200, -100], [-100, -100], [-100, 0], [100, 0], [100, -100], [200, -100], [200, 100], [-200, 100]]})"));
  EXPECT_TRUE(near(playback.at(3).position("b"), {725, 345}, 1));
}

TEST(Hits, AShapeThatGrowsPushesWithItsSurface) {
  Playback lift(room(
      R"({type: box, position: [640, 720], size: {keys: [{time: 0, value: [600, 40]}, {time: 1, value: [600, 640]}]}},
                        {type: ball, name: b, position: [640, 680], bounce: 0})"));
  EXPECT_NEAR(lift.at(1).position("b").y, 380, 0.1);
  EXPECT_NEAR(lift.velocity("b").y, -300, 0.5);
  Playback piston(weightless(
      R"({type: rod, from: [100, 0], radius: 20, to: {keys: [{time: 0, value: [200, 0]}, {time: 0.5, value: [900, 0]}]}},
                                {type: ball, name: b, position: [300, 0]})"));
  EXPECT_NEAR(piston.at(0.4).velocity("b").x, 1400 * 1.6, 0.5);
}

TEST(Rest, FarFromTheOriginIsAsExactAsNearIt) {
  Playback playback(room("{type: ball, position: [5e8, 700]}, {type: ball, name: top, position: [5e8, 650]}"),
                    {"world.bounds=floor"});
  EXPECT_TRUE(near(playback.at(3).position("top"), {5e8, 660}, 0.02));
}

TEST(Bounds, ABodyEntersFreelyAndIsThenKeptIn) {
  Playback playback(
      "{world: {gravity: [0, 0]}, objects: [{type: ball, name: b, position: [-100, 50], velocity: [1360, 0], bounce: "
      "1}]}");
  EXPECT_NEAR(playback.at(1).position("b").x, 1260, 0.01);
  EXPECT_NEAR(playback.at(2).position("b").x, 140, 0.01);
}

TEST(Bounds, AFollowerDoesNotPushItsLeader) {
  Playback playback(
      weightless("{type: ball, name: b, position: [0, 0]}, {type: ball, position: {follow: b, offset: [5, 0]}}"));
  EXPECT_EQ(playback.at(1).position("b"), Vec3{});
}

TEST(Solids, SpheresRestOnBoxesRodsAndHexagons) {
  Playback playback(R"({dimensions: 3, objects: [
      {type: hex_spiral, position: [0, 0, 0], rings: 2, rate: 1000, height: 30, jitter: 0}, {type: ball, name: on_tiles, position: [0, 150, 0], radius: 15},
      {type: box, position: [300, 25, 0], size: [80, 50, 80], angle: 30}, {type: ball, name: on_box, position: [300, 150, 0]},
      {type: rod, from: [588, 80, -90], to: [588, 80, 90]}, {type: rod, from: [612, 80, -90], to: [612, 80, 90]},
      {type: ball, name: on_rods, position: [600, 100, 0], radius: 15, bounce: 0}]})");
  EXPECT_NEAR(playback.at(4).position("on_tiles").y, 45, 0.05);
  EXPECT_NEAR(playback.position("on_box").y, 70, 0.05);
  EXPECT_NEAR(playback.position("on_rods").y, 80 + 16, 0.05);
}

TEST(Crowd, ScattersWithoutOverlapHoweverFullAndSaysHowManyFit) {
  const std::string crowd = room("{type: ball, name: c, radius: 5, area: [[0, 0], [100, 200]], count: 10}");
  // Staggered, 22 rows of 10 and 9 balls fit.
  for (const char* count : {"c.count=60", "c.count=170", "c.count=209"}) {
    const std::vector<Vec3> points = Playback(crowd, {count}).points("c");
    EXPECT_GE(closest_pair(points), 10 - 1e-9) << count;
    EXPECT_TRUE(std::ranges::all_of(points, [](Vec3 p) { return Aabb{{5, 5}, {95, 195}}.contains(p); })) << count;
  }
  EXPECT_TRUE(contains(mistakes_in(crowd, {"c.count=300"}), "but 209 would"));
  EXPECT_TRUE(contains(mistakes_in(crowd, {"c.count=5000000"}), "the limit is 4000000"));
}

TEST(Crowd, ARateBringsThemInOnTimeOrWhenThereIsRoom) {
  Playback playback(weightless(
      R"({type: ball, name: quick, count: 30, rate: 10, start: 0.5, position: [0, 0], velocity: [500, 0], radius: 5},
                                  {type: ball, name: jammed, count: 30, rate: 100, area: [[0, 199], [10, 209]], velocity: [0, 99], radius: 5},
 {type: ball, name: dense, count: 300, rate: 40, position: [0, -199], velocity: [0, -99], radius: 5})"));
  EXPECT_EQ(playback.at(1).read<std::int64_t>("quick", "count"), 6);
  EXPECT_NEAR(playback.points("quick").front().x, 250, 0.02);
  EXPECT_EQ(playback.read<std::int64_t>("jammed", "count"), 10);
  EXPECT_GE(playback.read<std::int64_t>("dense", "count"), 39);
  EXPECT_EQ(playback.at(9).read<std::int64_t>("quick", "count"), 30);
}

TEST(Determinism, ALargeCrowdIsTheSameOnAnyThreadsAndSimd) {
  for (const char* yaml : {"{size: [500, 300], objects: [{type: ball, count: 4500, radius: {min: 1, max: 2.5}, spray: "
                           "300}, {type: box, size: [200, 8], angular_velocity: 200},"
                           " {type: disturbance, area: [[0, 250], [500, 300]], water: {}}]}",
                           "{dimensions: 3, world: {bounds: [[0, 0, 0], [90, 90, 90]]}, objects: [{type: ball, count: "
                           "2500, radius: 2, spray: 300}]}"}) {
    expect_same_everywhere([&] { return Playback(yaml).at(0.12).now().hash(); });
  }
}

TEST(Determinism, TheSignOfZeroDoesNotFollowTheSimdWidth) {
  const char* yaml =
      "{dimensions: 3, objects: [{type: ball, position: [0, 20, 0], bounce: 0}, {type: ball, position: [0, 60, 0], "
      "bounce: 0}]}";
  expect_same_everywhere([&] { return Playback(yaml).at(0.2).now().hash(); });
}

TEST(Solids, TilesThatArriveLateJoinAWorldWithZones) {
  Playback playback(
      R"({dimensions: 3, objects: [{type: hex_spiral, rings: 3, rate: 100, jitter: 0}, {type: disturbance, drag: 1},
                                                 {type: ball, name: b, position: [0, 150, 0], bounce: 0}]})");
  EXPECT_NEAR(playback.at(2).position("b").y, 30, 0.05);
}

TEST(Divergence, NamesTheObjectTheTimeAndACure) {
  const std::string message = error_of<Error>([] {
    Playback(weightless("{type: ball, name: feather, mass: 1e-6}, {type: disturbance, start: 0.25, force: [1e9, 0]}"))
        .at(1);
  });
  EXPECT_TRUE(contains(message, "'feather' diverged at 0.25"));
  EXPECT_TRUE(contains(message, "lower the forces"));
  EXPECT_TRUE(
      contains(error_of<Error>([] { Playback(room("{type: ball, count: 9000, radius: 1, spray: 1e9}")).at(1); }),
               "too many bodies"));
}

}  // namespace
}  // namespace wobble
