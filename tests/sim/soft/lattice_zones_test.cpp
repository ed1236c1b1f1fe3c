#include <gtest/gtest.h>

#include "lattice_rig.hpp"

namespace wobble::physics {
namespace {

TEST(Lattice, ZonesActOnTheShareOfPointsInside) {
  Rig rig({4, 4, 1}, {.mass = 2});
  rig.zones = {{.area = {{0, -99, -1}, {99, 99, 1}}, .force = {0, 600, 0}, .acceleration = {600, 0, 0}}};
  rig.run(tick_seconds);
  EXPECT_NEAR(rig.state().velocity.x, 0.5, 1e-5);
  EXPECT_NEAR(rig.state().velocity.y, 0.25, 1e-5);

  const std::array others{ObjectId{1}};
  rig.zones = {{.affects = {std::make_shared<std::vector<ObjectId>>(others.begin(), others.end())}, .drag = 100},
               {.magnet = {{1e6, 0, 0}, 600}}};
  rig.run(tick_seconds);
  EXPECT_NEAR(rig.state().velocity.x, 1.5, 1e-4);
}

TEST(Lattice, DragIsExactAtAnyRate) {
  for (const double drag : {0.5, 300.0, 1e6}) {
    Rig rig({4, 4, 1}, {});
    rig.lattice.place({}, {1000, 0, 0}, {});
    rig.gravity = down;
    rig.zones = {{.drag = drag}};
    rig.run(0.01);
    const double left = exponential(-drag * 0.01);
    EXPECT_NEAR(rig.state().velocity.x, 1000 * left, 0.01);
    EXPECT_NEAR(rig.state().velocity.y, 980 / drag * (1 - left), 1e-3);
  }
}

TEST(Lattice, ARaftFloatsAsDeepAsItsDensitySays) {
  for (const double density : {0.1, 0.5, 0.9}) {
    Rig rig({15, 4, 1}, {.stiffness = 2, .density = density});
    rig.gravity = down;
    rig.zones = {{.owner = ObjectId{3}, .area = {{-999, 0, -1}, {999, 999, 1}}, .water = Zone::Water{1, 6 / density}}};
    rig.run(6);
    EXPECT_NEAR(rig.state().position.y, 48 * (density - 0.5), 0.5);
    EXPECT_NEAR(rig.wetting.share, density, 0.01);
    EXPECT_EQ(rig.wetting.water, ObjectId{3});
  }
}

}  // namespace
}  // namespace wobble::physics
