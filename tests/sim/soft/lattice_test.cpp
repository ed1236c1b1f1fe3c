#include <gtest/gtest.h>

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "lattice_rig.hpp"

namespace wobble::physics {
namespace {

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

TEST(Lattice, FallsFreelyAndStaysExactFarAway) {
  Rig rig({5, 5, 1}, {.damping = 1});
  rig.lattice.place(Pose::turned({1e7, 0, 0}, Angle{30}), {1e4, 0, 0}, {});
  rig.gravity = down;
  rig.run(20);
  EXPECT_NEAR(rig.state().velocity.y, 980 * 20, 0.1);
  EXPECT_NEAR(rig.state().position.x, 1e7 + 2e5, 1e-3);
  EXPECT_LT(rig.state().stress, 1e-6);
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
