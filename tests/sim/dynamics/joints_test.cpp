#include "sim/dynamics/joints.hpp"

#include <gtest/gtest.h>

#include "sim/dynamics/sandbox.hpp"

namespace wobble::physics {
namespace {

/// A world without a floor. In 3D too, gravity is along +y, so that one test serves both.
struct Rig : Sandbox {
  explicit Rig(int dimensions = 2, double gravity = 980) : Sandbox(Setting::weightless) {
    world = RigidWorld(dimensions);
    world.set_gravity({0, gravity, 0});
    ground = add({}, {}, BodyType::kinematic);
  }

  /// They pass through one another, unless they can bounce.
  BodyId body(const Shape& shape, const BodyState& state, double mass = 1, double bounce = 0) {
    return add({.filter = {.mask = bounce > 0 ? ~0U : 0U}, .shape = shape, .mass = mass, .material = {bounce}}, state);
  }
  JointId join(const JointDefinition& definition) {
    const JointId id = world.add_joint();
    world.connect(id, definition);
    return id;
  }
  JointId join(JointType type, BodyId first, BodyId second, Vec3 place, const JointSettings& settings = {},
               Vec3 axis = {0, 0, 1}) {
    return join({type, {first, second}, {place, place}, axis, false, settings});
  }
  JointId rope(BodyId body, Vec3 to, JointSettings settings = {}) {
    if (settings.frequency == 0) settings.most = std::min(settings.most, length((*this)[body].position - to));
    return join({JointType::distance, {body, ground}, {(*this)[body].position, to}, {0, 0, 1}, false, settings});
  }
  JointState joint(JointId id) const { return state_of(world.state(), world.state()[id]); }
  double gap(JointId id) const { return length(joint(id).anchors[0] - joint(id).anchors[1]); }

  /// Of 20 px links along `way`, with a weight of 20 links at the end.
  std::vector<JointId> chain(int links, Vec3 way, Vec3 top = {}) {
    std::vector<JointId> joints;
    BodyId last = ground;
    for (int i = 0; i < links; ++i) {
      const BodyId link = body(RodShape{way * -8, way * 8, 3}, {top + way * (10 + 20 * i)}, i == links - 1 ? 20 : 1);
      joints.push_back(join(world.bodies().flat ? JointType::hinge : JointType::ball, link, std::exchange(last, link),
                            top + way * (20 * i)));
    }
    return joints;
  }

  BodyId ground{};
};

class Joints : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Dimensions, Joints, ::testing::Values(2, 3));

TEST_P(Joints, AWideSwingKeepsItsPeriodAndGainsNoEnergy) {
  for (const bool on_rope : {false, true}) {
    Rig rig(GetParam());
    const BodyId bob = rig.body(BallShape{2}, {{200, 0, 0}});
    on_rope ? rig.rope(bob, {}) : rig.join(JointType::hinge, bob, rig.ground, {});
    std::vector<double> crossings;
    for (int tick = 1; tick <= 6000; ++tick) {
      const double before = rig[bob].position.x;
      rig.run(tick_seconds);
      if (before > 0 && rig[bob].position.x <= 0) crossings.push_back(seconds_at(tick));
      const double height = dot(rig[bob].velocity, rig[bob].velocity) / (2 * 980) - rig[bob].position.y;
      ASSERT_LT(height, 0.02);
      ASSERT_GT(height, -1.2);
    }
    // From a right angle, the period is 1.18034 times that of a small swing.
    EXPECT_NEAR(crossings[1] - crossings[0], 1.18034 * 2 * pi * std::sqrt(200 / 980.0), 0.005);
  }
}

TEST_P(Joints, AChainWithAHeavyEndHardlyStretchesAsItWhips) {
  Rig rig(GetParam());
  const std::vector<JointId> joints = rig.chain(30, {1, 0, 0});
  for (int i = 0; i < 150; ++i) {
    rig.run(0.02);
    double stretch = 0;
    for (const JointId id : joints) stretch += rig.gap(id);
    ASSERT_LT(stretch, 1.5) << i;
  }
}

TEST_P(Joints, EachHingeOfAHangingChainBearsWhatIsBelowIt) {
  Rig rig(GetParam());
  const std::vector<JointId> joints = rig.chain(10, {0, 1, 0});
  rig.run(3);
  for (int i = 0; i < 10; ++i) EXPECT_NEAR(rig.joint(joints[i]).force, 980 * (29 - i), 10) << i;
  EXPECT_TRUE(rig.sleeps(rig.ground + 1));
}

TEST_P(Joints, ASpringHasItsFrequencyAndLosesNothing) {
  Rig rig(GetParam(), 0);
  const BodyId bob = rig.body(BallShape{5}, {{0, 130, 0}}, 7);
  rig.rope(bob, {}, {.rest_length = 100, .frequency = 2});
  rig.run(5.125);
  EXPECT_NEAR(rig[bob].position.y, 100, 0.1);
  EXPECT_NEAR(rig[bob].velocity.y, -30 * 4 * pi, 0.2);
}

TEST_P(Joints, ASpringOfAnyStiffnessIsStable) {
  Rig rig(GetParam());
  const BodyId bob = rig.body(BallShape{5}, {{0, 101, 0}});
  const JointId spring = rig.rope(bob, {}, {.rest_length = 100, .frequency = 1e4, .damping = 0.1});
  rig.run(1);
  EXPECT_NEAR(rig.joint(spring).coordinate, 100, 0.01);
}

TEST_P(Joints, AMotorSpinsUpByItsTorqueAndCountsItsTurns) {
  Rig rig(GetParam(), 0);
  const BodyId wheel = rig.body(BoxShape{{60, 60, 10}}, {});
  const JointId hinge = rig.join(JointType::hinge, wheel, rig.ground, {}, {.motor_speed = 20, .motor_force = 6000});
  rig.run(1);
  EXPECT_NEAR(rig[wheel].spin.z * pi / 180, 6000 / 600.0, 0.01);
  rig.run(2);
  EXPECT_NEAR(rig.joint(hinge).coordinate, 20 + 20, 0.02);
}

TEST_P(Joints, AMotorOfEndlessTorqueHoldsAndStopsAtALimit) {
  Rig rig(GetParam());
  const BodyId arm = rig.body(BallShape{4}, {{300, 0, 0}});
  JointSettings settings{.least = -0.5, .most = 0.5, .motor_force = Aabb::endless};
  const JointId hinge = rig.join(JointType::hinge, arm, rig.ground, {}, settings);
  rig.run(5);
  EXPECT_NEAR(rig[arm].position.y, 0, 0.05);
  settings.motor_speed = -1;
  rig.world.adjust(hinge, settings);
  rig.run(2);
  EXPECT_NEAR(rig.joint(hinge).coordinate, -0.5, 1e-4);
  EXPECT_NEAR(rig.joint(hinge).force, 980, 1);
}

TEST_P(Joints, ASliderRunsDownItsRailToItsLimit) {
  Rig rig(GetParam());
  const BodyId block = rig.body(BoxShape{{40, 10, 20}}, {.spin = {0, 0, 300}});
  const JointId rail = rig.join(JointType::slider, block, rig.ground, {}, {.least = -5, .most = 400}, {0.8, 0.6, 0});
  rig.run(1);
  EXPECT_NEAR(rig.joint(rail).coordinate, 0.6 * 980 / 2, 0.1);
  EXPECT_NEAR(rig.joint(rail).force, 0.8 * 980, 1);
  rig.run(1);
  EXPECT_LT(length(rig[block].position - Vec3{320, 240, 0}), 0.01);
  EXPECT_LT(length(rig[block].spin), 0.01);
}

TEST_P(Joints, AWeldedPairFliesAsOneAndKeepsItsMomentum) {
  Rig rig(GetParam(), 0);
  const BodyId a = rig.body(BoxShape{{40, 10, 20}}, {{}, {0, 300, 0}});
  const BodyId b = rig.body(BoxShape{{10, 30, 20}}, {{60, 0, 0}}, 3);
  const JointId weld = rig.join(JointType::weld, a, b, {30, 0, 0});
  rig.run(3);
  EXPECT_LT(length((rig[a].velocity + rig[b].velocity * 3) - Vec3{0, 300, 0}), 0.05);
  EXPECT_NEAR(rig[a].spin.z * pi / 180, -45 * 300 / (1700 / 12.0 + 250 + 2025 + 675), 0.02);
  EXPECT_LT(rig.gap(weld), 0.01);
}

TEST_P(Joints, AWeakRopeBreaksWithoutStoppingWhatTearsIt) {
  Rig rig(GetParam(), 0);
  const BodyId ball = rig.body(BallShape{5}, {{0, 100, 0}, {0, 500, 0}});
  const JointId rope = rig.rope(ball, {}, {.break_force = 3000});
  rig.run(0.1);
  EXPECT_FALSE(rig.joint(rope).connected);
  EXPECT_NEAR(rig[ball].velocity.y, 500 - 3000 * tick_seconds, 0.1);
}

TEST_P(Joints, ABallBouncesOffAHingedDoorAsOffItsMassAtThatArm) {
  Rig rig(GetParam(), 0);
  const BodyId door = rig.body(BoxShape{{200, 2, 50}}, {{100, 0, 0}}, 3, 1);
  rig.join(JointType::hinge, door, rig.ground, {});
  const BodyId ball = rig.body(BallShape{5}, {{100, -20, 0}, {0, 400, 0}}, 1, 1);
  rig.run(0.05);
  // The door's inertia is that of a mass of 4 at the ball.
  EXPECT_NEAR(rig[ball].velocity.y, -400 * 3 / 5.0, 0.1);
  EXPECT_NEAR(rig[door].velocity.y, 400 * 2 / 5.0, 0.2);
}

TEST_P(Joints, ACradlePassesTheSwingToItsLastBall) {
  Rig rig(GetParam());
  std::vector<BodyId> balls;
  for (int i = 0; i < 5; ++i) {
    balls.push_back(rig.body(BallShape{20}, {i == 0 ? Vec3{-120, 160, 0} : Vec3{40.0 * i, 200, 0}}, 1, 1));
    rig.rope(balls.back(), {40.0 * i, 0, 0});
  }
  double highest = 200;
  for (int i = 0; i < 1000; ++i) {
    rig.run(0.01);
    if (i > 700) highest = std::min(highest, rig[balls[4]].position.y);
    for (int middle = 1; middle < 4; ++middle) ASSERT_NEAR(rig[balls[middle]].position.x, 40 * middle, 1) << i;
  }
  EXPECT_NEAR(highest, 160, 0.5);
}

TEST_P(Joints, AJointEndsWithItsBodyAndFollowsAKinematicOne) {
  Rig rig(GetParam());
  const BodyId bob = rig.body(BallShape{5}, {{0, 100, 0}});
  const JointId rope = rig.rope(bob, {});
  rig.run(2);
  EXPECT_TRUE(rig.sleeps(bob));
  for (int tick = 0; tick < 600; ++tick) {
    rig.world.place(rig.ground, {{0, -50 * seconds_at(tick), 0}, {0, -50, 0}});
    rig.run(tick_seconds);
  }
  EXPECT_NEAR(rig[bob].position.y, 50, 0.01);
  rig.world.set_type(rig.ground, BodyType::disabled);
  rig.run(1);
  EXPECT_FALSE(rig.joint(rope).connected);
  EXPECT_NEAR(rig[bob].velocity.y, 930, 0.1);
}

TEST(SpatialJoints, ASpinningTopPrecessesAsTheTextbookSays) {
  Rig rig(3);
  const BodyId top = rig.body(BoxShape{{10, 120, 120}}, {.position = {20, 0, 0}, .spin = {6000, 0, 0}});
  rig.join(JointType::ball, top, rig.ground, {});
  rig.run(4);
  const Angle expected = Angle::from_radians(4 * 980 * 20 / (2400 * Angle{6000}.radians()));
  EXPECT_NEAR(std::abs(angle_of({rig[top].position.x, rig[top].position.z}).degrees), expected.degrees, 0.5);
  EXPECT_LT(std::abs(rig[top].position.y), 1);  // without its spin it would hang 20 px lower
}

TEST(SpatialJoints, AHingeKeepsItsAxis) {
  Rig rig(3);
  const Vec3 axis = normalized(Vec3{1, 2, 2});
  const BodyId door = rig.body(BoxShape{{80, 50, 6}}, {.position = {40, 0, 0}, .orientation = Rotation::by({1, 0, 2})});
  const JointId hinge = rig.join(JointType::hinge, door, rig.ground, {}, {}, axis);
  rig.run(2.3);
  const Rotation turn = Rotation::by(axis * rig.joint(hinge).coordinate);
  EXPECT_GT(std::abs(rig.joint(hinge).coordinate), 0.1);
  EXPECT_LT(length(rig[door].position - turn * Vec3{40, 0, 0}), 0.01);
}

TEST(JointIslands, AChainTakesNoNoticeOfOthersThatComeAndGo) {
  const auto swing = [](bool with_others) {
    Rig rig;
    rig.chain(12, {1, 0, 0});
    const BodyId end = rig.next_id();
    for (int i = 0; i < 6; ++i) {
      if (with_others)
        rig.world.disconnect(rig.chain(i == 3 ? 1100 : 12, {0, 1, 0}, {900.0 * (i + 1), 0, 0})[5], false);
      rig.run(0.1);
    }
    return rig.numbers(rig.ground + 1, end);
  };
  EXPECT_EQ(swing(false), swing(true));
}

TEST(JointIslands, AHubHoldsMoreJointsThanThereAreColours) {
  Rig rig(2, 0);
  const BodyId hub = rig.body(BallShape{50}, {.spin = {0, 0, 200}}, 50);
  std::vector<JointId> spokes;
  for (int i = 0; i < 60; ++i) {
    const Vec3 way = to_vec3(direction({6.0 * i}));
    spokes.push_back(rig.join(JointType::hinge, rig.body(BallShape{5}, {way * 60}), hub, way * 50));
  }
  rig.run(1);
  for (const JointId spoke : spokes) EXPECT_LT(rig.gap(spoke), 0.01);
}

}  // namespace
}  // namespace wobble::physics
