#include <gtest/gtest.h>

#include "lattice_rig.hpp"

namespace wobble::physics {
namespace {

double sag(Counts counts, GelMaterial material, int finer = 1) {
  material.volume = Volume::foam;
  Rig rig(counts, material, 100.0 / (counts[1] - 1));
  rig.gravity = down;
  rig.finer = finer;
  rig.floor = 50;
  rig.run(2);
  return rig.lattice.position(rig.grid.index(counts[0] / 2, 0, counts[2] / 2)).y + 50;
}

TEST(Lattice, AFoamColumnShortensByAPercentOverItsStiffness) {
  EXPECT_NEAR(sag({3, 6, 1}, {.stiffness = 1}), 1, 0.05);
  EXPECT_NEAR(sag({9, 21, 1}, {.stiffness = 1}), 1, 0.05);
  EXPECT_NEAR(sag({3, 6, 3}, {.stiffness = 1}), 1, 0.05);
  EXPECT_NEAR(sag({3, 6, 1}, {.stiffness = 1}, 5), 1, 0.05);
  EXPECT_NEAR(sag({3, 6, 1}, {.stiffness = 20, .density = 2}), 0.1, 0.005);
  EXPECT_LT(sag({5, 11, 1}, {.stiffness = 1, .reach = 2}), 0.75);
}

double volume_when_pressed(Counts counts, GelMaterial material) {
  Rig rig(counts, material);
  rig.press(0.65);
  rig.run(1);
  return rig.state().volume;
}

TEST(Lattice, JellyKeepsItsVolumeAndFoamDoesNot) {
  for (const Counts counts : {Counts{8, 8, 1}, Counts{8, 8, 8}}) {
    const double foam = volume_when_pressed(counts, {.volume = Volume::foam});
    EXPECT_LT(foam, 0.85);
    EXPECT_GT(volume_when_pressed(counts, {.volume = Volume::neighbours}), foam + 0.03);
    EXPECT_NEAR(volume_when_pressed(counts, {}), 1, 0.01);
  }
  EXPECT_NEAR(volume_when_pressed({8, 8, 1}, {.stiffness = 50}), 1, 0.01);
  EXPECT_NEAR(volume_when_pressed({8, 8, 1}, {.reach = 2}), 1, 0.01);
}

TEST(Lattice, EveryMaterialRecoversFromACrush) {
  for (const Volume volume : {Volume::cells, Volume::neighbours, Volume::foam}) {
    for (const Counts counts : {Counts{8, 8, 1}, Counts{5, 5, 5}}) {
      Rig rig(counts, {.volume = volume});
      rig.shake(1);
      rig.press(0.3);
      rig.run(0.3);
      rig.floor = Aabb::endless;
      rig.run(2.5);
      EXPECT_LT(rig.state().stress, 0.03) << static_cast<int>(volume) << " " << counts[2];
      EXPECT_NEAR(rig.state().volume, 1, 0.02);
    }
  }
}

TEST(Lattice, PartsPointsThatCoincide) {
  Rig rig({4, 4, 1}, {.volume = Volume::foam});
  rig.lattice.nudge(5, rig.lattice.position(6) - rig.lattice.position(5));
  rig.run(2);
  EXPECT_LT(rig.state().stress, 0.01);
}

TEST(Lattice, ShakingDiesDownAndConservesMomentum) {
  for (const Volume volume : {Volume::cells, Volume::neighbours, Volume::foam}) {
    for (const double stiffness : {0.01, 1.0, 1000.0}) {
      for (const double damping : {0.0, 1.0}) {
        for (const Counts counts : {Counts{2, 2, 1}, Counts{6, 5, 1}, Counts{3, 3, 3}, Counts{6, 1, 1}}) {
          SCOPED_TRACE(::testing::Message()
                       << static_cast<int>(volume) << " " << stiffness << " " << damping << " " << counts[0]);
          Rig rig(counts, {stiffness, damping, counts[0] == 6 ? 2 : 1, volume});
          rig.lattice.place({}, {300, 0, 0}, {0, 0, 3});
          rig.shake(400);
          const Vec3 velocity = rig.lattice.centre().velocity;
          const Vec3 spin = rig.angular_momentum();
          rig.run(stiffness > 1 ? 0.1 : 1);
          EXPECT_LT(length(rig.lattice.centre().velocity - velocity), 0.01);
          EXPECT_LT(length(rig.angular_momentum() - spin), 1e-3 * length(spin));
          EXPECT_LT(rig.fastest(), 1500);
        }
      }
    }
  }
}

TEST(Lattice, ExtremeMaterialsTakeABoundedNumberOfSteps) {
  for (const double density : {1e-9, 1e9}) {
    Rig rig({3, 3, 3}, {.stiffness = 1000, .reach = 2, .volume = Volume::neighbours, .density = density}, 0.5);
    rig.shake(10);
    EXPECT_LT(rig.lattice.substeps(), 1000);
    rig.run(0.01);
    EXPECT_LT(rig.fastest(), 100);
  }
}

TEST(Lattice, JellyWobblesAndThenRests) {
  for (const int side : {5, 8, 16}) {
    Rig rig({side, side, 1}, {});
    rig.lattice.place({}, {150, 0, 0}, {});
    rig.lattice.pin(rig.bottom());
    rig.lattice.steer({});
    rig.gravity = down;
    const auto fastest_within = [&](int tenths) {
      double fastest = 0;
      for (int i = 0; i < 10 * tenths; ++i) {
        rig.run(0.01);
        fastest = std::max(fastest, rig.fastest());
      }
      return fastest;
    };
    rig.run(0.5);
    EXPECT_GT(fastest_within(5), 50) << side;
    rig.run(4);
    EXPECT_LT(fastest_within(5), 1) << side;
  }
}

TEST(Lattice, LandRingsAfterABlastAndIsSoonQuiet) {
  Rig land({81, 21, 1}, {.stiffness = 10});
  land.lattice.pin(land.bottom());
  land.gravity = down;
  land.lattice.settle(down, {});
  for (PointIndex point = 0; point < land.grid.size(); ++point) {
    const Vec3 away = land.lattice.position(point) - Vec3{100, -160, 0};
    land.lattice.add_velocity(point, normalized(away) * (900 * saturate(1 - length(away) / 180)));
  }
  land.run(0.4);
  EXPECT_GT(land.fastest(), 20);
  land.run(2.6);
  EXPECT_LT(land.fastest(), 1);
  EXPECT_LT(land.farthest_from_written(), 0.05);
}

TEST(Lattice, RipplesInStringsAndClothDieDown) {
  for (const Counts counts : {Counts{12, 1, 1}, Counts{8, 8, 1}}) {
    Rig rig(counts, {}, 16, 3);
    for (PointIndex point = 0; point < rig.grid.size(); ++point)
      rig.lattice.add_velocity(point, {0, 0, point % 2 * 2 - 1.0});
    rig.run(1);
    EXPECT_LT(rig.fastest(), 0.4);
  }
}

}  // namespace
}  // namespace wobble::physics
