#include "anim/juggle.hpp"
#include "anim/route.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

using testing::near;
using enum Easing::Curve;

TEST(Easing, EveryCurveButStepRunsFromZeroToOneWithoutAJump) {
  for (const auto curve : {linear, in, out, in_out, back, bounce, elastic, bezier}) {
    const Easing ease{curve, {0.3, -0.4}, {0.6, 1.5}};
    EXPECT_EQ(ease(0), 0);
    EXPECT_EQ(ease(1), 1);
    for (int i = 0; i < 10'000; ++i) ASSERT_NEAR(ease(i / 1e4), ease((i + 1) / 1e4), 2e-3) << static_cast<int>(curve);
  }
}

TEST(Easing, CurvesHaveTheirKnownValues) {
  EXPECT_EQ(Easing{step}(0.999), 0);
  EXPECT_DOUBLE_EQ(Easing{in}(0.5), 0.125);
  EXPECT_DOUBLE_EQ(Easing{out}(0.5), 0.875);
  EXPECT_DOUBLE_EQ(Easing{in_out}(0.25), 0.0625);
  EXPECT_NEAR(Easing{back}(0.58), 1.1, 1e-3);
  EXPECT_NEAR(Easing{bounce}(1 / 2.75), 1, 1e-12);
  EXPECT_NEAR(Easing{bounce}(1.5 / 2.75), 0.75, 1e-12);
  // CSS's `ease` at half time.
  EXPECT_NEAR((Easing{bezier, {0.25, 0.1}, {0.25, 1}}(0.5)), 0.8024, 1e-4);
}

TEST(Keys, HoldLoopAndMirror) {
  const std::vector<Animated<double>::Key> keys{{1, 0}, {3, 100}};
  EXPECT_EQ(Animated<double>(keys).at(0), 0);
  EXPECT_EQ(Animated<double>(keys).at(1.5), 25);
  EXPECT_EQ(Animated<double>(keys).at(9), 100);
  EXPECT_EQ(Animated<double>(keys, Repeat::loop).at(3.5), 25);
  EXPECT_EQ(Animated<double>(keys, Repeat::mirror).at(3.5), 75);
  EXPECT_EQ(Animated<double>(keys, Repeat::mirror).at(5.5), 25);
}

TEST(Keys, AJumpFallsOnItsTimeDespiteRounding) {
  const Animated<double> blink({{0, 0}, {0.05, 1, {step}}, {0.1, 0, {step}}}, Repeat::loop);
  for (Tick tick = 0; tick < 6000; ++tick) ASSERT_EQ(blink.at(seconds_at(tick)), tick % 60 >= 30) << tick;
}

TEST(Route, AJumpHasNoSpeed) {
  const Route route(Animated<Vec3>({{0, {}}, {1, {60, 0}}, {1, {900, 0}}, {2, {960, 0}}}));
  for (Tick tick = 590; tick < 610; ++tick) ASSERT_TRUE(near(route.velocity_at(seconds_at(tick)), {60, 0}, 1e-6));
}

TEST(Route, PathPassesItsPointsAtAnEvenSpeed) {
  const std::vector<Vec3> points{{0, 0}, {10, -15}, {10, -15}, {400, 0}, {380, 300}, {30, 200}, {0, 0}};
  const PathRoute path{Spline(points, true), 2};
  std::vector<double> nearest(points.size(), 1e9);
  for (int i = 0; i < 20'000; ++i) {
    const Vec3 here = path.at(i / 1e4);
    ASSERT_NEAR(length(path.at((i + 1) / 1e4) - here) * 1e4, path.curve.length() / 2, 0.5);
    for (std::size_t k = 0; k < points.size(); ++k) nearest[k] = std::min(nearest[k], length(here - points[k]));
  }
  for (const double distance : nearest) EXPECT_LT(distance, 0.05);
}

TEST(Route, DegeneratePathsStayFinite) {
  const std::vector<Vec3> one{{3, 4}, {3, 4}};
  EXPECT_EQ((PathRoute{Spline(one, true)}.at(0.3)), (Vec3{3, 4}));
  const std::vector<Vec3> two{{0, 0}, {100, 0}};
  EXPECT_TRUE(near(PathRoute{Spline(two, false), 1, -0.75}.at(0), {25, 0}));
  EXPECT_TRUE(near(PathRoute{Spline(two, true)}.at(0.5), {100, 0}, 1e-3));
}

TEST(Route, CircleStartsRightAndTurnsClockwise) {
  CircleRoute circle{.centre = Vec3{10, 20}, .radius = 5, .period = 4};
  EXPECT_EQ(circle.at(0), (Vec3{15, 20}));
  EXPECT_EQ(circle.at(1), (Vec3{10, 25}));
  circle.level = true;  // from above, +z is down the screen
  EXPECT_EQ(circle.at(1), (Vec3{10, 20, 5}));
}

TEST(Juggle, ArcsPeakAboveTheLineAndSpinByDistance) {
  const JugglePlan plan{.spots = {{0, 500}, {200, 500}, {400, 300}}, .order = {{0, 1, 1, 2}}, .interval = 0.5};
  const Juggle juggle(plan, {0, -1}, Random());
  EXPECT_TRUE(near(juggle.at(0.25, 0).position, {100, 300}));
  EXPECT_TRUE(near(juggle.at(1.25, 0).position, {300, 200}));
  EXPECT_TRUE(near(juggle.at(2, 0).position, {0, 500}));
  EXPECT_EQ(juggle.at(0.1, 0).spin.degrees, 300);
  EXPECT_EQ(juggle.at(0.6, 0).spin.degrees, 0);
  EXPECT_EQ(juggle.at(1.6, 0).spin.degrees, -600);
  EXPECT_NEAR(juggle.at(1.75, 0).turned.degrees, 150, 1e-9);
}

TEST(Juggle, UnevenKicksWaitForTheFirstAndLetGoAtTheLast) {
  const JugglePlan plan{.spots = {{0, 0}, {100, 0}}, .times = {1, 1.5, 3.5}, .height = 200};
  const Juggle juggle(plan, {0, -1}, Random());
  EXPECT_EQ(juggle.at(0.9, 980).velocity, Vec3{});
  EXPECT_TRUE(near(juggle.at(2.5, 980).position, {50, -200}));
  EXPECT_NEAR(juggle.at(3.5, 980).turned.degrees, 300 * 0.5 - 300 * 2, 1e-9);
  EXPECT_NEAR(juggle.at(3.5, 980).velocity.y, -std::sqrt(2 * 980 * 200), 1e-9);
}

}  // namespace
}  // namespace wobble
