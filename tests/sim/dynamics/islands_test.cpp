// Islands, and sleep.
#include "sim/dynamics/sandbox.hpp"

namespace wobble::physics {
namespace {

using testing::near;

TEST(Islands, MergeOnContactAndSplitAfterIt) {
  Sandbox box;
  const BodyId left = box.add_box({0, -10});
  const BodyId right = box.add_box({50, -10});
  const BodyId plank = box.add({.shape = BoxShape{{70, 10}}}, {{25, -40}});
  box.run(0.1);
  EXPECT_NE(box.island(left), box.island(right));  // the floor joins nothing
  box.run(0.4);
  EXPECT_EQ(box.island(left), box.island(right));
  box.world.set_type(plank, BodyType::disabled);
  box.run(0.1);
  EXPECT_NE(box.island(left), box.island(right));
}

TEST(Islands, NotOneBitDependsOnAnotherIsland) {
  const auto outcome = [](int others) {
    Sandbox box;
    box.add_jumble(others, 2, 5000);
    const BodyId first = box.next_id();
    box.add_jumble(40, 1);
    box.add_box({-500, -20}, 40, 1);
    box.add_box({-500, -65}, 40, 300);
    const BodyId end = box.next_id();
    box.add_pyramid(others / 40, -5000);
    box.run(2);
    return box.numbers(first, end);
  };
  EXPECT_EQ(outcome(0), outcome(validating ? 200 : 1000));
}

class Sleep : public ::testing::Test {
 protected:
  Sleep() { box.run(2); }

  Sandbox box;
  BodyId shelf = box.add_fixed(BoxShape{{200, 20}}, {{0, -100}});
  BodyId lower = box.add_box({0, -120});
  BodyId upper = box.add_box({0, -140});
  BodyId bystander = box.add_box({500, -10});
};

TEST_F(Sleep, ComesToWhatIsStill) {
  EXPECT_TRUE(box.sleeps(lower) && box.sleeps(upper) && box.sleeps(bystander));
  EXPECT_TRUE(near(box[upper].position, {0, -140}, 0.03));
}

TEST_F(Sleep, EndsWhenTheSupportGoesAndTheFallIsOnTime) {
  box.world.set_type(shelf, BodyType::disabled);
  box.run(0.3);
  EXPECT_NEAR(box[upper].position.y, -140 + 490 * 0.09, 0.2);
  EXPECT_TRUE(box.sleeps(bystander));
}

TEST_F(Sleep, EndsWhenTheSupportJumpsOrShrinks) {
  Sandbox shrunk = box;
  box.world.place(shelf, {{1000, -100}});
  shrunk.world.reshape(shelf, BoxShape{{200, 10}}, {});
  box.run(1);
  shrunk.run(1);
  EXPECT_NEAR(box[lower].position.y, -10, 0.1);
  EXPECT_NEAR(shrunk[lower].position.y, -115, 0.1);
}

TEST_F(Sleep, DoesNotComeOnASupportThatCreeps) {
  for (int tick = 0; tick < 6000; ++tick) {
    box.world.place(shelf, {{0.05 * seconds_at(tick), -100}, {0.05, 0}});
    box.run(tick_seconds);
  }
  EXPECT_NEAR(box[upper].position.x, 0.5, 0.01);
}

TEST_F(Sleep, EndsWhenGravityTurns) {
  box.world.set_gravity({0, -980});
  box.run(0.3);
  EXPECT_NEAR(box[bystander].position.y, -10 - 490 * 0.09, 0.2);
}

TEST_F(Sleep, EndsWhenAKinematicBodyArrivesOrAppears) {
  box.add_fixed(BoxShape{{20, 20}}, {{515, -10}});
  const BodyId ram = box.add_fixed(BoxShape{{20, 10}}, {{-40, -140}});
  for (int tick = 0; tick < 600; ++tick) {
    box.world.place(ram, {{-40 + 22 * seconds_at(tick), -140}, {22, 0}});
    box.run(tick_seconds);
  }
  EXPECT_NEAR(box[bystander].position.x, 495, 0.1);
  EXPECT_NEAR(box[upper].position.x, 2, 0.1);
}

TEST_F(Sleep, DoesNotShowInAHit) {
  Sandbox awake = box;
  awake.world.allow_sleep(false);
  awake.world.wake(lower);
  awake.run(1);
  for (Sandbox* each : {&box, &awake}) {
    each->add({.shape = BallShape{5}, .mass = 0.02, .material = {.bounce = 0.5}}, {{-60, -145}, {600, 0}});
    each->run(0.3);
  }
  EXPECT_GT(box[upper].position.x, 20);
  EXPECT_TRUE(near(box[upper].position, awake[upper].position, 0.01));
}

TEST(SlowMotion, IsNotTakenForRest) {
  Sandbox box(Sandbox::Setting::weightless);
  const BodyId drifting = box.add({.shape = BallShape{5}}, {{}, {0.01, 0}});
  const BodyId turning = box.add({.shape = BoxShape{{20, 20}}}, {.position = {100, 0}, .spin = {0, 0, 0.05}});
  box.run(20);
  EXPECT_NEAR(box[drifting].position.x, 0.2, 1e-9);
  EXPECT_NEAR(box[turning].angle.degrees, 1, 1e-9);
}

TEST(SlowMotion, TheFaintestSteadyForceMovesABall) {
  Sandbox box;
  box.world.set_gravity({0.003, 980});
  const BodyId ball = box.add({.shape = BallShape{10}}, {{0, -10}});
  box.run(20);
  EXPECT_NEAR(box[ball].position.x, 0.003 * 400 / 2, 0.01);
}

TEST(SlowMotion, ADominoOnTheBrinkStillFalls) {
  Sandbox box;
  const Angle lean = Angle::from_radians(std::atan2(10.0, 100.0)) + Angle{0.02};
  const Vec2 centre = rotated({-5, -50}, direction(lean));
  const BodyId id = box.add({.shape = BoxShape{{10, 100}}, .material = {.friction = 0.9}},
                            {.position = to_vec3(centre), .angle = lean});
  box.run(5);
  EXPECT_NEAR(box[id].angle.degrees, 90, 0.1);
}

}  // namespace
}  // namespace wobble::physics
