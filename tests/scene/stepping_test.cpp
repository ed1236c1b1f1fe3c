#include "scene/trace.hpp"
#include "support/scenes.hpp"

namespace wobble {
namespace {

using namespace testing;

constexpr const char* thrown = "objects: [{type: ball, name: b, position: [100, 80], velocity: [500, 0], bounce: 0.8}]";

TEST(Stepping, FreeFallIsAnExactParabola) {
  Playback playback(thrown);
  EXPECT_TRUE(near(playback.at(1).position("b"), {600, 80 + 490}, 1e-6));
  EXPECT_TRUE(near(playback.velocity("b"), {500, 980}, 1e-6));
}

TEST(Stepping, AFrameBetweenTicksIsInterpolated) {
  const double t = 1001 / 3000.0;
  EXPECT_TRUE(near(Playback(thrown).at_exactly({1001, 3000}).position("b"), {100 + 500 * t, 80 + 490 * t * t}, 1e-3));
}

TEST(Stepping, LookingChangesNothing) {
  Playback watched(thrown);
  for (int frame = 0; frame < 3000; ++frame) watched.at_exactly({frame, 1501});
  EXPECT_EQ(watched.at(2).now().hash(), Playback(thrown).at(2).now().hash());
}

TEST(Stepping, TheHashCoversMotionAndNotLooks) {
  const auto hash = [](const std::string& assignment) { return Playback(thrown, {assignment}).at(1.2).now().hash(); };
  for (const char* look : {"b.fill=red", "b.squash=0.5", "b.visible=false", "fps=12", "duration=9"}) {
    EXPECT_EQ(hash(look), hash("seed=0")) << look;
  }
  EXPECT_NE(hash("b.angle=1e-6"), hash("seed=0"));
}

TEST(Stepping, ObjectsExistFromStartUntilEnd) {
  Playback playback(thrown, {"b.start=0.5", "b.end=1"});
  EXPECT_FALSE(playback.at(0.499).exists("b"));
  EXPECT_TRUE(playback.at(0.5).exists("b"));
  EXPECT_EQ(playback.position("b"), (Vec3{100, 80}));
  EXPECT_TRUE(near(playback.at(0.7).position("b"), {200, 80 + 490 * 0.04}, 1e-6));
  EXPECT_FALSE(playback.at(1).exists("b"));
}

TEST(Stepping, WarmupShiftsTheSimulatedClock) {
  EXPECT_EQ(Playback(thrown, {"warmup=1"}).at(0.5).now().hash(), Playback(thrown).at(1.5).now().hash());
}

TEST(Stepping, AFollowerIsOnItsLeaderWhereverItIsListed) {
  Playback playback(R"(objects:
    - {type: box, name: late, motion: none, position: {follow: hat, lag: 0.1}}
    - {type: box, name: hat, motion: none, position: {follow: b, offset: [0, -30]}}
    - {type: ball, name: b, position: [0, 100], velocity: [200, 0]}
world: {gravity: [0, 0], bounds: none})");
  EXPECT_EQ(playback.position("late"), (Vec3{0, 70}));
  playback.at(2);
  EXPECT_EQ(playback.position("hat"), playback.position("b") + (Vec3{0, -30}));
  EXPECT_TRUE(near(playback.position("late"), {400 - 200 * 0.1, 70}, 0.2));
}

TEST(Stepping, BodiesThatAreNotDynamicKeepTheirRates) {
  Playback playback(
      "objects: [{type: box, name: b, position: [0, 0], velocity: [10, 0], angle: 5, angular_velocity: 400}]");
  EXPECT_TRUE(near(playback.at(2).position("b"), {20, 0}));
  EXPECT_NEAR(playback.angle("b"), 805, 1e-9);
}

TEST(Stepping, ARodIsCentredBetweenItsMovingEnds) {
  Playback playback(
      "objects: [{type: rod, name: r, from: [0, 0], to: {keys: [{time: 0, value: [100, 0]}, {time: 1, value: [100, "
      "80]}]}}]");
  EXPECT_TRUE(near(playback.at(0.5).position("r"), {50, 20}));
  EXPECT_TRUE(near(playback.velocity("r"), {0, 40}, 1e-6));
}

constexpr const char* juggled =
    "objects: [{type: ball, name: b, juggle: {spots: [[200, 500], [400, 500], [600, 500]], interval: 0.5005}}]";

TEST(Juggling, LandsOnTheSpotEvenBetweenTicks) {
  Playback playback(juggled);
  EXPECT_EQ(playback.events().size(), 1);
  EXPECT_TRUE(playback.at(0.5004).events().empty());
  EXPECT_TRUE(near(playback.at(0.5005).position("b"), {400, 500}));
  const std::vector<Event> events = playback.events();
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].time, 0.5005);
}

TEST(Juggling, AfterTheLastKickItFliesFreeToTheUsualHeight) {
  Playback playback(juggled, {"b.juggle.times=[0, 0.5]", "b.juggle.height=245"});
  EXPECT_NEAR(playback.at(0.5 + std::sqrt(0.5)).position("b").y, 500 - 245, 0.01);
  EXPECT_NEAR(playback.at(9).position("b").y, 700, 0.1);
}

TEST(Juggling, RandomOrderDependsOnSeedAndNameAlone) {
  const auto visits = [](const std::string& yaml, const std::string& seed) {
    Playback playback(yaml, {"b.juggle.order=random", "b.juggle.interval=0.1", seed});
    std::vector<double> xs;
    xs.reserve(20);
    for (int kick = 0; kick < 20; ++kick) xs.push_back(playback.at(0.1 * kick).position("b").x);
    return xs;
  };
  const std::string crowded = std::string(juggled).insert(10, "{type: ball, motion: none}, ");
  EXPECT_EQ(visits(crowded, "seed=1"), visits(juggled, "seed=1"));
  EXPECT_NE(visits(juggled, "seed=2"), visits(juggled, "seed=1"));
}

TEST(Trace, IsOneLineOfJson) {
  Playback playback(
      R"(objects: [{type: ball, name: 'a"b', juggle: {spots: [[0.1, 50]], height: 10}}, {type: box, start: 1}])");
  EXPECT_EQ(
      trace_line(0, playback.now(), playback.events(), false),
      R"({"frame":0,"time":0.0,"sim_time":0.0,"hash":")" + playback.now().hash().to_string() +
          R"(","objects":{"a\"b":{"position":[0.1,50.0],"velocity":[0.0,-40.0],"angle":0.0}},"events":[{"time":0.0,)"
          R"("sim_time":0.0,"type":"hit","objects":["a\"b"],"position":[0.1,70.0],"speed":40.0}]})"
          "\n");
}

}  // namespace
}  // namespace wobble
