// The topology of solids: lattices, spheres and meshes.
#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/random.hpp"
#include "topology_checks.hpp"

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

  TopologyPtr topology(double spacing = 16) const { return mesh_topology({vertices, triangles}, spacing); }
};

double volume_of(const Grid& grid, const std::vector<Anchor>& anchors, const Triangles& triangles) {
  double sum = 0;
  for (const auto& [a, b, c] : triangles)
    sum +=
        dot(grid.rest_position(anchors[a]), cross(grid.rest_position(anchors[b]), grid.rest_position(anchors[c]))) / 6;
  return sum;
}

void expect_sound_solid(const Topology& topology, double volume, double share) {
  expect_anchored(topology);
  EXPECT_THAT(boundary_of(topology.collision_mesh.triangles), ::testing::IsEmpty());
  std::map<std::pair<CellIndex, std::array<float, 3>>, std::uint32_t> alike;
  Triangles sewn = topology.render_mesh().triangles;
  for (auto& triangle : sewn)
    for (std::uint32_t& i : triangle)
      i = alike.try_emplace({topology.render_mesh().vertices[i].cell, topology.render_mesh().vertices[i].at}, i)
              .first->second;
  EXPECT_THAT(boundary_of(sewn), ::testing::IsEmpty());
  EXPECT_NEAR(volume_of(topology.grid, topology.render_mesh().vertices, topology.render_mesh().triangles), volume,
              volume * share);
  EXPECT_NEAR(volume_of(topology.grid, topology.collision_mesh.vertices, topology.collision_mesh.triangles), volume,
              volume * share);
  EXPECT_NEAR(sum_of(topology.filling.matter) * square(topology.grid.spacing) * topology.grid.spacing, volume,
              volume * share);
}

TEST(Topology, PlainSolidHasItsOuterPointsAsHullAndCreasedEdges) {
  const TopologyPtr cube = lattice_topology({8, 8, 8}, 16, 3, 8);
  expect_sound_solid(*cube, 112 * 112 * 112, 1e-9);
  EXPECT_EQ(cube->collision_mesh.vertices.size(), 512 - 216);
  EXPECT_EQ(cube->collision_mesh.radius, 0);
  EXPECT_EQ(cube->render_mesh().vertices.size(), 6 * 64);
}

TEST(Topology, SphereIsSmoothAndHasItsVolume) {
  const TopologyPtr ball = sphere_topology(60, 16);
  expect_sound_solid(*ball, 4 * pi / 3 * 60 * 60 * 60, 0.01);
  EXPECT_EQ(ball->render_mesh().vertices.size(), ball->render_mesh().triangles.size() / 2 + 2);
  EXPECT_EQ(ball->grid.size(), shape_points({120, 120, 120}, 16));
  for (const Anchor& anchor : ball->collision_mesh.vertices)
    ASSERT_NEAR(length(ball->grid.rest_position(anchor)), 60, 1e-4);
  EXPECT_EQ(sphere_topology(0.5, 16)->pieces, 1);
}

TEST(Topology, MeshMayBeWoundEitherWayAndHaveACavity) {
  TestMesh mesh = TestMesh().box({0, 0, 0}, {100, 70, 50}).box({60, 50, 40}, {20, 20, 10});
  for (int turn = 0; turn < 2; ++turn) {
    const TopologyPtr topology = mesh.topology();
    expect_sound_solid(*topology, 100 * 70 * 50 - 40 * 30 * 30, 1e-5);
    EXPECT_EQ(topology->pieces, 1);
    for (const auto& [a, b, c] : topology->collision_mesh.triangles)
      ASSERT_LE(length(topology->grid.rest_position(topology->collision_mesh.vertices[a]) -
                       topology->grid.rest_position(topology->collision_mesh.vertices[b])),
                24.01);
    for (auto& triangle : mesh.triangles) std::swap(triangle[0], triangle[1]);
  }
}

TEST(Topology, FineMeshGetsACoarseHull) {
  const TopologyPtr topology = TestMesh().torus(50, 20, 100).topology();
  expect_sound_solid(*topology, 2 * pi * pi * 50 * 20 * 20, 0.02);
  EXPECT_EQ(topology->render_mesh().triangles.size(), 20000);
  EXPECT_LT(topology->collision_mesh.triangles.size(), 2000);
}

TEST(Topology, MeshIslandsCloserThanACellShareNoPoint) {
  const TopologyPtr topology = TestMesh().box({0, 0, 0}, {30, 40, 20}).box({31, 0, 0}, {33, 40, 20}).topology();
  expect_sound_solid(*topology, 32 * 40 * 20, 0.01);
  EXPECT_EQ(topology->pieces, 2);
}

TEST(Topology, RefusesMeshesThatAreOpenFlatOrHuge) {
  const auto refused = [](const char* why) { return ThrowsMessage<InputError>(HasSubstr(why)); };
  TestMesh mesh = TestMesh().box({}, {30, 30, 30});
  EXPECT_THAT([&] { mesh.topology(0.01); }, refused("4 million"));
  std::swap(mesh.triangles.back()[0], mesh.triangles.back()[1]);
  EXPECT_THAT([&] { mesh.topology(); }, refused("wound against"));
  mesh.triangles.pop_back();
  EXPECT_THAT([&] { mesh.topology(); }, refused("not closed: 3 of its edges"));
  EXPECT_THAT([] { TestMesh().box({}, {30, 30, 0}).topology(); }, refused("encloses nothing"));
  EXPECT_THAT([] { TestMesh().topology(); }, refused("encloses nothing"));
}

TEST(Topology, SolidsTearIntoClosedPieces) {
  for (const auto& [topology, volume] : {std::pair{lattice_topology({8, 8, 8}, 16, 3, 0), 112.0 * 112 * 112},
                                         std::pair{sphere_topology(56, 16), 4 * pi / 3 * 56 * 56 * 56}}) {
    const TopologyPtr halves = torn(*topology, column(*topology, 3));
    expect_sound_solid(*halves, volume, 0.06);
    EXPECT_EQ(halves->pieces, 2);
  }
  const TopologyPtr slab = lattice_topology({3, 3, 2}, 16, 3, 0);
  EXPECT_EQ(sum_of(torn(*slab, std::array{0U, 4U})->filling.fill), 1) << "two cells would hang by an edge";
}

}  // namespace
}  // namespace wobble
