// The `wander` and `track` positions.
#include "anim/wander.hpp"
#include "support/scenes.hpp"
#include "support/scratch_folder.hpp"

namespace wobble::testing {
namespace {

const Aabb pond = Aabb::between({100, 50}, {900, 500});
const Aabb tank = Aabb::between({-300, 0, -200}, {300, 150, 200});

struct Survey {
  Aabb visited;
  double slowest = Aabb::endless;
  double fastest = 0;
  double tightest_radius = Aabb::endless;
};

Survey survey(const WanderRoute& route, double seconds) {
  constexpr double dt = 0.02;
  Survey found;
  for (int i = 0; i * dt < seconds; ++i) {
    const Vec3 in = route.at(i * dt) - route.at((i - 1) * dt);
    const Vec3 out = route.at((i + 1) * dt) - route.at(i * dt);
    found.visited.include(route.at(i * dt));
    found.slowest = std::min(found.slowest, length(out) / dt);
    found.fastest = std::max(found.fastest, length(out) / dt);
    found.tightest_radius = std::min(found.tightest_radius, length(out) / length(normalized(out) - normalized(in)));
  }
  return found;
}

TEST(Wander, FillsItsAreaAtAnEvenSpeedInWideTurns) {
  for (const Aabb& area : {pond, tank}) {
    for (int seed = 0; seed < 5; ++seed) {
      const WanderRoute route({area, 200}, Random(seed));
      const Survey found = survey(route, route.lap() / 200 + 1);
      EXPECT_NEAR(found.slowest, 200, 0.5);
      EXPECT_NEAR(found.fastest, 200, 0.5);
      EXPECT_GT(found.tightest_radius, 40);
      EXPECT_TRUE(area.contains(found.visited.min) && area.contains(found.visited.max));
      EXPECT_GT(length(found.visited.size()), 0.85 * length(area.size()));
    }
  }
}

TEST(Wander, RepeatsAfterAnyPeriodWithoutASeam) {
  for (const double period : {2.0, 5.0, 12.0, 30.0, 1000.0}) {
    for (int seed = 0; seed < 10; ++seed) {
      const WanderRoute route({seed % 2 == 0 ? pond : tank, 150, period}, Random(seed));
      EXPECT_TRUE(near(route.at(period + 0.3), route.at(0.3), 1e-6));
      const Survey found = survey(route, std::min(period, 30.0) + 1);
      EXPECT_NEAR(found.slowest, 150, 1) << period;
      EXPECT_NEAR(found.fastest, 150, 1) << period;
      EXPECT_GT(found.tightest_radius, std::min(period * 4, 25.0)) << period << " s, seed " << seed;
    }
  }
}

TEST(Wander, CopesWithPointsLinesAndExtremes) {
  for (const Vec3 corner : {Vec3{}, Vec3{500, 0}, Vec3{0.01, 1e9}, Vec3{1e9, 1e9, 1e9}}) {
    for (const double speed : {0.0, 1e-6, 100.0, 1e9}) {
      for (const auto period : {std::optional<double>(), std::optional(1e-9), std::optional(3.0), std::optional(1e9)}) {
        const Aabb area = Aabb::between({}, corner);
        EXPECT_TRUE(area.contains(WanderRoute({area, speed, period}, Random(1)).at(1.7)));
      }
    }
  }
}

TEST(Wander, DependsOnTheSeedAndNameAlone) {
  const std::string fly = "{type: ball, name: fly, position: {wander: {speed: 300}}}";
  const auto place = [](const std::string& yaml) { return Playback(yaml).at(0.5).position("fly"); };
  const Vec3 alone = place("objects: [" + fly + "]");
  EXPECT_EQ(place("objects: [{type: ball, motion: none, position: {wander: {}}}, " + fly + "]"), alone);
  EXPECT_NE(place("{seed: 1, objects: [" + fly + "]}"), alone);
}

TEST(Track, MovesAnyObjectAndRepeats) {
  const ScratchFolder folder;
  const std::string file = folder.write("m.csv", "0;0;0;0\n2;1.000;40;-8\n");
  Playback playback("{dimensions: 3, objects: [{type: ball, name: b, position: {track: " + file +
                    ", repeat: mirror, decimal: comma}}]}");
  EXPECT_TRUE(near(playback.at(0.5).position("b"), {250, 10, -2}));
  EXPECT_TRUE(near(playback.at(3).position("b"), {500, 20, -4}));
}

}  // namespace
}  // namespace wobble::testing
