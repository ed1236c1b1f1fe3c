#include "kinds/chain/body.hpp"
#include "kinds/chain/gait.hpp"
#include "support/pictures.hpp"

namespace wobble::testing {
namespace {

std::string chain_scene(const std::string& fields) {
  return "{size: [480, 320], background: transparent, objects: [{type: chain, name: c, " + fields + "}]}";
}

/// Stops, lands on its follower, turns back on itself and jumps.
const std::string rough_ride =
    "position: {keys: [{time: 0, value: [200, 90]}, {time: 0.1, value: [190, 90], ease: step}, "
    "{time: 0.3, value: [300, 90]}, {time: 0.4, value: [300, 90]}, {time: 0.6, value: [100, 90]}, "
    "{time: 0.7, value: [400, 300], ease: step}]}";
const std::string roaming = "position: {wander: {area: [[110, 110], [370, 210]], speed: 150}}";

double sharpest_bend(const std::vector<Vec3>& points) {
  double degrees = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    const Vec2 turn = unrotated((points[i] - points[i - 1]).xy(), (points[i - 1] - points[i - 2]).xy());
    degrees = std::max(degrees, std::abs(angle_of(turn).degrees));
  }
  return degrees;
}

int alpha_at(const Image& image, Vec3 point) {
  return image.at(static_cast<int>(point.x), static_cast<int>(point.y)).a;
}

/// In the green that any pixel shows over black, once `after` has been moved back by `shift`.
int largest_change(const Image& before, const Image& after, int shift) {
  const auto green = [](Pixel pixel) { return pixel.g * pixel.a / 255; };
  int largest = 0;
  for (int y = 0; y < before.height(); ++y) {
    for (int x = 0; x + shift < before.width(); ++x) {
      largest = std::max(largest, std::abs(green(before.at(x, y)) - green(after.at(x + shift, y))));
    }
  }
  return largest;
}

TEST(Chain, StartsInALineBehindItsHeadWhenItAppears) {
  Playback playback(chain_scene("angle: 90, segments: 3, start: 1, position: {circle: {radius: 50, period: 4}}"));
  const auto points = playback.at(1).points("c");
  ASSERT_EQ(points.size(), 3);
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(near(points[i], {240, 210 - 10.0 * i}));
}

TEST(Chain, KeepsItsLengthsAndBendLimitOnAndBetweenTicks) {
  for (const int max_bend : {0, 25, 180}) {
    for (const char* extra : {"", ", drift: true", ", count: 2"}) {
      Playback playback(chain_scene(rough_ride + extra + ", max_bend: " + std::to_string(max_bend)));
      for (int step = 0; step < 700; ++step) {
        auto points = playback.at_exactly({step, 700}).points("c");
        points.resize(12);
        for (int i = 1; i < 12; ++i) ASSERT_NEAR(length(points[i] - points[i - 1]), 10, 1e-9) << extra;
        ASSERT_LE(sharpest_bend(points), max_bend + 1e-5) << extra;
      }
    }
  }
}

TEST(Chain, AHeadThatLandsOnItsFollowerPushesItStraightBack) {
  EXPECT_TRUE(near(Playback(chain_scene(rough_ride)).at(0.1).points("c")[1], {180, 90}));
}

TEST(Chain, OnACircleEachJointSettlesOnASmallerOne) {
  Playback playback(chain_scene("spacing: 30, segments: 4, position: {circle: {radius: 100, period: 4}}"));
  const auto points = playback.at(4).points("c");
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(length(points[i] - Vec3{240, 160}), std::sqrt(10'000 - 900 * i), 0.15);
}

TEST(Chain, DriftsAsAPendulum) {
  Playback playback(chain_scene("drift: true, segments: 2, spacing: 98, angle: -85, position: [0, 0]"));
  const double period = 2 * pi * std::sqrt(98.0 / 980);
  EXPECT_GT(playback.at(0.73 * period).points("c")[1].x, 0);
  EXPECT_LT(playback.at(0.78 * period).points("c")[1].x, 0);
}

TEST(Chain, ADriftingOneComesToHangStill) {
  for (const char* max_bend : {"0", "10", "180"}) {
    Playback playback(chain_scene(std::string("drift: true, segments: 41, spacing: 5, max_bend: ") + max_bend));
    EXPECT_TRUE(near(playback.at(20).points("c").back(), {240, 360}, 1)) << max_bend;
  }
}

TEST(Chain, LooksDoNotChangeTheHash) {
  const auto hash = [](const std::string& looks) {
    return Playback(chain_scene(roaming + ", count: 3, skin: lizard" + looks)).at(0.5).now().hash();
  };
  EXPECT_EQ(hash(", widths: [40, 3], sway: 3, pattern: bands, fills: [red, blue], shadow: black"), hash(""));
  EXPECT_NE(hash(", max_bend: 1"), hash(""));
}

TEST(Chain, RefusesWhatItCannotBe) {
  EXPECT_TRUE(contains(mistakes_in(chain_scene("count: 1000000, segments: 1000000")), "the limit is 4000000"));
  EXPECT_TRUE(contains(mistakes_in(chain_scene("fill: red, fills: [blue]")), "not both"));
  EXPECT_TRUE(contains(mistakes_in(chain_scene("spread: 5")), "add a 'count'"));
  EXPECT_TRUE(contains(mistakes_in("{dimensions: 3, objects: [{type: chain}]}"), "a chain is flat"));
}

TEST(School, KeepsApartAndInsideItsArea) {
  const Aabb area = Aabb::between({110, 110}, {370, 210});
  for (const char* kind : {"count: 10, spacing: 4", "count: 10, spacing: 4, spread: 70", "count: 70, spacing: 1.5"}) {
    Playback playback(chain_scene(roaming + ", skin: fish, " + kind));
    const double size = 11 * length(playback.points("c")[1] - playback.points("c")[0]);
    for (int step = 0; step < 30; ++step) {
      const auto points = playback.at(step * 0.05).points("c");
      for (std::size_t i = 0; i < points.size(); i += 12) {
        ASSERT_TRUE(area.contains(points[i]));
        for (std::size_t k = 0; k < i; k += 12) ASSERT_GT(length(points[i] - points[k]), 0.15 * size) << kind;
      }
    }
  }
}

TEST(School, FallsIntoTheLoopOfItsWander) {
  Playback playback(chain_scene("skin: fish, count: 4, spacing: 5, position: {wander: {speed: 120, period: 6}}"));
  const auto before = playback.at(12).points("c");
  const auto after = playback.at(18).points("c");
  for (std::size_t i = 0; i < before.size(); ++i) EXPECT_TRUE(near(after[i], before[i], 0.1));
}

TEST(School, LoopsWithoutAJoltHoweverCrowded) {
  for (const std::string route : {"{wander: {speed: 120, period: 3}}", "{circle: {radius: 60, period: 3}}"}) {
    for (const std::string seed : {"seed=2", "seed=3", "seed=5"}) {
      Playback playback(chain_scene("skin: fish, count: 12, spacing: 8, position: " + route), {seed});
      auto before = playback.at(3).points("c");
      std::vector<Vec3> first;
      for (int step = 1; step <= 600; ++step) {
        const auto now = playback.at(3 + step / 100.0).points("c");
        for (std::size_t head = 0; head < now.size(); head += now.size() / 12) {
          ASSERT_LT(length(now[head] - before[head]) * 100, 3 * 120) << route << seed << " at " << step;
        }
        if (step == 300) first = now;
        before = now;
      }
      for (std::size_t i = 0; i < first.size(); ++i) ASSERT_TRUE(near(before[i], first[i], 0.01)) << route << seed;
    }
  }
}

TEST(Gait, FeetStayPlantedAndDiagonalPairsTakeTurns) {
  const chain::Spine spine(10, Angle{180});
  std::array<Vec2, 11> joints;
  std::array<chain::Foot, 4> feet;
  spine.lay_out(joints, {}, {1, 0});
  chain::Walk{joints, 100, 0}.plant(feet);
  int steps = 0;
  for (int tick = 1; tick <= 1000; ++tick) {
    const auto before = feet;
    spine.follow(joints, {tick * chain::Leg::stride, 0});
    chain::Walk{joints, 100, tick / 100.0 + 0.001}.step(feet);
    for (int i = 0; i < 4; ++i) {
      ASSERT_TRUE(feet[i].lift > 0 || feet[i].now.position == before[i].now.position);
      steps += feet[i].lift > 0 && before[i].lift == 0 ? 1 : 0;
    }
    ASSERT_TRUE((feet[0].lift == 0 && feet[3].lift == 0) || (feet[1].lift == 0 && feet[2].lift == 0));
  }
  EXPECT_EQ(steps, 40);
  EXPECT_EQ(chain::knee_between({0, 0}, {8, 0}, 5, 1), (Vec2{4, 3}));
}

TEST(Skin, DoesNotFoldInATurnTighterThanItsWidth) {
  std::vector<Vec2> joints;
  for (int i = 6; i > 0; --i) joints.push_back({10.0 * i, -8});
  for (const double degrees : {-90, -150, -210, -270}) joints.push_back(direction(Angle{degrees}) * 8);
  for (int i = 1; i <= 6; ++i) joints.push_back({10.0 * i, 8});
  const chain::Profile profile({{0, 40}, {150, 40}});
  const chain::Body body(joints, 150, profile, 1, [](double) { return 0.0; });
  const auto stations = body.stations({0, 150});
  for (std::size_t i = 1; i < stations.size(); ++i) {
    for (const double aside : {-20.0, 20.0}) {
      const Vec2 onward = body.point(stations[i - 1], aside) - body.point(stations[i], aside);
      EXPECT_GT(dot(onward, body.bearing((stations[i - 1] + stations[i]) / 2).forward), 0) << stations[i];
    }
  }
}

TEST(Skin, HasTheWidthsGiven) {
  for (const std::string skin : {"line", "snake"}) {
    const Image image = picture_of(chain_scene("skin: " + skin + ", widths: 20, sway: 0, fill: red, pattern: none"));
    int covered = 0;
    for (int y = 0; y < image.height(); ++y) covered += image.at(180, y).a;
    EXPECT_NEAR(covered, 20 * 255, 4) << skin;
  }
}

TEST(Skin, CoversTheSpineWithoutSeamsThroughTightTurns) {
  for (const std::string skin : {"dots", "line", "snake", "fish", "lizard"}) {
    Playback playback(chain_scene("spacing: 16, position: {circle: {radius: 45, period: 1}}, skin: " + skin));
    for (int step = 0; step < 10; ++step) {
      const Image image = picture_of(playback.at(0.13 * step));
      const auto points = playback.points("c");
      for (int i = 0; i < 7; ++i) ASSERT_EQ(alpha_at(image, points[i]), 255) << skin << step << " joint " << i;
    }
  }
}

TEST(Skin, ALapRepeats) {
  for (const std::string skin : {"snake", "fish", "lizard"}) {
    Playback playback(chain_scene("position: {circle: {radius: 100, period: 2}}, skin: " + skin));
    const Image first = picture_of(playback.at(4));
    EXPECT_LE(largest_change(first, picture_of(playback.at(6)), 0), 3) << skin;
  }
}

TEST(Skin, MarkingsRideOnTheBody) {
  for (const std::string pattern : {"patches", "spots", "bands", "diamonds"}) {
    const std::string snake =
        "skin: snake, widths: 30, sway: 0, fin_fill: transparent, position: {keys: "
        "[{time: 0, value: [200, 160]}, {time: 1, value: [300, 160]}]}, pattern: ";
    const Image before = picture_of(chain_scene(snake + pattern));
    EXPECT_LE(largest_change(before, picture_of(chain_scene(snake + pattern), 1), 100), 3) << pattern;
    EXPECT_GT(largest_change(before, picture_of(chain_scene(snake + "none")), 0), 50) << pattern;
  }
}

TEST(Skin, AFishUndulatesOnAStraightCourse) {
  const std::string fish = "skin: fish, position: {keys: [{time: 0, value: [250, 160]}, {time: 1, value: [400, 160]}]}";
  const auto swing = [&](const std::string& sway) {
    Playback playback(chain_scene(fish + sway));
    Aabb tail;
    for (int step = 0; step < 8; ++step) {
      const Image image = picture_of(playback.at(0.07 * step));
      const Vec3 end = playback.points("c").back() + Vec3{12, 0};
      int top = 140;
      while (alpha_at(image, {end.x, 1.0 * top}) < 255 && top < 180) ++top;
      tail.include(Vec3{0, 1.0 * top});
    }
    return tail.size().y;
  };
  EXPECT_GT(swing(""), 6);
  EXPECT_LE(swing(", sway: 0"), 1);
}

TEST(Skin, ASchoolTakesItsColoursInTurnOverItsShadow) {
  const Playback playback(chain_scene(
      "skin: snake, count: 2, spread: 150, sway: 0, fills: [red, blue], pattern: none, shade: 0, shadow: lime, "
      "shadow_offset: [0, 20]"));
  const Image image = picture_of(playback);
  const auto pixel = [&](Vec3 point) { return image.at(static_cast<int>(point.x), static_cast<int>(point.y)); };
  EXPECT_EQ(pixel(playback.points("c")[4]), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(pixel(playback.points("c")[16]), (Pixel{0, 0, 255, 255}));
  EXPECT_EQ(pixel(playback.points("c")[4] + Vec3{0, 20}), (Pixel{0, 255, 0, 255}));
}

TEST(Skin, CopesWithExtremes) {
  for (const std::string skin : {"dots", "line", "snake", "fish", "lizard"}) {
    for (const char* extreme : {"segments: 2", "widths: 0", "widths: [1e9, 0, 1e-9]", "spacing: 1e9", "spacing: 0.001",
                                "max_bend: 180, sway: 10, stroke: red", "count: 3, spread: 0"}) {
      Playback playback(chain_scene(rough_ride + ", " + extreme), {"c.skin=" + skin});
      EXPECT_EQ(picture_of(playback.at(0.5), 0.25).width(), 120);
      EXPECT_TRUE(is_finite(playback.points("c").back())) << skin << extreme;
    }
  }
}

TEST(Skin, IsTheSameEverywhere) {
  expect_same_everywhere(
      [] { return picture_of(chain_scene(roaming + ", skin: fish, count: 3, shadow: '#0004'"), 0.2); });
}

}  // namespace
}  // namespace wobble::testing
