#include <gtest/gtest.h>

#include "base/random.hpp"
#include "sim/collision/narrow_phase.hpp"
#include "sim/collision/solids.hpp"

namespace wobble::physics {
namespace {

struct Solid {
  Solid(const Shape& shape, Vec3 position, const Rotation& turn = {})
      : collider(compound_of(shape, 3).colliders.front()), pose(Pose::turned(position, turn)) {}

  Collider collider;
  Pose pose;

  PlacedCollider placed() const { return {collider, pose}; }
  double distance_from(Vec3 point) const { return distance_to(collider, pose.to_local(point)); }
  Vec3 nearest_to(Vec3 point) const {
    const SignedDistance way = signed_distance(collider, pose.to_local(point));
    return point - pose.vector_to_world(way.normal) * std::max(way.distance, 0.0);
  }
};

double deepest_of(const Manifold& manifold) {
  return std::ranges::min(manifold.active_points(), {}, &Manifold::Point::separation).separation;
}

Mat3 inertia_of(const Compound& shape) {
  return (shape.anisotropy ? shape.anisotropy->inertia : Mat3::scaling(1)) * shape.gyration;
}

TEST(Solids, HaveTheTextbookInertia) {
  const Mat3 box = inertia_of(compound_of(BoxShape{{20, 60, 120}}, 3));
  EXPECT_NEAR(box.x.x, (3600 + 14'400) / 12.0, 0.02);
  EXPECT_NEAR(box.y.y, (400 + 14'400) / 12.0, 0.02);
  EXPECT_NEAR(box.z.z, (400 + 3600) / 12.0, 0.02);

  const Compound ball = compound_of(BoxShape{{20, 20, 20}, 10}, 3);
  EXPECT_NEAR(ball.volume, 4 * pi / 3 * 1000, 1e-9);
  EXPECT_NEAR(ball.gyration, 40, 1e-9);

  // A cylinder and two half balls.
  const Compound rod = compound_of(RodShape{{-30, 0, 0}, {30, 0, 0}, 5}, 3);
  const double cylinder = pi * 25 * 60;
  const double ends = 4 * pi / 3 * 125;
  EXPECT_NEAR(inertia_of(rod).x.x * rod.volume, cylinder * 12.5 + ends * 10, 15);
  EXPECT_NEAR(inertia_of(rod).y.y * rod.volume, cylinder * (300 + 6.25) + ends * (10 + 900 + 3 * 60 * 5 / 8.0), 15);
}

TEST(Solids, AnLShapeHasItsCentreAndProductOfInertia) {
  const Compound shape = compound_of(PolygonShape{{{0, 0}, {20, 0}, {20, 10}, {10, 10}, {10, 20}, {0, 20}}, 6}, 3);
  EXPECT_NEAR(shape.volume, 1800, 1e-9);
  EXPECT_NEAR(length(shape.centre - Vec3{25 / 3.0, 25 / 3.0, 0}), 0, 1e-9);
  EXPECT_NEAR(inertia_of(shape).x.y, 100 / 9.0, 1e-9);
}

TEST(Solids, TheFacetsOfARoundedBoxEncloseItsVolume) {
  const BoxShape box{{30, 50, 20}, 6};
  TriangleMesh mesh;
  tessellate(Cuboid::of(box), 32, mesh);
  SolidMoments sum;
  for (const auto& [a, b, c] : mesh.triangles) sum.add_triangle(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
  const Compound exact = compound_of(box, 3);
  EXPECT_NEAR(sum.volume / exact.volume, 1, 2e-4);
  EXPECT_NEAR(sum.inertia().y.y / sum.volume / inertia_of(exact).y.y, 1, 2e-4);
}

TEST(Polyhedra, ATurnedCubeOnAnotherTouchesAtFourPoints) {
  const Solid low(BoxShape{{40, 40, 40}}, {});
  const Solid high(BoxShape{{40, 40, 40}}, {0, 39.9, 0}, Rotation::about({0, 1, 0}, {30}));
  const Manifold manifold = collide(low.placed(), high.placed());
  EXPECT_EQ(manifold.normal, (Vec3{0, 1, 0}));
  ASSERT_EQ(manifold.count, 4);
  for (const Manifold::Point& point : manifold.points) EXPECT_NEAR(point.separation, -0.1, 1e-9);
  EXPECT_NEAR(length(manifold.points[0].position + manifold.points[1].position - Vec3{0, 39.9, 0}), 0, 1e-9);
}

TEST(Polyhedra, RodsTouchOnceAcrossAndTwiceAlong) {
  const RodShape rod{{-50, 0, 0}, {50, 0, 0}, 5};
  const Solid low(rod, {});
  const Manifold across = collide(low.placed(), Solid(rod, {20, 10, 0}, Rotation::about({0, 1, 0}, {70})).placed());
  ASSERT_EQ(across.count, 1);
  EXPECT_NEAR(length(across.points[0].position - Vec3{20, 5, 0}), 0, 1e-6);
  const Manifold along = collide(low.placed(), Solid(rod, {30, 6, 8}).placed());
  ASSERT_EQ(along.count, 2);
  EXPECT_NEAR(length(along.normal - Vec3{0, 0.6, 0.8}), 0, 1e-9);
  EXPECT_NEAR(std::abs(along.points[0].position.x - along.points[1].position.x), 70, 1e-6);
}

// Alternating projections converge on the distance of two convex sets.
TEST(Polyhedra, TheDeepestPointHasTheTrueDistance) {
  Random random(19);
  const auto vector = [&](double least, double most) {
    return Vec3{random.between(least, most), random.between(least, most), random.between(least, most)};
  };
  const auto solid = [&](Vec3 position) {
    const std::array<Shape, 4> shapes{BoxShape{vector(5, 60)}, BoxShape{vector(10, 60), random.between(1, 9)},
                                      RodShape{{}, vector(-40, 40), random.between(1, 8)},
                                      PrismShape{{{20, 0}, {10, 17}, {-10, 17}, {-20, 0}, {-10, -17}, {10, -17}}, 30}};
    return Solid(shapes[random.below(4)], position, Rotation::by(vector(-3, 3)));
  };
  int tried = 0;
  for (int i = 0; i < 1500; ++i) {
    const Solid a = solid({});
    const Solid b = solid(vector(-45, 45));
    Vec3 point = b.pose.origin;
    for (int step = 0; step < 3000; ++step) point = b.nearest_to(a.nearest_to(point));
    const double distance = a.distance_from(point);
    const Manifold manifold = collide(a.placed(), b.placed());
    if (distance < 1e-6) {
      EXPECT_LT(manifold.separation, 1e-3) << i;
    }
    if (distance < 0.5 || distance > 6) continue;
    ++tried;
    EXPECT_LE(manifold.separation, distance + 1e-6) << i;
    if (manifold.count > 0) {
      EXPECT_NEAR(deepest_of(manifold), distance, 0.06) << i;
    }
  }
  EXPECT_GT(tried, 100);
}

}  // namespace
}  // namespace wobble::physics
