#include "kinds/liquid/liquid_surface.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "kinds/liquid/density_map.hpp"

namespace wobble {
namespace {

TEST(DensityMap, ItsContoursEncloseJustWhatIsAboveTheLevel) {
  Random random(5);
  for (int round = 0; round < 20; ++round) {
    DensityMap map({{0, 0}, {60, 60}}, 1);
    for (int i = 0; i < 120; ++i) map.add({random.between(0, 60), random.between(0, 60)}, 10);
    const std::vector<Contour> contours = map.contours(0.4F);
    for (int i = 0; i < 300; ++i) {
      const Vec2 node{random.below(60) + 1e-7, random.below(60) + 1e-7};
      ASSERT_EQ(winding_number(contours, node), map.at(node) > 0.4F ? 1 : 0);
    }
  }
}

TEST(LiquidSurface, APoolIsOneBodyThatFillsItsCornersAndHasAFreeTop) {
  using Edge = LiquidState::Edge;
  LiquidState state{.spacing = 4,
                    .shore = std::make_shared<std::vector<Edge>>(std::vector<Edge>{
                        {{{0, -99}, {0, 999}}}, {{{-99, 80}, {999, 80}}}, {{{200, 999}, {200, -99}}}})};
  Random random(6);
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 50; ++column)
      state.drops.push_back({{4 * column + random.between(1, 3), 4 * row + random.between(1, 3)}});
  }
  state.looks.resize(state.drops.size());
  const LiquidSurface surface(state, {{-500, -500}, {500, 500}}, 1);
  EXPECT_EQ(std::ranges::count(surface.body.verbs(), Path::Verb::move), 1);
  const std::vector<Contour> outline{{surface.body.points().begin(), surface.body.points().end()}};
  EXPECT_NEAR(area_of(outline), 200 * 80, 200);
  EXPECT_EQ(winding_number(outline, {0.7, 79.3}), 1);
  for (const Vec2 point : surface.free_edge.points()) EXPECT_NEAR(point.y, 0, 4);
}

}  // namespace
}  // namespace wobble
