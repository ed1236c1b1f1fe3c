#include <gtest/gtest.h>

#include "sim/dynamics/sandbox.hpp"

namespace wobble::physics {
namespace {

BodyId add_solid(Sandbox& box, const Shape& shape, const BodyState& state, ContactMaterial material = {0, 0.5}) {
  return box.add({.shape = shape, .material = material}, state);
}

Vec3 angular_momentum_of(const Sandbox& box, BodyId id) {
  const Body& body = box.world.bodies()[id];
  return box.world.bodies().inverse_inertia(body).inverse() * box.world.bodies().motion(id).twist.spin;
}

TEST(SolidBodies, ATowerOfTurnedCubesStandsAndSleeps) {
  Sandbox box(Sandbox::Setting::space);
  BodyId top{};
  for (int i = 0; i < 12; ++i) {
    top = add_solid(box, BoxShape{{40, 40, 40}},
                    {.position = {0, 20.0 + 40 * i, 0}, .orientation = Rotation::about({0, 1, 0}, {9.0 * i})});
  }
  box.run(2);
  EXPECT_LT(length(box[top].position - Vec3{0, 460, 0}), 0.2);
  EXPECT_LT(length(box[top].velocity), 0.2);
  box.run(23);  // it sways by a fortieth of a pixel, and that dies slowly
  EXPECT_TRUE(box.sleeps(top));
}

TEST(SolidBodies, AWallOfSixHundredBricksStands) {
  Sandbox box(Sandbox::Setting::space);
  std::vector<std::pair<BodyId, Vec3>> bricks;
  for (int row = 0; row < 20; ++row) {
    for (int i = 0; i < 30; ++i) {
      const Vec3 place{40.0 * i + 10 * (row % 2), 10.0 + 20 * row, 0};
      bricks.emplace_back(add_solid(box, BoxShape{{40, 20, 30}}, {place}), place);
    }
  }
  box.run(4);
  for (const auto& [brick, place] : bricks) {
    ASSERT_LT(length(box[brick].position - place), 1);
    ASSERT_LT(length(box[brick].velocity), 0.1);
  }
}

TEST(SolidBodies, ASpinAboutTheMiddleAxisFlipsAndKeepsEnergyAndMomentum) {
  Sandbox box(Sandbox::Setting::space);
  box.world.set_gravity({});
  const BodyId id = add_solid(box, BoxShape{{20, 60, 120}}, {.position = {0, 500, 0}, .spin = {10, 720, 10}});
  const Vec3 momentum = angular_momentum_of(box, id);
  const double energy = dot(momentum, box[id].spin);
  double lowest = 1;
  for (int i = 0; i < 100; ++i) {
    box.run(0.05);
    lowest = std::min(lowest, (box[id].orientation * Vec3{0, 1, 0}).y);
  }
  EXPECT_LT(lowest, -0.95);
  EXPECT_LT(length(angular_momentum_of(box, id) - momentum), 1e-3 * length(momentum));
  EXPECT_NEAR(dot(angular_momentum_of(box, id), box[id].spin) / energy, 1, 1e-5);
}

TEST(SolidBodies, FrictionIsTheSameInEveryDirection) {
  for (const double degrees : {0.0, 20.0, 45.0, 110.0}) {
    Sandbox box(Sandbox::Setting::space);
    const Vec2 way = direction({degrees});
    const Vec3 along{way.x, 0, way.y};
    const BodyId id = add_solid(box, BoxShape{{80, 10, 30}}, {{0, 5, 0}, along * 400});
    box.run(1.5);
    EXPECT_LT(length(box[id].position - Vec3{0, 5, 0} - along * (400 * 400 / (2 * 0.5 * 980))), 1) << degrees;
  }
}

TEST(SolidBodies, ABoxTopplesOverItsEdgeWithoutSlipping) {
  for (const Sandbox::Setting setting : {Sandbox::Setting::flat, Sandbox::Setting::space}) {
    Sandbox box(setting);
    const bool flat = setting == Sandbox::Setting::flat;
    const Vec3 to_centre{-20, flat ? -100.0 : 100.0, 0};
    const Vec3 spin{0, 0, flat ? 80.0 : -80.0};
    const BodyId id =
        add_solid(box, BoxShape{{40, 200, 80}}, {to_centre, cross(spin * (pi / 180), to_centre), {}, {}, spin}, {0, 1});
    box.run(0.45);
    EXPECT_LT(length(Pose::of(box[id], flat).to_world(-to_centre)), 0.05);
  }
}

TEST(SolidBodies, FrictionStopsATwist) {
  Sandbox box(Sandbox::Setting::space);
  const BodyId id = add_solid(box, BoxShape{{60, 10, 60}}, {.position = {0, 5, 0}, .spin = {0, 720, 0}});
  box.run(0.2);
  // The mean distance from the middle of a square is 0.3826 of its side.
  const Angle slowing = Angle::from_radians(0.5 * 980 * 0.3826 * 60 / 600);
  EXPECT_NEAR(box[id].spin.y, 720 - 0.2 * slowing.degrees, 3);
}

TEST(SolidBodies, ARodRollsDownASlopeAsItsInertiaSays) {
  Sandbox box(Sandbox::Setting::space);
  box.world.set_gravity({200, -900, 0});
  const BodyId id = add_solid(box, RodShape{{0, 0, -200}, {0, 0, 200}, 10}, {{0, 10, 0}});
  box.run(1);
  const double gyration = (400 * 0.5 + 40 / 3.0 * 0.4) / (400 + 40 / 3.0);
  EXPECT_NEAR(box[id].velocity.x, 200 / (1 + gyration), 0.3);
  EXPECT_NEAR(box[id].velocity.z, 0, 0.01);
}

TEST(SolidBodies, ACubeThatLandsFlatBouncesStraightUp) {
  Sandbox box(Sandbox::Setting::space);
  box.world.set_gravity({});
  const BodyId id = add_solid(box, BoxShape{{30, 20, 50}}, {{0, 50, 0}, {0, -500, 0}}, {0.8, 0.5});
  box.run(0.3);
  EXPECT_NEAR(box[id].velocity.y, 400, 0.01);
  EXPECT_LT(length(box[id].spin), 0.01);
}

TEST(SolidBodies, NothingFastPassesThroughAThinPlate) {
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    Sandbox box(Sandbox::Setting::space);
    box.add_fixed(BoxShape{{0.5, 4e4, 4e4}}, {{300, 0, 0}});
    const std::array<Shape, 3> shapes{BoxShape{{4, 6, 9}}, BoxShape{{30, 2, 20}, 1},
                                      RodShape{{-20, 0, 0}, {20, 0, 0}, 1}};
    const Vec3 turn{random.between(-2, 2), random.between(-2, 2), random.between(-2, 2)};
    const BodyId id = add_solid(box, shapes[i % 3],
                                {{0, 900, 0}, {random.between(3e3, 6e4), 0, 0}, {}, Rotation::by(turn), turn * 500},
                                {i % 2 * 0.5, 0.3});
    box.run(0.15);
    EXPECT_LT(box[id].position.x, 300) << i;
  }
}

TEST(SolidBodies, ABoxSlidesOverFlushTilesAndBoxes) {
  for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
    Sandbox box(Sandbox::Setting::space);
    for (int i = 0; i < 8; ++i)
      box.add({.shape = BoxShape{{60, 20, 200}}, .material = {0, 1}}, {{60.0 * i, 10, 0}}, type);
    const BodyId id = add_solid(
        box, BoxShape{{30, 20, 30}},
        {{0, 30, 0}, {200, 0, 0}, {}, Rotation::about({0, 1, 0}, {type == BodyType::dynamic ? 0 : 25.0})}, {});
    box.run(2);
    EXPECT_NEAR(box[id].velocity.x, 200, 0.1);
  }
}

TEST(SolidBodies, AJumbleComesToRestWithoutOverlap) {
  Sandbox box(Sandbox::Setting::space);
  Random random(5);
  const std::array<Shape, 4> shapes{BoxShape{{30, 14, 22}}, BoxShape{{26, 20, 20}, 4}, BoxShape{{40, 6, 12}},
                                    PolygonShape{{{-14, -14}, {14, -14}, {14, 0}, {0, 0}, {0, 14}, {-14, 14}}, 12}};
  const BodyId first = box.next_id();
  for (int i = 0; i < 40; ++i) {
    const Vec3 turn{random.between(-2, 2), random.between(-2, 2), random.between(-2, 2)};
    add_solid(box, shapes[i % 4],
              {.position = {45.0 * (i % 2), 30.0 + 24 * i, random.between(0, 20)}, .orientation = Rotation::by(turn)});
  }
  box.run(7);
  const Bodies& bodies = box.world.bodies();
  for (BodyId id = first; id != box.next_id(); id = id + 1) EXPECT_LT(length(box[id].velocity), 0.05) << index_of(id);
  for (const Contact& contact : box.world.state().contacts.items) {
    if (!is_constraint(contact.kind)) continue;
    for (const Manifold::Point& point : ContactJacobian(bodies, contact.colliders, 0).manifold.points)
      EXPECT_GT(point.separation, -0.1);
  }
}

}  // namespace
}  // namespace wobble::physics
