#include "sim/collision/narrow_phase.hpp"

#include "base/random.hpp"
#include "sim/collision/ball_cast.hpp"
#include "support/checks.hpp"

namespace wobble::physics {
namespace {

using testing::near;

Collider collider_of(const Shape& shape, int dimensions = 2) {
  return compound_of(shape, dimensions).colliders.front();
}

Manifold collide(const Collider& a, const Pose& a_pose, const Collider& b, const Pose& b_pose) {
  return physics::collide({a, a_pose}, {b, b_pose});
}

TEST(Collide, BallsFindFacesEdgesAndCorners) {
  const Collider cube = collider_of(BoxShape{{20, 20, 20}}, 3);
  EXPECT_NEAR(collide(cube, {}, BallShape{1}, {{13, 14, 0}}).points[0].separation, 4, 1e-12);
  EXPECT_NEAR(collide(cube, {}, BallShape{1}, {{11, 12, -12}}).points[0].separation, 2, 1e-12);
  EXPECT_TRUE(near(collide(cube, {}, BallShape{1}, {{2, 3, -9}}).normal, {0, 0, -1}));
  const Manifold end =
      collide(collider_of(RodShape{{-9, 0}, {9, 0}, 2}), Pose::turned({}, Angle{90}), BallShape{1}, {{0, 15}});
  EXPECT_NEAR(end.points[0].separation, 3, 1e-12);
  EXPECT_TRUE(near(end.normal, {0, 1}));
}

TEST(Collide, StackedBoxesTouchAtBothEndsOfWhatTheyShare) {
  const Collider box = collider_of(BoxShape{{40, 20}});
  const Manifold stacked = collide(box, {}, box, {{10, -19.5}});
  ASSERT_EQ(stacked.count, 2);
  EXPECT_TRUE(near(stacked.normal, {0, -1}));
  EXPECT_TRUE(near(stacked.points[0].position, {-10, -9.75}));
  EXPECT_TRUE(near(stacked.points[1].position, {20, -9.75}));
  EXPECT_NEAR(stacked.points[1].separation, -0.5, 1e-12);
}

TEST(Collide, RodsInLineMeetEndToEnd) {
  const Collider rod = collider_of(RodShape{{-10, 0}, {10, 0}, 2});
  const Manifold ends = collide(rod, {}, rod, {{-25, 0}});
  ASSERT_EQ(ends.count, 1);
  EXPECT_TRUE(near(ends.normal, {-1, 0}));
  EXPECT_NEAR(ends.points[0].separation, 1, 1e-12);
}

/// The widest gap between the two along any of 7,200 directions.
double separation_by_search(const PlacedCollider& a, const PlacedCollider& b) {
  double widest = -Aabb::endless;
  for (int i = 0; i < 7200; ++i) {
    const Vec3 axis = to_vec3(direction({i / 20.0}));
    widest = std::max(widest, -support(b, -axis) - support(a, axis));
  }
  return widest;
}

TEST(Collide, TheNormalIsAlwaysASeparatingAxisAndTheNearestPointHasTheTrueDistance) {
  Random random(4);
  const auto any_collider = [&]() -> Collider {
    const Vec3 size{random.between(8, 40), random.between(8, 40)};
    const std::array<Shape, 4> shapes{BallShape{size.x / 2}, BoxShape{size}, BoxShape{size, 3},
                                      RodShape{-size / 2, size / 2, 2}};
    return collider_of(shapes[random.below(4)]);
  };
  for (int round = 0; round < 300; ++round) {
    const std::array colliders{any_collider(), any_collider()};
    const std::array poses{
        Pose::turned({}, Angle{random.between(0, 360)}),
        Pose::turned({random.between(20, 50), random.between(-30, 30)}, Angle{random.between(0, 360)})};
    const PlacedCollider a{colliders[0], poses[0]};
    const PlacedCollider b{colliders[1], poses[1]};
    const double truth = separation_by_search(a, b);
    const Manifold manifold = physics::collide(a, b);
    if (truth < 0) continue;
    ASSERT_NEAR(manifold.separation, -support(b, -manifold.normal) - support(a, manifold.normal), 1e-9) << round;
    ASSERT_LE(manifold.separation, truth + 0.03) << round;
    for (const Manifold::Point& point : manifold.active_points()) ASSERT_GE(point.separation, truth - 0.03) << round;
  }
}

TEST(BallCast, FindsTheFirstSurfaceOnItsWayAndNoneBeside) {
  const Collider box = collider_of(BoxShape{{20, 20}});
  const Pose far_pose{{200, 0}};
  const Pose near_pose{{100, 0}};
  BallCast cast({}, {300, 0}, 1);
  cast.against({box, far_pose});
  cast.against({box, near_pose});
  EXPECT_TRUE(near(cast.hit().value_or(Vec3{}), {90, 0}));
  BallCast miss({0, 11.5}, {300, 11.5}, 1);
  miss.against({box, near_pose});
  EXPECT_FALSE(miss.hit());
}

}  // namespace
}  // namespace wobble::physics
