#include <gtest/gtest.h>

#include "lattice_rig.hpp"

namespace wobble::physics {
namespace {

TEST(Lattice, SettledLandKeepsItsWrittenShape) {
  for (const Volume volume : {Volume::cells, Volume::neighbours, Volume::foam}) {
    for (const int reach : {1, 2}) {
      const GelMaterial soil{.stiffness = 10, .reach = reach, .volume = volume};
      Rig land({30, 12, 1}, soil), bridge({41, 3, 1}, soil), ledge({21, 4, 1}, soil), loose({6, 9, 3}, soil);
      land.lattice.pin(land.bottom());
      bridge.lattice.pin(bridge.layer(0, 0));
      bridge.lattice.pin(bridge.layer(0, 40));
      ledge.lattice.pin(ledge.layer(0, 0));
      loose.floor = loose.height() / 2;
      for (Rig* rig : {&land, &bridge, &ledge, &loose}) {
        rig->gravity = down;
        rig->lattice.settle(down, rig == &loose ? rig->bottom() : std::vector<PointIndex>{});
        rig->run(0.5);
        EXPECT_LT(rig->farthest_from_written(), 0.02) << rig->grid.counts[0];
        EXPECT_LT(rig->state().stress, 1e-3);
      }
    }
  }
}

TEST(Lattice, SettlingLeavesWhatNothingBearsToFall) {
  Rig rig({12, 4, 1}, {.stiffness = 10}, 16, 2, [](int i, int) { return i == 6 ? 0.0F : 1.0F; });
  rig.lattice.pin(rig.layer(0, 0));
  rig.gravity = down;
  rig.lattice.settle(down, {});
  rig.run(0.5);
  EXPECT_NEAR(rig.lattice.position(6).y, -24, 0.01);
  EXPECT_NEAR(rig.lattice.velocity(7).y, 490, 0.01);

  // The end of the ledge comes loose, and keeps its shape as it falls.
  rig.lattice.refill(rig.filled([](int i, int) { return i == 6 || i == 1 ? 0.0F : 1.0F; }), rig.grid.all());
  rig.run(0.5);
  EXPECT_NEAR(rig.lattice.velocity(4).y, 490, 0.1);
  EXPECT_NEAR(rig.state().strains[3], 0, 1e-4);
}

TEST(Lattice, SettlingCopesWithStringsClothAndHinges) {
  Rig rope({12, 1, 1}, {}), flag({8, 6, 1}, {}, 16, 3), hinged({6, 3, 1}, {.stiffness = 5}), plumb({12, 1, 1}, {});
  plumb.lattice.place(Pose::turned({}, Angle{90}), {}, {});
  rope.lattice.place(Pose::turned({}, Angle{20}), {}, {});
  for (Rig* rig : {&rope, &flag, &hinged, &plumb}) {
    rig->lattice.pin(std::array<PointIndex, 1>{0});
    rig->gravity = rig == &flag ? Vec3{0, 900, 400} : down;
    rig->lattice.settle(rig->gravity, {});
    rig->run(0.1);
    EXPECT_LT(rig->fastest(), 200) << rig->grid.counts[0] << " " << rig->grid.counts[1];
  }
  EXPECT_NEAR(plumb.lattice.position(11).y, 88, 0.01);
}

}  // namespace
}  // namespace wobble::physics
