#include "kinds/ball/scatter.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/error.hpp"

namespace wobble {
namespace {

/// In the smallest square or cube that takes them, to within 5%.
std::vector<Vec3> scatter_tightly(std::span<const double> radii, int dimensions, Random random) {
  for (int side = 200; side < 2000; side += side / 20) {
    try {
      return scatter(radii, {{}, Vec3{1, 1, dimensions - 2.0} * side}, dimensions, random);
    } catch (const InputError&) {
      continue;
    }
  }
  return {};
}

// The search's cells are as wide as the largest ball, so mixed sizes crowd them most.
TEST(Scatter, BallsOfVeryMixedSizesDoNotOverlap) {
  for (const int dimensions : {2, 3}) {
    for (int seed = 0; seed < 5; ++seed) {
      Random random(seed);
      std::vector<double> radii(500);
      for (double& radius : radii) radius = random.between(0, 20);
      const std::vector<Vec3> centres = scatter_tightly(radii, dimensions, random);
      ASSERT_EQ(centres.size(), radii.size());

      double least_gap = 0;
      for (std::size_t i = 0; i < centres.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k)
          least_gap = std::min(least_gap, length(centres[i] - centres[k]) - radii[i] - radii[k]);
      }
      EXPECT_GE(least_gap, -1e-9) << dimensions << "D, seed " << seed;
    }
  }
}

}  // namespace
}  // namespace wobble
