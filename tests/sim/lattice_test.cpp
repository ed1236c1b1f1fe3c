#include "sim/gel/lattice.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/simd.hpp"
#include "base/time.hpp"

namespace wobble::physics {
namespace {

using Volume = GelMaterial::Volume;
using Counts = std::array<int, 3>;
constexpr Vec3 down{0, 980, 0};

/// A lattice around the origin, with y down, and two slippery plates across y.
struct Rig {
  Rig(
      Counts counts, GelMaterial material, double spacing = 16, int world_dimensions = 0,
      FunctionRef<float(int, int)> fill_at = [](int, int) { return 1.0F; })
      : grid{counts, spacing, Vec3{1.0 - counts[0], 1.0 - counts[1], 1.0 - counts[2]} * (spacing / 2)},
        filling(filled(fill_at)),
        lattice(grid, filling, material, std::max({2, grid.rank(), world_dimensions})) {}

  Filling filled(FunctionRef<float(int, int)> fill_at) const {
    std::vector<float> fill(grid.size());
    for (CellIndex cell = 0; cell < fill.size(); ++cell) {
      const auto at = grid.coordinates(cell);
      bool named = true;
      for (int axis = 0; axis < grid.rank(); ++axis) named = named && at[axis] + 1 < grid.counts[axis];
      if (named) fill[cell] = fill_at(at[0], at[1]);
    }
    return {fill, fill};
  }

  std::vector<PointIndex> layer(int axis, int at) const {
    std::vector<PointIndex> found;
    for (PointIndex point = 0; point < grid.size(); ++point)
      if (grid.coordinates(point)[axis] == at) found.push_back(point);
    return found;
  }
  std::vector<PointIndex> bottom() const { return layer(1, grid.counts[1] - 1); }
  double height() const { return (grid.counts[1] - 1) * grid.spacing; }

  void run(double seconds) {
    for (int tick = 0; tick < std::round(seconds * ticks_per_second); ++tick) {
      wetting = lattice.feel(gravity, zones, ObjectId{0});
      const int substeps = lattice.substeps() * finer;
      for (int substep = 0; substep < substeps; ++substep) {
        lattice.accelerate(tick_seconds / substeps);
        if (floor < Area::endless) keep_between_plates(tick_seconds / substeps);
        lattice.move(tick_seconds / substeps);
      }
    }
  }

  void keep_between_plates(double seconds) {
    for (PointIndex point = 0; point < grid.size(); ++point) {
      const double next = lattice.position(point).y + lattice.velocity(point).y * seconds;
      const double allowed = std::clamp(next, ceiling, floor);
      if (allowed != next) lattice.kick(point, {0, (allowed - next) / seconds, 0});
    }
  }

  /// To this share of its height, in half a second.
  void press(double share) {
    floor = height() / 2;
    for (int tick = 1; tick <= 300; ++tick) {
      ceiling = floor - height() * mix(1.0, share, smoothstep(tick / 300.0));
      run(tick_seconds);
    }
  }

  void shake(double speed) {
    Random random(7);
    for (PointIndex point = 0; point < grid.size(); ++point) {
      Vec3 change;
      for (int axis = 0; axis < std::max(grid.rank(), 2); ++axis) change[axis] = random.between(-speed, speed);
      if (lattice.inverse_mass(point) > 0) lattice.kick(point, change);
    }
  }

  GelState state() const {
    GelState state;
    lattice.measure(state);
    return state;
  }

  double most(FunctionRef<double(PointIndex)> value_of) const {
    double most = 0;
    for (PointIndex point = 0; point < grid.size(); ++point)
      if (lattice.exists(point) && !(value_of(point) <= most)) most = value_of(point);
    return most;
  }
  double farthest_from_written() const {
    return most([&](PointIndex point) { return length(lattice.position(point) - grid.written(point)); });
  }
  double fastest() const {
    return most([&](PointIndex point) { return length(lattice.velocity(point)); });
  }

  Vec3 angular_momentum() const {
    const Lattice::Centre centre = lattice.centre();
    Vec3 sum;
    for (PointIndex point = 0; point < grid.size(); ++point)
      sum += cross(lattice.position(point) - centre.position, lattice.velocity(point)) / lattice.inverse_mass(point);
    return sum;
  }

  Grid grid;
  Filling filling;
  Lattice lattice;
  Vec3 gravity;
  std::vector<Zone> zones;
  Lattice::Wetting wetting;
  double floor = Area::endless;
  double ceiling = -Area::endless;
  int finer = 1;
};

TEST(Lattice, JoinsEachPointToItsNeighbours) {
  EXPECT_EQ(Rig({8, 8, 8}, {}).state().springs, 5068);
  EXPECT_EQ(Rig({8, 8, 8}, {.reach = 2}).state().springs, 19396);
  EXPECT_EQ(Rig({2, 2, 2}, {.reach = 2}).state().springs, 28);
  EXPECT_EQ(Rig({3, 3, 1}, {}).state().springs, 20);
  EXPECT_EQ(Rig({3, 3, 1}, {.reach = 2}, 16, 3).state().springs, 36);
  EXPECT_EQ(Rig({10, 1, 1}, {.reach = 2}).state().springs, 9 + 8);
}

TEST(Lattice, NoSpringBridgesAnEmptyCell) {
  const Rig halves({6, 3, 1}, {.reach = 2}, 16, 2, [](int i, int) { return i == 2 ? 0.0F : 1.0F; });
  EXPECT_EQ(halves.state().springs, 2 * 36);
}

TEST(Lattice, WeighsWhatItsMatterDoes) {
  EXPECT_NEAR(Rig({11, 6, 1}, {.density = 3}, 10).lattice.mass(), 1.5, 1e-9);
  EXPECT_NEAR(Rig({11, 1, 1}, {}, 10, 3).lattice.mass(), 0.01, 1e-9);

  const Rig sliver({3, 2, 1}, {.mass = 2}, 16, 2, [](int i, int) { return i == 0 ? 1.0F : 1e-4F; });
  double sum = 0;
  for (PointIndex point = 0; point < 6; ++point) sum += 1 / sliver.lattice.inverse_mass(point);
  EXPECT_NEAR(sum, 2, 1e-6);
  EXPECT_LE(sliver.lattice.inverse_mass(2), 4 * sliver.lattice.inverse_mass(0));
}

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
      rig.floor = Area::endless;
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

TEST(Lattice, FallsFreelyAndStaysExactFarAway) {
  Rig rig({5, 5, 1}, {.damping = 1});
  rig.lattice.place(Pose::turned({1e7, 0, 0}, Angle{30}), {1e4, 0, 0}, {});
  rig.gravity = down;
  rig.run(20);
  EXPECT_NEAR(rig.state().velocity.y, 980 * 20, 0.1);
  EXPECT_NEAR(rig.state().position.x, 1e7 + 2e5, 1e-3);
  EXPECT_LT(rig.state().stress, 1e-6);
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
    land.lattice.kick(point, normalized(away) * (900 * saturate(1 - length(away) / 180)));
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
    for (PointIndex point = 0; point < rig.grid.size(); ++point) rig.lattice.kick(point, {0, 0, point % 2 * 2 - 1.0});
    rig.run(1);
    EXPECT_LT(rig.fastest(), 0.4);
  }
}

TEST(Lattice, APinnedRopeKeepsSwinging) {
  Rig rope({11, 1, 1}, {.stiffness = 10});
  rope.lattice.pin(std::array<PointIndex, 1>{0});
  rope.lattice.place(Pose::turned({}, Angle{80}), {}, {});
  rope.gravity = down;
  const auto out = [&] { return rope.state().position.x - rope.lattice.position(0).x; };
  const double at_first = out();
  // The period of a hanging chain, from the first zero of Bessel's J0.
  rope.run(2 * (4 * pi / 2.405 * std::sqrt(160 / 980.0)));
  EXPECT_NEAR(out(), at_first, 0.1 * at_first);
}

TEST(Lattice, PinsFollowWhereTheyAreSteered) {
  Rig rig({4, 4, 1}, {.stiffness = 5});
  rig.lattice.pin(rig.layer(1, 0));
  for (int tick = 1; tick <= 1200; ++tick) {
    rig.lattice.steer({.origin = {tick * 0.5, 0, 0}});
    rig.run(tick_seconds);
  }
  EXPECT_EQ(rig.lattice.inverse_mass(0), 0);
  EXPECT_NEAR(rig.lattice.position(0).x, 600 - 24, 1e-3);
  EXPECT_NEAR(rig.state().position.x, 600, 0.1);
}

TEST(Lattice, ZonesActOnTheShareOfPointsInside) {
  Rig rig({4, 4, 1}, {.mass = 2});
  rig.zones = {{.area = {{0, -99, -1}, {99, 99, 1}}, .force = {0, 600, 0}, .acceleration = {600, 0, 0}}};
  rig.run(tick_seconds);
  EXPECT_NEAR(rig.state().velocity.x, 0.5, 1e-5);
  EXPECT_NEAR(rig.state().velocity.y, 0.25, 1e-5);

  const std::array others{ObjectId{1}};
  rig.zones = {{.affects = others, .drag = 100}, {.magnet = {{1e6, 0, 0}, 600}}};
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
  rig.lattice.refill(rig.filled([](int i, int) { return i == 6 || i == 1 ? 0.0F : 1.0F; }));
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
    if (!cells.empty()) rig.lattice.refill(rig.filling);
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

TEST(Lattice, IsTheSameOnAnyThreadsAndLanes) {
  const auto result = [](Counts counts, Volume volume, int threads) {
    Rig rig(counts, {.volume = volume}, 16, 0, [](int i, int j) { return static_cast<float>((i / 3 + j) % 5) / 4; });
    rig.zones = {{.area = {{-99, 0, -99}, {99, 999, 99}}, .magnet = {{}, 50}, .water = Zone::Water{}}};
    rig.gravity = down;
    rig.shake(2500);
    GelState state;
    with_threads(threads, [&] {
      rig.run(0.015);
      state = rig.state();
    });
    return std::tuple(state.hidden, state.points, state.strains, rig.wetting.share);
  };
  for (const auto& [counts, volume] :
       {std::pair{Counts{150, 131, 1}, Volume::cells}, {{7, 6, 5}, Volume::cells}, {{3, 6, 5}, Volume::neighbours}}) {
    const auto expected = result(counts, volume, 1);
    for (const SimdTarget target : simd_targets()) {
      use_simd_target(target);
      EXPECT_TRUE(result(counts, volume, 3) == expected) << name_of(target);
    }
    use_simd_target(simd_targets().front());
  }
}

}  // namespace
}  // namespace wobble::physics
