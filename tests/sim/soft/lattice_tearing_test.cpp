#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lattice_rig.hpp"

namespace wobble::physics {
namespace {

TEST(Lattice, ACrackRunsFromANotchAsALine) {
  Rig rig({21, 9, 1}, {.stiffness = 2, .strength = 0.1}, 16, 2,
          [](int i, int j) { return i == 9 && j < 2 ? 0.0F : 1.0F; });
  rig.lattice.pin(rig.layer(0, 0));
  rig.lattice.pin(rig.layer(0, 20));
  int torn = 0;
  for (int tick = 0; tick < 1200; ++tick) {
    for (const PointIndex point : rig.layer(0, 20)) rig.lattice.nudge(point, {0.04, 0, 0});
    rig.run(tick_seconds);
    const std::vector<CellIndex> cells = rig.lattice.overstrained();
    for (const CellIndex cell : cells) {
      EXPECT_NEAR(rig.grid.coordinates(cell)[0], 9, 2);
      rig.filling.fill[cell] = 0;
      ++torn;
    }
    if (!cells.empty()) rig.lattice.refill(rig.filling, rig.grid.all());
  }
  EXPECT_THAT(torn, ::testing::AllOf(::testing::Ge(6), ::testing::Le(12)));
  EXPECT_LT(rig.state().stress, 0.02);
  EXPECT_NEAR(rig.lattice.mass(), 158 * 0.0256, 1e-6);
}

TEST(Lattice, SqueezingTearsNothing) {
  Rig rig({6, 6, 1}, {.volume = Volume::foam, .strength = 0.1});
  rig.press(0.85);
  EXPECT_NEAR(std::ranges::min(rig.state().strains), -0.15, 0.01);
  EXPECT_THAT(rig.lattice.overstrained(), ::testing::IsEmpty());
}

}  // namespace
}  // namespace wobble::physics
