#include "sim/liquid/multigrid.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace wobble::physics::liquid {
namespace {

/// Four particles in each cell of a square, and some strays far from it.
std::vector<Particle> pool_of(int side, Random& random) {
  std::vector<Particle> particles;
  const auto add = [&](Vec2 place) {
    particles.push_back({.position = Float2::of(place), .serial = static_cast<std::uint32_t>(particles.size())});
  };
  for (int i = 0; i < 4 * side * side; ++i) add({random.between(-7, side - 7), random.between(-20, side - 20)});
  for (int i = 0; i < 50; ++i) add({random.between(-5e4, 5e4), random.between(-5e4, 5e4)});
  return particles;
}

Binning binned(std::vector<Particle>& particles) {
  Binning bins;
  std::vector<Particle> spare;
  Team::run(2, [&](Team& team) { bins = Binning::of(particles, spare, team); });
  return bins;
}

TEST(StripGrid, HoldsEachParticleInItsCellWithAllThatItTouches) {
  Random random(1);
  std::vector<Particle> particles = pool_of(50, random);
  const Binning bins = binned(particles);
  const StripGrid& grid = bins.grid;
  EXPECT_LT(grid.cells(), 64 * 54 + 50 * 64) << "empty space takes no room";

  std::size_t seen = 0;
  for (Cell cell = StripGrid::width; cell < (grid.strips() + 1) * StripGrid::width; ++cell) {
    const std::span<const Particle> here = bins.in(cell, std::span<const Particle>(particles));
    ASSERT_TRUE(std::ranges::is_sorted(here, {}, &Particle::serial));
    for (const Particle& particle : here) {
      ++seen;
      const Vec2 corner = grid.centre(cell);
      ASSERT_EQ(corner, (Vec2{std::floor(particle.position.x), std::floor(particle.position.y)}));
      ASSERT_EQ(grid.cell_at(particle.position.exact()), cell);
      ASSERT_EQ(grid.centre(grid.above(cell) - 1), (corner - Vec2{1, 1}));
      ASSERT_EQ(grid.centre(grid.below(grid.below(cell)) + 2), (corner + Vec2{2, 2}));
    }
  }
  EXPECT_EQ(seen, particles.size());
}

/// A column of liquid on a floor: each cell of the bottom row is the source of a unit flow, which leaves at the top. So
/// the potential is the depth.
TEST(Multigrid, SolvesAHydrostaticColumnInIterationsThatHardlyGrowWithIt) {
  for (const int side : {12, 40, 200}) {
    Random random(side);
    std::vector<Particle> particles = pool_of(side, random);
    const Binning bins = binned(particles);
    const StripGrid& grid = bins.grid;
    const auto place_of = [&](Cell cell) { return grid.centre(cell) + Vec2{7, 20}; };
    const auto is_inside = [&](Vec2 place) {
      return std::min(place.x, place.y) >= 0 && std::max(place.x, place.y) < side;
    };

    Laplacian matrix(grid);
    Field rhs = grid.field();
    std::vector<Cell> unknowns;
    for (Cell cell = StripGrid::width; cell < (grid.strips() + 1) * StripGrid::width; ++cell) {
      const Vec2 place = place_of(cell);
      if (!is_inside(place)) continue;
      unknowns.push_back(cell);
      matrix.links[0][cell] = is_inside(place + Vec2{1, 0}) ? static_cast<float>(random.between(0.5, 2)) : 0;
      matrix.links[1][cell] = is_inside(place + Vec2{0, 1}) ? 1 : 0;
      matrix.excess[cell] = place.y == 0 ? 1 : 0;
      rhs[cell] = place.y == side - 1 ? 1 : 0;
    }

    Field x = grid.field();
    const Hierarchy grids(grid);
    Team::run(2,
              [&](Team& team) { EXPECT_LE(Multigrid(grids, matrix, team).solve(rhs, x, {1e-4, 0, 100}), 16) << side; });
    for (const Cell cell : unknowns) ASSERT_NEAR(x[cell], place_of(cell).y + 1, 0.002 * side) << side;
  }
}

}  // namespace
}  // namespace wobble::physics::liquid
