// The flesh of solids: lattices, spheres and meshes.
#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/random.hpp"
#include "flesh_checks.hpp"

namespace wobble {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

struct TestMesh {
  std::vector<Vec3> vertices;
  Triangles triangles;

  /// Each face has vertices of its own, as in a file with flat normals.
  TestMesh& box(Vec3 low, Vec3 high) {
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      const int u = (axis + (side % 2 == 1 ? 1 : 2)) % 3;
      const auto first = static_cast<std::uint32_t>(vertices.size());
      for (int corner = 0; corner < 4; ++corner) {
        Vec3& place = vertices.emplace_back(low);
        if (side % 2 == 1) place[axis] = high[axis];
        if (corner % 2 == 1) place[u] = high[u];
        if (corner >= 2) place[3 - axis - u] = high[3 - axis - u];
      }
      triangles.push_back({first, first + 1, first + 3});
      triangles.push_back({first, first + 3, first + 2});
    }
    return *this;
  }

  TestMesh& torus(double ring, double tube, std::uint32_t steps) {
    for (std::uint32_t i = 0; i < steps * steps; ++i) {
      const std::uint32_t row = i / steps;
      const Vec2 section = direction(Angle{360.0 * row / steps}) * tube;
      const Vec2 round = direction(Angle{360.0 * (i % steps) / steps}) * (ring + section.x);
      vertices.push_back({round.x, round.y, section.y});
      const auto at = [&](std::uint32_t u, std::uint32_t v) { return (i + u) % steps + (row + v) % steps * steps; };
      triangles.push_back({at(0, 0), at(1, 0), at(1, 1)});
      triangles.push_back({at(0, 0), at(1, 1), at(0, 1)});
    }
    return *this;
  }

  FleshPtr flesh(double spacing = 16) const { return mesh_flesh(vertices, triangles, spacing); }
};

double volume_of(const Grid& grid, const std::vector<Anchor>& anchors, const Triangles& triangles) {
  double sum = 0;
  for (const auto& [a, b, c] : triangles)
    sum += dot(grid.written(anchors[a]), cross(grid.written(anchors[b]), grid.written(anchors[c]))) / 6;
  return sum;
}

void expect_sound_solid(const Flesh& flesh, double volume, double share) {
  expect_anchored(flesh);
  EXPECT_THAT(boundary_of(flesh.hull.triangles), ::testing::IsEmpty());
  std::map<std::pair<CellIndex, std::array<float, 3>>, std::uint32_t> alike;
  Triangles sewn = flesh.skin.triangles;
  for (auto& triangle : sewn)
    for (std::uint32_t& i : triangle)
      i = alike.try_emplace({flesh.skin.vertices[i].cell, flesh.skin.vertices[i].at}, i).first->second;
  EXPECT_THAT(boundary_of(sewn), ::testing::IsEmpty());
  EXPECT_NEAR(volume_of(flesh.grid, flesh.skin.vertices, flesh.skin.triangles), volume, volume * share);
  EXPECT_NEAR(volume_of(flesh.grid, flesh.hull.vertices, flesh.hull.triangles), volume, volume * share);
  EXPECT_NEAR(sum_of(flesh.filling.matter) * square(flesh.grid.spacing) * flesh.grid.spacing, volume, volume * share);
}

TEST(Flesh, PlainSolidHasItsOuterPointsAsHullAndCreasedEdges) {
  const FleshPtr cube = lattice_flesh({8, 8, 8}, 16, 3, 8);
  expect_sound_solid(*cube, 112 * 112 * 112, 1e-9);
  EXPECT_EQ(cube->hull.vertices.size(), 512 - 216);
  EXPECT_EQ(cube->hull.radius, 0);
  EXPECT_EQ(cube->skin.vertices.size(), 6 * 64);
}

TEST(Flesh, SphereIsSmoothAndHasItsVolume) {
  const FleshPtr ball = sphere_flesh(60, 16);
  expect_sound_solid(*ball, 4 * pi / 3 * 60 * 60 * 60, 0.01);
  EXPECT_EQ(ball->skin.vertices.size(), ball->skin.triangles.size() / 2 + 2);
  EXPECT_EQ(ball->grid.size(), shape_points({120, 120, 120}, 16));
  for (const Anchor& anchor : ball->hull.vertices) ASSERT_NEAR(length(ball->grid.written(anchor)), 60, 1e-4);
  EXPECT_EQ(sphere_flesh(0.5, 16)->pieces, 1);
}

TEST(Flesh, MeshMayBeWoundEitherWayAndHaveACavity) {
  TestMesh mesh = TestMesh().box({0, 0, 0}, {100, 70, 50}).box({60, 50, 40}, {20, 20, 10});
  for (int turn = 0; turn < 2; ++turn) {
    const FleshPtr flesh = mesh.flesh();
    expect_sound_solid(*flesh, 100 * 70 * 50 - 40 * 30 * 30, 1e-5);
    EXPECT_EQ(flesh->pieces, 1);
    for (const auto& [a, b, c] : flesh->hull.triangles)
      ASSERT_LE(length(flesh->grid.written(flesh->hull.vertices[a]) - flesh->grid.written(flesh->hull.vertices[b])),
                24.01);
    for (auto& triangle : mesh.triangles) std::swap(triangle[0], triangle[1]);
  }
}

TEST(Flesh, FineMeshGetsACoarseHull) {
  const FleshPtr flesh = TestMesh().torus(50, 20, 100).flesh();
  expect_sound_solid(*flesh, 2 * pi * pi * 50 * 20 * 20, 0.02);
  EXPECT_EQ(flesh->skin.triangles.size(), 20000);
  EXPECT_LT(flesh->hull.triangles.size(), 2000);
}

TEST(Flesh, MeshIslandsCloserThanACellShareNoPoint) {
  const FleshPtr flesh = TestMesh().box({0, 0, 0}, {30, 40, 20}).box({31, 0, 0}, {33, 40, 20}).flesh();
  expect_sound_solid(*flesh, 32 * 40 * 20, 0.01);
  EXPECT_EQ(flesh->pieces, 2);
}

TEST(Flesh, RefusesMeshesThatAreOpenFlatOrHuge) {
  const auto refused = [](const char* why) { return ThrowsMessage<InputError>(HasSubstr(why)); };
  TestMesh mesh = TestMesh().box({}, {30, 30, 30});
  EXPECT_THAT([&] { mesh.flesh(0.01); }, refused("4 million"));
  std::swap(mesh.triangles.back()[0], mesh.triangles.back()[1]);
  EXPECT_THAT([&] { mesh.flesh(); }, refused("wound against"));
  mesh.triangles.pop_back();
  EXPECT_THAT([&] { mesh.flesh(); }, refused("not closed: 3 of its edges"));
  EXPECT_THAT([] { TestMesh().box({}, {30, 30, 0}).flesh(); }, refused("encloses nothing"));
  EXPECT_THAT([] { TestMesh().flesh(); }, refused("encloses nothing"));
}

TEST(Flesh, SolidsTearIntoClosedPieces) {
  for (const auto& [flesh, volume] : {std::pair{lattice_flesh({8, 8, 8}, 16, 3, 0), 112.0 * 112 * 112},
                                      std::pair{sphere_flesh(56, 16), 4 * pi / 3 * 56 * 56 * 56}}) {
    const FleshPtr halves = torn(*flesh, column(*flesh, 3));
    expect_sound_solid(*halves, volume, 0.06);
    EXPECT_EQ(halves->pieces, 2);
  }
  const FleshPtr slab = lattice_flesh({3, 3, 2}, 16, 3, 0);
  EXPECT_EQ(sum_of(torn(*slab, std::array{0U, 4U})->filling.fill), 1) << "two cells would hang by an edge";
}

}  // namespace
}  // namespace wobble
