
#include "base/random.hpp"
#include "sim/collision/bvh.hpp"
#include "sim/collision/narrow_phase.hpp"
#include "sim/collision/convex_decomposition.hpp"
#include "support/checks.hpp"

namespace wobble::physics {
namespace {

using testing::near;

Collider piece_of(const Shape& shape, int dimensions = 2) { return compound_of(shape, dimensions).pieces.front(); }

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

TEST(ConvexParts, CoverOnceWhatTheNonzeroRuleFills) {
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

TEST(ConvexParts, AConvexPolygonStaysWholeAndAScribbleIsRefused) {
  std::vector<Vec2> corners(3000);
  for (std::size_t i = 0; i < 12; ++i) corners[i] = direction({30.0 * static_cast<double>(i) + 7}) * 50;
  EXPECT_EQ(convex_decomposition(std::span(corners).first(12)).size(), 1);
  Random random(2);
  for (Vec2& corner : corners) corner = {random.between(0, 100), random.between(0, 100)};
  EXPECT_TRUE(testing::contains(testing::error_of([&] { convex_decomposition(corners); }), "motion: none"));
}

TEST(Collide, BallsFindFacesEdgesAndCorners) {
  const Collider cube = piece_of(BoxShape{{20, 20, 20}}, 3);
  EXPECT_NEAR(collide(cube, {}, BallShape{1}, {{13, 14, 0}}).points[0].separation, 4, 1e-12);
  EXPECT_NEAR(collide(cube, {}, BallShape{1}, {{11, 12, -12}}).points[0].separation, 2, 1e-12);
  EXPECT_TRUE(near(collide(cube, {}, BallShape{1}, {{2, 3, -9}}).normal, {0, 0, -1}));
  const Manifold end =
      collide(piece_of(RodShape{{-9, 0}, {9, 0}, 2}), Pose::turned({}, Angle{90}), BallShape{1}, {{0, 15}});
  EXPECT_NEAR(end.points[0].separation, 3, 1e-12);
  EXPECT_TRUE(near(end.normal, {0, 1}));
}

TEST(Collide, StackedBoxesTouchAtBothEndsOfWhatTheyShare) {
  const Collider box = piece_of(BoxShape{{40, 20}});
  const Manifold stacked = collide(box, {}, box, {{10, -19.5}});
  ASSERT_EQ(stacked.count, 2);
  EXPECT_TRUE(near(stacked.normal, {0, -1}));
  EXPECT_TRUE(near(stacked.points[0].position, {-10, -9.75}));
  EXPECT_TRUE(near(stacked.points[1].position, {20, -9.75}));
  EXPECT_NEAR(stacked.points[1].separation, -0.5, 1e-12);
}

TEST(Collide, RodsInLineMeetEndToEnd) {
  const Collider rod = piece_of(RodShape{{-10, 0}, {10, 0}, 2});
  const Manifold ends = collide(rod, {}, rod, {{-25, 0}});
  ASSERT_EQ(ends.count, 1);
  EXPECT_TRUE(near(ends.normal, {-1, 0}));
  EXPECT_NEAR(ends.points[0].separation, 1, 1e-12);
}

TEST(Bvh, FindsWhatBruteForceFindsAlsoAfterGrowing) {
  Random random(3);
  const auto any_box = [&] {
    const Vec3 centre{random.between(0, 300), random.between(0, 300), random.between(0, 30)};
    return FloatAabb::around(Aabb{centre, centre}.grown(random.below(50) == 0 ? 90 : 4));
  };
  for (const std::size_t count : {0, 1, 8, 9, 700}) {
    std::vector<FloatAabb> boxes(count);
    for (FloatAabb& box : boxes) box = any_box();
    Bvh tree;
    tree.build(boxes);
    if (count > 0) tree.grow(count / 2, any_box());
    for (std::size_t first = 0; first < 40; ++first) {
      const FloatAabb wanted = any_box();
      std::vector<std::uint32_t> expected;
      for (auto item = static_cast<std::uint32_t>(first); item < count; ++item) {
        if (tree.box(item).area().meets(wanted.area())) expected.push_back(item);
      }
      std::vector<std::uint32_t> found;
      tree.find(wanted, first, found);
      ASSERT_EQ(found, expected);
    }
  }
}

}  // namespace
}  // namespace wobble::physics
