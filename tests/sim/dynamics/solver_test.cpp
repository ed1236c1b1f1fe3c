// Lasting contacts: stacks, loads, friction and seams.
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/sandbox.hpp"

namespace wobble::physics {
namespace {

using testing::near;

TEST(Solver, APyramidStandsAsItWasWritten) {
  Sandbox box;
  const std::vector<BodyId> bricks = box.add_pyramid(35);
  const Sandbox written = box;
  box.run(6);
  for (const BodyId id : bricks) {
    ASSERT_TRUE(near(box[id].position, written[id].position, 1.5));
    ASSERT_TRUE(near(box[id].velocity, {}, 0.01));
  }
}

TEST(Solver, TheFloorBearsTheWholeWeight) {
  Sandbox box;
  box.world.allow_sleep(false);
  box.add_pyramid(6);
  box.run(2);
  const RigidState& state = box.world.state();
  double force = 0;
  for (const ContactEdge& edge : box.world.bodies()[BodyId{}].edges) {
    const Contact& contact = state.contacts[edge.contact];
    const ContactSolution solution = solution_of(state, contact);
    force += (solution.normal_impulses[0] + solution.normal_impulses[1]) * state.sets[index_of(contact.set)].substeps *
             ticks_per_second;
  }
  EXPECT_NEAR(force, 21 * 0.04 * 980, 0.1);
}

TEST(Solver, AnUnevenStackDoesNotCreep) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    Sandbox box;
    box.world.allow_sleep(false);
    Random random(seed);
    BodyId top{};
    double height = 0;
    for (int level = 0; level < 12; ++level) {
      const Vec3 size{random.between(40, 90), random.between(8, 30)};
      top = box.add({.shape = BoxShape{size}, .density = random.between(0.3, 4), .material = {.friction = 0.5}},
                    {{random.between(-8, 8), -height - size.y / 2}});
      height += size.y;
    }
    box.run(5);
    const Vec3 settled = box[top].position;
    EXPECT_NEAR(settled.y, -height, 16);
    box.run(25);
    EXPECT_TRUE(near(box[top].position, settled, 0.01)) << seed;
  }
}

TEST(Solver, ABoxUnderAThousandTimesItsMassSinksLessThanAPixel) {
  for (const double ratio : {10.0, 1000.0, 10'000.0}) {
    Sandbox box;
    const BodyId light = box.add_box({0, -20}, 40, 1);
    const BodyId heavy = box.add_box({3, -60}, 40, ratio);
    double lowest = -60;
    for (int step = 0; step < 300; ++step) {
      box.run(0.01);
      lowest = std::max(lowest, box[heavy].position.y);
    }
    EXPECT_LT(lowest, -59) << ratio;
    EXPECT_TRUE(near(box[light].position, {0, -20}, 0.5)) << ratio;
    EXPECT_NEAR(box[heavy].velocity.y, 0, 0.1) << ratio;
  }
}

TEST(Solver, ALoadInALargeIslandSinksLessThanAPixelToo) {
  Sandbox box;
  for (int i = 0; i < 300; ++i) box.add_box({20.0 * i, -10}, 20, 1);
  const BodyId heavy = box.add_box({3000, -29}, 18, 1000);
  box.run(3);
  EXPECT_TRUE(near(box[heavy].position, {3000, -29}, 1));
  EXPECT_TRUE(near(box[heavy].velocity, {}, 0.1));
}

TEST(Solver, ADeepPileOfTinyBallsIsNotCrushed) {
  Sandbox box;
  for (const double side : {-1.0, 1.0}) box.add_fixed(HalfSpace{{side, 0}, -10}, {});
  Random random(1);
  constexpr int rows = validating ? 100 : 300;
  const BodyId first = box.next_id();
  for (int i = 0; i < 5 * rows; ++i) {
    const int row = i / 5;
    box.add({.shape = BallShape{1.5}}, {{4.0 * (i % 5 - 2) + random.between(-0.4, 0.4), -2.0 - 4 * row}});
  }
  box.run(3);
  double height = 0;
  for (BodyId id = first; id != box.next_id(); id = id + 1) height -= 2 * box[id].position.y / (5 * rows);
  // Discs that do not overlap cover at most 91% of a plane.
  EXPECT_LT(5 * rows * pi * 1.5 * 1.5 / (20 * height), 0.92);
}

TEST(Solver, ACompoundStandsOnItsFeetAndFallsWhenItsCentreIsPastThem) {
  for (const double reach : {0.0, 60.0}) {
    Sandbox box;
    const CompoundShape table{
        {{BoxShape{{100, 10}}, {reach, -35}}, {BoxShape{{10, 30}}, {-20, -15}}, {BoxShape{{10, 30}}, {20, -15}}}};
    const BodyId id = box.add({.shape = table, .material = {.friction = 0.5}}, {});
    box.run(2);
    // Tipped about the foot's corner at x = 25, the top's end is 85 px out and 30 px up.
    EXPECT_NEAR(box[id].angle.degrees, reach == 0 ? 0 : std::atan2(30.0, 85.0) * 180 / pi, 0.05);
  }
}

TEST(Solver, APlankThatRocksOnARoundSupportGainsNothing) {
  Sandbox box;
  box.add_fixed(BallShape{100}, {{0, -100}});
  const BodyId plank = box.add({.shape = BoxShape{{200, 10}}, .material = {.friction = 1}}, {{1, -205}});
  double widest = 0;
  for (int step = 0; step < 600; ++step) {
    box.run(0.05);
    widest = std::max(widest, std::abs(box[plank].angle.degrees));
  }
  // It balances where the contact has rolled under its centre, and swings as far again.
  EXPECT_NEAR(widest, 2 * (1.0 / (100 - 5)) * 180 / pi, 0.1);
}

TEST(Solver, AHeapOfAllShapesComesToRest) {
  Sandbox box;
  constexpr int count = validating ? 64 : 480;
  for (const HalfSpace wall : {HalfSpace{{1, 0}, -20}, HalfSpace{{-1, 0}, -30.0 * count / 8}}) box.add_fixed(wall, {});
  box.add_jumble(count, 3);
  box.run(15);
  EXPECT_TRUE(box.world.awake_slots().empty());
}

TEST(Solver, AConveyorBringsABoxUpToItsSpeedAsFrictionAllows) {
  Sandbox box;
  const BodyId belt = box.add_fixed(BoxShape{{4000, 20}}, {{0, -10}});
  box.world.set_surface_motion(belt, {.speed = 300});
  const BodyId load = box.add_box({0, -30});
  box.run(0.4);
  EXPECT_NEAR(box[load].velocity.x, 0.5 * 980 * 0.4, 2);
  box.run(0.6);
  EXPECT_NEAR(box[load].velocity.x, 300, 0.01);
}

TEST(Solver, FiltersLetBodiesPassThrough) {
  Sandbox box;
  box.add({.filter = {.object = ObjectId{1}}, .shape = BoxShape{{100, 20}}}, {{0, -100}}, BodyType::kinematic);
  const BodyId stopped = box.add({.shape = BallShape{5}}, {{-30, -130}});
  const BodyId ignoring =
      box.add({.filter = {.ignored = with_object({}, ObjectId{1})}, .shape = BallShape{5}}, {{0, -130}});
  const BodyId masked = box.add({.filter = {.mask = 0}, .shape = BallShape{5}}, {{30, -130}});
  box.run(1);
  EXPECT_NEAR(box[stopped].position.y, -115, 0.02);
  EXPECT_NEAR(box[ignoring].position.y, -5, 0.02);
  EXPECT_NEAR(box[masked].position.y, -130 + 490, 1e-9);
}

/// Slides each shape without friction over a floor whose top is at y = -32, from x = 40 to 1,040.
void expect_one_floor(const Sandbox& floor) {
  const std::array<Shape, 4> sliders{BallShape{10}, BoxShape{{30, 20}}, BoxShape{{30, 20}, 4},
                                     RodShape{{-15, 0}, {15, 0}, 10}};
  for (const Shape& shape : sliders) {
    for (const double speed : {20.0, 400.0, 5000.0}) {
      Sandbox box = floor;
      const BodyId id = box.add({.shape = shape}, {{40, -42}, {speed, 0}});
      box.run(std::min(1000 / speed, 6.0));
      EXPECT_TRUE(near(box[id].velocity, {speed, 0}, 0.05)) << shape.index() << " at " << speed;
    }
  }
}

TEST(Seams, FlushTilesAreOneFloor) {
  Sandbox box;
  for (int i = 0; i < 36; ++i) box.add_fixed(BoxShape{{32, 32}}, {{16.0 + 32 * i, -16}});
  expect_one_floor(box);
}

TEST(Seams, ThePartsOfAConcavePolygonAreOneFloor) {
  PolygonShape comb{{{1200, -32}, {0, -32}}};
  for (int i = 0; i <= 24; ++i) comb.corners.push_back({50.0 * i, i % 2 == 0 ? -1.0 : -25.0});
  Sandbox box;
  box.add_fixed(comb, {});
  expect_one_floor(box);
}

TEST(Seams, CubesAndHexagonsAreOneFloorInSpace) {
  PrismShape hexagon{.height = 32};
  for (int i = 0; i < 6; ++i) hexagon.corners.push_back(direction({30.0 + 60 * i}) * 20);
  for (const bool cubes : {true, false}) {
    Sandbox box(Sandbox::Setting::space);
    const Vec2 pitch = cubes ? Vec2{32, 32} : Vec2{20 * std::sqrt(3.0), 30};
    for (int row = -1; row < 9; ++row) {
      for (int i = -1; i < 28; ++i) {
        const Vec3 place{pitch.x * (i + (cubes || row % 2 == 0 ? 0 : 0.5)), 16, pitch.y * row};
        box.add_fixed(cubes ? Shape{BoxShape{{32, 32, 32}}} : hexagon, {place});
      }
    }
    const BodyId ball = box.add({.shape = BallShape{10}}, {{0, 42, 0}, {400, 0, 100}});
    box.run(2);
    EXPECT_TRUE(near(box[ball].velocity, {400, 0, 100}, 0.05)) << cubes;
  }
}

TEST(Seams, WhatIsWrittenIntoOneComesOutOnTop) {
  for (const Shape& shape : {Shape{BallShape{10}}, Shape{BoxShape{{20, 20}}}}) {
    for (const double x : {0.0, 3.0}) {
      Sandbox box;
      for (const double side : {-200.0, 200.0}) box.add_fixed(BoxShape{{400, 100}}, {{side, -50}});
      const BodyId id = box.add({.shape = shape}, {{x, -85}});
      box.run(1);
      EXPECT_NEAR(box[id].position.y, -110, 0.05) << shape.index() << " at " << x;
    }
  }
}

TEST(Seams, AStepIsStillAStep) {
  Sandbox box;
  box.add_fixed(BoxShape{{200, 32}}, {{0, -16}});
  box.add_fixed(BoxShape{{200, 34}}, {{200, -17}});
  const BodyId id = box.add({.shape = BoxShape{{60, 10}}}, {{0, -37}, {100, 0}});
  box.run(2);
  EXPECT_NEAR(box[id].position.x, 70, 1);
}

TEST(Solver, IsTheSameOnAnyThreadsAndSimd) {
  testing::expect_same_everywhere([] {
    Sandbox box;
    box.add_jumble(validating ? 200 : 2400, 1);
    box.run(0.6);
    return box.numbers({}, box.next_id());
  });
}

}  // namespace
}  // namespace wobble::physics
