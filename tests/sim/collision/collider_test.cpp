#include "base/random.hpp"
#include "sim/collision/convex_decomposition.hpp"
#include "sim/collision/narrow_phase.hpp"
#include "support/checks.hpp"

namespace wobble::physics {
namespace {

using testing::near;

TEST(Compound, HasTheTextbookAreaCentreAndInertia) {
  const Compound box = compound_of(BoxShape{{60, 20}}, 2);
  EXPECT_NEAR(box.volume, 1200, 1e-9);
  EXPECT_NEAR(box.gyration, (3600 + 400) / 12.0, 1e-9);
  EXPECT_NEAR(compound_of(RodShape{{-50, 0}, {50, 0}, 10}, 2).volume, 2000 + 100 * pi, 1e-6);
  EXPECT_NEAR(compound_of(BoxShape{{60, 20}, 10}, 2).volume, 800 + 100 * pi, 1e-6);
  // An L of three unit squares, written anticlockwise.
  const Compound corner = compound_of(PolygonShape{{{0, 0}, {0, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 0}}}, 2);
  EXPECT_NEAR(corner.volume, 3, 1e-9);
  EXPECT_TRUE(near(corner.centre, {5.0 / 6, 7.0 / 6}));
}

int winding_at(const std::vector<Vec2>& corners, Vec2 point) {
  double turned = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = corners[i] - point;
    const Vec2 to = corners[(i + 1) % corners.size()] - point;
    turned += std::atan2(cross(from, to), dot(from, to));
  }
  return static_cast<int>(std::lround(turned / (2 * pi)));
}

TEST(ConvexDecomposition, CoverOnceWhatTheNonzeroRuleFills) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<Vec2> corners(3 + random.below(9));
    // Half are on a coarse grid, where edges overlap and corners coincide.
    const auto coordinate = [&] { return round % 2 == 0 ? random.between(0, 100) : 25.0 * random.below(5); };
    for (Vec2& corner : corners) corner = {coordinate(), coordinate()};
    const std::vector<ConvexPolygon> parts = convex_decomposition(corners);
    for (int sample = 0; sample < 50; ++sample) {
      const Vec3 point{random.between(0, 100), random.between(0, 100)};
      const auto covering =
          std::ranges::count_if(parts, [&](const ConvexPolygon& part) { return distance_to(part, point) < 0; });
      ASSERT_EQ(covering, winding_at(corners, point.xy()) != 0 ? 1 : 0) << round;
    }
  }
}

TEST(ConvexDecomposition, AConvexPolygonStaysWholeAndAScribbleIsRefused) {
  std::vector<Vec2> corners(3000);
  for (std::size_t i = 0; i < 12; ++i) corners[i] = direction({30.0 * static_cast<double>(i) + 7}) * 50;
  EXPECT_EQ(convex_decomposition(std::span(corners).first(12)).size(), 1);
  Random random(2);
  for (Vec2& corner : corners) corner = {random.between(0, 100), random.between(0, 100)};
  EXPECT_TRUE(testing::contains(testing::error_of([&] { convex_decomposition(corners); }), "motion: none"));
}

TEST(Compound, OfSeveralShapesFollowsTheParallelAxisTheorem) {
  // A dumbbell of two squares, of which the second is turned and twice as wide.
  const Compound both =
      compound_of(CompoundShape{{{BoxShape{{10, 10}}, {-50, 0}}, {BoxShape{{20, 20}}, {50, 0}, {45}}}}, 2);
  EXPECT_EQ(both.colliders.size(), 2);
  EXPECT_NEAR(both.volume, 500, 1e-9);
  EXPECT_TRUE(near(both.centre, {30, 0}));
  EXPECT_NEAR(both.gyration, (100 * (200.0 / 12 + 80 * 80) + 400 * (800.0 / 12 + 20 * 20)) / 500, 1e-9);
}

}  // namespace
}  // namespace wobble::physics
