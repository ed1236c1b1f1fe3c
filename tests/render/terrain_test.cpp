#include <fmt/core.h>

#include <algorithm>

#include "support/pictures.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

/// The floor is at y = 400.
std::string on_floor(const std::string& objects) {
  return "{size: [1000, 400], background: transparent, world: {bounds: floor}, objects: [" + objects + "]}";
}
/// The land runs from x = 0 to 400, and its top is at y = 200.
std::string on_land(const std::string& objects) {
  return "{size: [400, 300], background: transparent, world: {bounds: none}, objects: [" + objects +
         ", {type: gel, name: land, lattice: [26, 7], position: [200, 248], pin: [bottom], stiffness: 5, settle: true, "
         "friction: 1, fill: lime}]}";
}

std::vector<Event> events_of(Playback& playback, Event::Type type) {
  std::vector<Event> events = playback.events();
  std::erase_if(events, [&](const Event& event) { return event.type != type; });
  return events;
}

/// Of a tank of the usual size, from its centre.
Vec3 muzzle(Angle angle) { return to_vec3(Vec2{0, -7.8} + direction(angle) * 25); }

TEST(Explosion, ThrowsAtItsSpeedOnTheRimAndFadesToNothing) {
  Playback playback(weightless(R"({type: explosion, position: [0, 0], radius: 100, speed: 400, start: 0.1},
      {type: ball, name: inside, position: [0, 50]}, {type: ball, name: rim, position: [-100, 0], mass: 50},
      {type: ball, name: half, position: [120, -160], start: 0.1}, {type: ball, name: far, position: [301, 0]},
      {type: box, name: fixed, position: [0, -100], size: [9, 9]}, {type: ball, name: late, position: [100, 0], start: 0.11})"));
  EXPECT_EQ(playback.at(0.099).position("rim"), (Vec3{-100, 0}));
  EXPECT_TRUE(near(playback.at(0.15).velocity("inside"), {0, 400}));
  EXPECT_TRUE(near(playback.velocity("rim"), {-400, 0}));
  EXPECT_TRUE(near(playback.velocity("half"), {120, -160}));
  for (const char* name : {"far", "fixed", "late"}) EXPECT_EQ(playback.velocity(name), Vec3{}) << name;

  const std::vector<Event> events = events_of(playback, Event::Type::explosion);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_DOUBLE_EQ(events[0].time, 0.1);
  EXPECT_EQ(events[0].speed, 400);
}

TEST(Explosion, ThrowsAGelsFreePointsAndTurnsAPlank) {
  Playback playback(weightless(R"({type: explosion, position: [0, 0], radius: 1000, speed: 400},
      {type: gel, name: free, lattice: [3, 3], position: [2000, 0]},
      {type: gel, name: held, lattice: [2, 2], position: [-2000, 0], pin: [left, right]},
      {type: box, name: plank, motion: dynamic, position: [0, -2000], size: [200, 4], angle: 45})"));
  EXPECT_TRUE(near(playback.at(0.1).velocity("free"), {200, 0}, 0.1));
  EXPECT_TRUE(near(playback.position("held"), {-2000, 0}, 1e-3));
  // The push falls by 0.2/s along the radius and fans out by 0.1/s across it, so a diagonal turns at 0.15 rad/s.
  EXPECT_NEAR(playback.angle("plank"), 45 - Angle::from_radians(0.015).degrees, 0.03);
}

TEST(Explosion, DigsARoundCraterThatABallRollsInto) {
  Playback playback(on_land(R"({type: explosion, position: [200, 200], radius: 60, speed: 0, visible: false},
      {type: ball, name: b, position: [120, 190], radius: 10, velocity: [60, 0], bounce: 0, visible: false})"));
  const Image picture = picture_of(playback);
  for (Angle bearing{10}; bearing < Angle{175}; bearing += Angle{10}) {
    const auto alpha = [&](double radius) {
      const Vec2 place = Vec2{200, 200} + direction(bearing) * radius;
      return picture.at(static_cast<int>(place.x), static_cast<int>(place.y)).a;
    };
    EXPECT_EQ(alpha(58), 0) << bearing.degrees;
    EXPECT_EQ(alpha(62), 255) << bearing.degrees;
  }
  double lowest = 0;
  for (int frame = 30; frame < 120; ++frame) {
    const Vec3 place = playback.at(frame / 60.0).position("b");
    lowest = std::max(lowest, place.y);
    if (place.y > 240) {
      EXPECT_LT(length(place - Vec3{200, 200}), 51.5);
    }
  }
  EXPECT_NEAR(lowest, 250, 1.5);
}

TEST(Explosion, LeavesCrumbsThatFallAndLieStill) {
  std::string charges;
  for (const int x : {130, 201, 270}) {
    for (const int y : {180, 250})
      charges += fmt::format("{{type: explosion, position: [{}, {}], radius: 38, speed: 0, start: 0.1}}, ", x, y);
  }
  Playback playback(on_land(charges.substr(0, charges.rfind(','))));
  const std::vector<Vec3> before = playback.at(6).points("land");
  const std::vector<Vec3> after = playback.at(6.03).points("land");
  EXPECT_EQ(playback.read<std::int64_t>("land", "pieces"), 3);
  for (std::size_t i = 0; i < after.size(); ++i) {
    EXPECT_TRUE(near(after[i], before[i], 0.001));
    // The crumbs were cut out around y = 215.
    if (std::abs(after[i].x - 200) < 60) {
      EXPECT_GT(after[i].y, 225);
    }
  }
}

TEST(Explosion, ShowsDebrisOfTheLandAndThenNothing) {
  const std::string yaml =
      on_land("{type: explosion, name: e, position: [200, 200], radius: 40, speed: 0, start: 0.1}");
  const auto in_the_air = [](const Playback& playback, const auto& counts) {
    const Image picture = picture_of(playback);
    int count = 0;
    for (int y = 0; y < 190; ++y) {
      for (int x = 0; x < picture.width(); ++x) count += counts(picture.at(x, y)) ? 1 : 0;
    }
    return count;
  };
  const auto green = [](Pixel pixel) { return pixel.a == 255 && pixel.g > 120 && pixel.r == 0; };
  const auto any = [](Pixel pixel) { return pixel.a > 0; };
  Playback shown(yaml);
  Playback hidden(yaml, {"e.visible=false"});
  EXPECT_GT(in_the_air(shown.at(0.4), green), 100);
  EXPECT_EQ(in_the_air(hidden.at(0.4), any), 0);
  EXPECT_EQ(shown.now().hash(), hidden.now().hash());
  EXPECT_EQ(in_the_air(shown.at(2.1), any), 0);
}

TEST(Tank, DrivesAtItsTracksSpeedAndBrakes) {
  Playback playback(on_floor(
      "{type: tank, name: t, position: [500, 388], drive: {keys: [{time: 1, value: -90}, {time: 1, value: 0}]}}"));
  EXPECT_TRUE(near(playback.at(0.9).velocity("t"), {-90, 0}, 0.5));
  // What it loses in starting, it slides in stopping.
  EXPECT_TRUE(near(playback.at(2).position("t"), {410, 388}, 0.5));
  EXPECT_NEAR(playback.angle("t"), 0, 0.1);
}

TEST(Tank, ClimbsWhatFrictionAllows) {
  const auto speed_uphill = [](double friction) {
    Playback playback(on_floor(fmt::format(R"({{type: tank, name: t, position: [494, 89.6], angle: -30, drive: 50}},
        {{type: rod, from: [-366, 600], to: [1366, -400], radius: 0.01, friction: {}}})",
                                           friction)));
    return dot(playback.at(1).velocity("t").xy(), direction({-30}));
  };
  EXPECT_NEAR(speed_uphill(0.7), 50, 0.5);
  EXPECT_NEAR(speed_uphill(0.5), -980 * (0.5 - 0.5 * cos(Angle{30})), 3);
}

TEST(Tank, ClimbsOutOfAShallowCrater) {
  Playback playback(on_land(R"({type: explosion, position: [150, 130], radius: 90, speed: 0},
                               {type: tank, name: t, position: [150, 205], drive: 80})"));
  EXPECT_GT(playback.at(2).position("t").x, 270);
  EXPECT_NEAR(playback.position("t").y, 188, 1);
}

TEST(Tank, FallsFromItsEndOntoItsTracks) {
  for (const int angle : {-88, 88}) {
    Playback playback(on_floor(fmt::format("{{type: tank, name: t, position: [500, 375], angle: {}}}", angle)));
    EXPECT_NEAR(playback.at(2).angle("t"), 0, 0.1);
  }
}

TEST(Shell, FollowsTheParabolaOfGravityAndWind) {
  Playback playback(on_floor(R"({type: disturbance, acceleration: [-120, 0]},
      {type: tank, position: [100, 388], motion: static, blast: 77, shots: [{time: 0.5, angle: -60, speed: 800}]})"));
  const Vec3 start = Vec3{100, 388} + muzzle({-60});
  const Vec2 speed = direction({-60}) * 800;
  const double flight = (-speed.y + std::sqrt(square(speed.y) + 2 * 980 * (400 - start.y))) / 980;

  const std::vector<Event> events = events_of(playback.at(3), Event::Type::explosion);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_TRUE(near(events[0].position, {start.x + speed.x * flight - 60 * square(flight), 400}, 1));
  EXPECT_NEAR(events[0].time, 0.5 + flight, 0.004);
  EXPECT_EQ(events[0].speed, 77);
}

TEST(Shell, HitsTheFirstThingInItsWayAtAnySpeed) {
  for (const char* target : {"{type: box, position: [301, 0], size: [2, 90]}", "{type: ball, position: [320, -7.8]}",
                             "{type: gel, lattice: [3, 5], position: [316, 0]}",
                             "{type: gel, lattice: [6], position: [301, 0], angle: 90, thickness: 2}"}) {
    for (const int speed : {900, 100'000}) {
      Playback playback(weightless(fmt::format(R"({{type: box, position: [400, 0]}}, {},
          {{type: tank, position: [0, 0], shots: [{{time: 0.1, angle: 0, speed: {}}}]}})",
                                               target, speed)));
      const std::vector<Event> events = events_of(playback.at(0.5), Event::Type::explosion);
      ASSERT_EQ(events.size(), 1U) << target;
      EXPECT_TRUE(near(events[0].position, {300, -7.8}, 0.01)) << target;
    }
  }
}

TEST(Shell, MissesItsOwnTankAndExplodesInABuriedBarrel) {
  Playback playback(on_floor(R"({type: box, position: [245, 380], size: [40, 40]},
      {type: tank, position: [200, 388], blast: 0, shots: [{time: 2, angle: 0}, {time: 0, angle: -90, speed: 300}]})"));
  const std::vector<Event> events = events_of(playback.at(2), Event::Type::explosion);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_TRUE(near(events[0].position, {200, 400}, 0.1));
  EXPECT_TRUE(near(events[1].position, {225, 380.2}, 0.1));
}

TEST(Shell, SplashesAndSinks) {
  Playback playback(
      on_floor(R"({type: tank, position: [100, 50], motion: static, shots: [{time: 0, angle: 90, speed: 0}]},
      {type: disturbance, area: [[0, 200], [1000, 400]], water: {drag: 10}})"));
  const std::vector<Event> events = playback.at(4).events();
  ASSERT_EQ(events.size(), 2U);
  const double entry = std::sqrt(2 * 980 * (150 - muzzle({90}).y));
  EXPECT_EQ(events[0].type, Event::Type::splash);
  EXPECT_NEAR(events[0].speed, entry, 2);
  // It is eight times as dense as water, and coasts for a tenth of a second.
  const double sinking = 980 * 7 / 8.0 / 10;
  EXPECT_NEAR(events[1].time - events[0].time, (198 - (entry - sinking) / 10) / sinking, 0.02);
}

TEST(Shell, IsPartOfTheHash) {
  const std::string yaml = on_floor("{type: tank, name: t, position: [100, 388], shots: [{time: 0.1, speed: 700}]}");
  const auto hash = [&](const std::string& change) { return Playback(yaml, {change}).at(0.3).now().hash(); };
  EXPECT_NE(hash("t.shots=[{time: 0.1, speed: 701}]"), hash("t.fill=red"));
  EXPECT_EQ(hash("t.aim=-100"), Playback(yaml, {"t.shots=[{time: 0.1, angle: -100}]"}).at(0.3).now().hash());
}

TEST(Tank, HasItsBarrelOnTheShotInTime) {
  Playback playback(on_floor("{type: tank, position: [100, 388], aim: 0, shots: [{time: 1, angle: -90}]}"));
  const auto covers = [&](int x, int y) { return picture_of(playback).at(x, y).a == 255; };
  EXPECT_TRUE(covers(120, 380) && !covers(100, 360));
  playback.at(0.99);
  EXPECT_TRUE(!covers(120, 380) && covers(100, 360));
}

TEST(Terrain, IsTheSameEverywhereAndWhicheverFramesAreLookedAt) {
  const std::string yaml = on_land(R"({type: explosion, position: [200, 220], radius: 30, start: 0.05},
      {type: tank, position: [100, 188], drive: 60, shots: [{time: 0, angle: 0, speed: 900}]})");
  const auto outcome = [](Playback& playback) {
    const Image picture = picture_of(playback.at(0.3004));
    return std::pair(playback.now().hash(), blob_of(picture).area);
  };
  expect_same_everywhere([&] {
    Playback playback(yaml, {"land.strength=0.1"});
    return outcome(playback);
  });
  Playback direct(yaml);
  Playback watched(yaml);
  for (int frame = 0; frame < 40; ++frame) watched.at(frame * 0.0071);
  EXPECT_EQ(outcome(direct), outcome(watched));
}

TEST(Terrain, IsFor2DScenes) {
  EXPECT_TRUE(contains(mistakes_in("{dimensions: 3, objects: [{type: tank}]}"), "a tank is for 2D scenes"));
}

}  // namespace
}  // namespace wobble
