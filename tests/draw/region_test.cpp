#include "draw/region/region.hpp"

#include <map>

#include "base/random.hpp"
#include "draw/dashes.hpp"
#include "draw/mesh/extrusion.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

using namespace testing;

Contour square_at(Vec2 corner, double side) {
  return {corner, corner + Vec2{side, 0}, corner + Vec2{side, side}, corner + Vec2{0, side}};
}

Region region_of(const std::vector<Contour>& contours, FillRule rule = FillRule::nonzero) {
  return Region(contours, rule);
}

TEST(Region, BooleanOperationsGiveTheAreasOfGeometry) {
  const Region a = region_of({square_at({0, 0}, 4)});
  const Region b = region_of({square_at({2, 1}, 4)});
  EXPECT_EQ(a.within(b).area(), 6);
  EXPECT_EQ(a.without(b).area(), 10);
  EXPECT_EQ(Region::union_of(std::array{a, b}).area(), 26);
  EXPECT_EQ(region_of({square_at({0, 0}, 4), square_at({2, 1}, 4)}, FillRule::even_odd).area(), 20);
  EXPECT_NEAR(a.grown(1).area(), 16 + 16 + pi, 0.25);
  EXPECT_EQ(a.thickened(0.5).area(), 25);
}

TEST(Region, AnIslandKeepsItsHolesButNotWhatLiesInThem) {
  const std::vector<Region> islands =
      region_of({square_at({0, 0}, 10), square_at({2, 2}, 6), square_at({4, 4}, 2), square_at({10, 10}, 3)},
                FillRule::even_odd)
          .islands();
  ASSERT_EQ(islands.size(), 3U);
  EXPECT_EQ(islands[0].area(), 64);
  EXPECT_EQ(islands[1].area(), 4);
  EXPECT_EQ(islands[2].area(), 9);
}

TEST(Region, ThickeningClosesAHairline) {
  const Region apart = region_of({square_at({0, 0}, 4), square_at({4.01, 0}, 4)});
  EXPECT_EQ(apart.islands().size(), 2U);
  EXPECT_EQ(apart.thickened(0.01).contours().size(), 1U);
}

// Corners on a coarse grid make many edges touch, overlap and cross at one point.
TEST(Region, AnyPolygonsAgreeWithTheirWindingNumbersAndTriangles) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<Contour> contours(1 + round % 3, Contour(3 + round % 7));
    for (Contour& contour : contours) {
      for (Vec2& corner : contour) corner = {1.0 * random.below(7), 1.0 * random.below(7)};
    }
    const FillRule rule = round % 2 == 0 ? FillRule::nonzero : FillRule::even_odd;
    const Region region(contours, rule);
    for (int probe = 0; probe < 20; ++probe) {
      const Vec2 point{random.between(0, 6), random.between(0, 6)};
      ASSERT_EQ(winding_number(region.contours(), point), is_filled(winding_number(contours, point), rule) ? 1 : 0);
    }
    const FlatMesh mesh = region.triangles();
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles)
      area += std::abs(cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a])) / 2;
    ASSERT_NEAR(area, region.area(), 1e-4) << round;
  }
}

TEST(Dashes, CoverTheirShareOfALineAndJoinOverTheStart) {
  const Path line = Path().move_to({0, 0}).line_to({100, 0});
  const Path dashes = dashed(line, std::array{6.0, 4.0}, 3);
  EXPECT_NEAR(length_of(dashes), 60, 1e-6);
  EXPECT_NEAR(dashes.starts()[1].x, 7, 1e-9);
  EXPECT_EQ(dashed(Path::polygon(square_at({0, 0}, 10)), std::array{6.0, 4.0}, 3).starts().size(), 4U);
}

/// Fails unless each edge is passed as often one way as the other.
double volume_of_closed(const SolidMesh& mesh) {
  using Place = std::array<double, 3>;
  std::map<std::pair<Place, Place>, int> balance;
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const auto at = [&](int corner) { return mesh.points[triangle[corner % 3]]; };
    volume += dot(at(0), cross(at(1), at(2))) / 6;
    for (int i = 0; i < 3; ++i) {
      const Place from{at(i).x, at(i).y, at(i).z};
      const Place to{at(i + 1).x, at(i + 1).y, at(i + 1).z};
      ++balance[{from, to}];
      --balance[{to, from}];
    }
  }
  EXPECT_TRUE(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
  return volume;
}

TEST(Extrusion, IsClosedAndLosesOnlyItsEdges) {
  const Region frame = region_of({square_at({0, 0}, 100), square_at({30, 30}, 40)}, FillRule::even_odd);
  EXPECT_NEAR(volume_of_closed(extrusion_of(frame, 20, 0)), 8400 * 20, 1e-6);
  // Three facets keep three quarters of the square that a rounded edge is cut from.
  EXPECT_NEAR(volume_of_closed(extrusion_of(frame, 20, 4)), 8400 * 20 - 2 * 560 * 16 / 4.0, 1);
}

TEST(Extrusion, ABevelShrinksToFitAThinIslandAndSwallowsShortSides) {
  const SolidMesh thin = extrusion_of(region_of({{{0, 0}, {100, 0}, {100, 4}, {0, 4}}}), 20, 8);
  EXPECT_NEAR(volume_of_closed(thin), 8000, 2 * 208 * 4 / 4.0);
  for (const Vec3 point : thin.points) ASSERT_TRUE(Aabb({0, 0, -10}, {100, 4, 10}).contains(point));

  const Contour chipped{{1, 0}, {100, 0}, {100, 100}, {0, 100}, {0, 1}};
  EXPECT_NEAR(volume_of_closed(extrusion_of(region_of({chipped}), 20, 8)), 200'000 - 2 * 400 * 64 / 4.0, 600);
}

}  // namespace
}  // namespace wobble
