#include "sim/dynamics/sandbox.hpp"

namespace wobble::physics {
namespace {

constexpr ContactMaterial elastic{.bounce = 1};

TEST(Impacts, ALightBallBetweenAHeavyOneAndAWallCountsTheDigitsOfPi) {
  // Galperin, "Playing pool with pi" (2003): at 100^n to 1 the number of impacts has the first n + 1 digits of pi.
  for (const auto& [ratio, count] : {std::pair(1.0, 3), std::pair(100.0, 31), std::pair(10'000.0, 314)}) {
    Sandbox box(Sandbox::Setting::weightless);
    box.add_fixed(HalfSpace{{1, 0}, 0}, {});
    box.add({.shape = BallShape{20}, .mass = 1, .material = elastic}, {{200, 0}});
    box.add({.shape = BallShape{20}, .mass = ratio, .material = elastic}, {{400, 0}, {-1000, 0}});
    const double energy = box.kinetic_energy();
    EXPECT_EQ(box.run(10).size(), count);
    EXPECT_NEAR(box.kinetic_energy() / energy, 1, 1e-9) << ratio;
  }
}

TEST(Impacts, BoxesKeepTheirEnergyAtTenThousandToOne) {
  Sandbox box(Sandbox::Setting::weightless);
  box.add_fixed(BoxShape{{20, 400}}, {{-10, 0}});
  box.add({.shape = BoxShape{{40, 40}}, .mass = 1, .material = elastic}, {{200, 0}});
  const BodyId heavy =
      box.add({.shape = BoxShape{{80, 80}}, .mass = 10'000, .material = elastic}, {{400, 0}, {-1000, 0}});
  const double energy = box.kinetic_energy();
  box.run(2);
  EXPECT_GT(box[heavy].velocity.x, 999);
  EXPECT_NEAR(box.kinetic_energy() / energy, 1, 1e-6);
}

TEST(Impacts, NoFastOrSpinningShapePassesAThinWall) {
  Random random(1);
  for (int round = 0; round < 120; ++round) {
    Sandbox box(Sandbox::Setting::weightless);
    box.add_fixed(BoxShape{{2, 1e5}}, {{600, 0}});
    const std::array<Shape, 3> shapes{RodShape{{-28, 0}, {28, 0}, 2}, BoxShape{{80, 3}},
                                      PolygonShape{{{-20, -20}, {20, 0}, {-20, 20}, {-5, 0}}}};
    const BodyId id = box.add({.shape = shapes[round % 3], .material = {random.between(0, 1), random.between(0, 1)}},
                              {.position = {random.between(0, 50), 0},
                               .velocity = {round % 2 == 0 ? 30'000.0 : 300'000.0, random.between(-3000, 3000)},
                               .angle = {random.between(0, 360)},
                               .spin = {0, 0, round % 4 < 2 ? 0 : random.between(-20'000, 20'000)}});
    const double energy = box.kinetic_energy();
    for (int tick = 0; tick < 60; ++tick) {
      box.run(tick_seconds);
      ASSERT_LT(box.world.bodies().motion(id).position.x, 600) << round;
    }
    ASSERT_LE(box.kinetic_energy(), energy * (1 + 1e-6)) << round;
  }
}

TEST(Impacts, AFlatLandingOnSeveralContactsIsStraight) {
  const PolygonShape table{{{-40, -20}, {40, -20}, {40, 20}, {20, 20}, {20, 0}, {-20, 0}, {-20, 20}, {-40, 20}}};
  for (const double bounce : {0.0, 0.5}) {
    Sandbox box;
    const auto drop = [&](const Shape& shape, double x, double mass) {
      return box.add({.shape = shape, .mass = mass, .material = {bounce, 0.5}}, {{x, -350}});
    };
    for (const double x : {-215.0, 185.0}) box.add_fixed(BoxShape{{400, 40}}, {{x, -20}});
    for (const double x : {1970.0, 2030.0}) box.add_box({x, -20}, 40, 1);
    const std::array dropped{drop(BoxShape{{40, 40}}, 0, 1), drop(table, 1000, 1),
                             drop(BoxShape{{100, 40}}, 2000, 2.5)};
    box.run(4);
    for (std::size_t i = 0; i < dropped.size(); ++i) {
      EXPECT_NEAR(box[dropped[i]].position.x, 1000.0 * static_cast<double>(i), 0.5) << bounce;
      EXPECT_NEAR(box[dropped[i]].angle.degrees, 0, 0.1) << bounce << ", " << i;
    }
  }
}

TEST(Impacts, AHeavyBoxLandsDeadOnALightOneOffItsCentre) {
  Sandbox box;
  const BodyId light = box.add_box({0, -20}, 40, 1);
  const BodyId heavy = box.add_box({10, -360}, 40, 200);
  box.run(2);
  EXPECT_TRUE(testing::near(box[light].position, {0, -20}, 0.5));
  EXPECT_TRUE(testing::near(box[heavy].position, {10, -60}, 0.5));
}

TEST(Impacts, OneJustAfterATicksEndIsAsElasticAsAny) {
  for (const double late : {0.0, 1e-7, 2e-5, 1e-4, 1e-3, 0.01}) {
    Sandbox box(Sandbox::Setting::weightless);
    box.add({.shape = BallShape{10}, .mass = 1, .material = elastic}, {{100, 300}, {600, 0}});
    box.add({.shape = BallShape{10}, .mass = 3, .material = elastic}, {{126 + late, 312}});
    EXPECT_EQ(box.run(0.1).size(), 1) << late;
    EXPECT_NEAR(box.kinetic_energy(), 600 * 600 / 2.0, 0.1) << late;
  }
}

TEST(Impacts, ADenseGasKeepsItsEnergy) {
  Sandbox box(Sandbox::Setting::weightless);
  constexpr int side = validating ? 8 : 20;
  for (const Vec3 normal : {Vec3{1, 0}, Vec3{-1, 0}, Vec3{0, 1}, Vec3{0, -1}})
    box.add_fixed(HalfSpace{normal, -12.5 * side}, {});
  Random random(3);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Vec3 place = Vec3{i % side + 0.5 - side / 2.0, row + 0.5 - side / 2.0} * 25;
    box.add({.shape = BallShape{10}, .material = elastic},
            {place, {random.between(-600, 600), random.between(-600, 600)}});
  }
  const double energy = box.kinetic_energy();
  box.run(2);
  EXPECT_NEAR(box.kinetic_energy() / energy, 1, 0.002);
}

TEST(Impacts, ARamDrivesNoBallOfAPileThroughAThinWall) {
  Sandbox box;
  for (const double x : {-1.0, 281.0}) box.add_fixed(BoxShape{{2, 4000}}, {{x, 0}});
  const BodyId first = box.next_id();
  constexpr int count = 594;
  for (int i = 0; i < count; ++i) {
    const int row = i / 27;
    box.add({.shape = BallShape{5}, .material = {0.3, 0.4}}, {{6 + 10.1 * (i % 27) + 4 * (row % 2), -5.0 - 10 * row}});
  }
  box.run(0.5);
  box.add({.shape = BallShape{40}, .density = 100}, {{140, -300}, {3000, 15'000}});
  box.run(0.1);
  for (BodyId id = first; id != first + count; id = id + 1) ASSERT_NEAR(box[id].position.x, 140, 140);
}

TEST(Impacts, KeepMomentumAndAngularMomentum) {
  const auto momenta = [](const Sandbox& box) {
    Vec3 sum;
    for (const Body& body : box.world.bodies().list) {
      const MotionState& motion = box.world.bodies().motions[body.slot];
      const double angular =
          cross(motion.position, motion.twist.velocity).z + body.shape.gyration * motion.twist.spin.z;
      sum += Vec3{motion.twist.velocity.x, motion.twist.velocity.y, angular / 100} * body.mass;
    }
    return sum;
  };
  Random random(2);
  for (int round = 0; round < 50; ++round) {
    Sandbox box(Sandbox::Setting::weightless);
    for (const double side : {-1.0, 1.0}) {
      box.add({.shape = BoxShape{{random.between(20, 60), 30}}, .mass = random.between(1, 5), .material = {0.6, 0.4}},
              {.position = {80 * side, random.between(-10, 10)},
               .velocity = {-500 * side, 0},
               .angle = {random.between(0, 360)}});
    }
    const Vec3 before = momenta(box);
    ASSERT_FALSE(box.run(0.5).empty());
    ASSERT_TRUE(testing::near(momenta(box), before, 0.05)) << round;
  }
}

}  // namespace
}  // namespace wobble::physics
