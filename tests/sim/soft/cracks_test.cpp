#include "sim/soft/cutting/cracks.hpp"

#include "sim/soft/lattice_rig.hpp"
#include "support/checks.hpp"

namespace wobble::physics {
namespace {

TEST(Cracks, TheStretchDirectionIsThatOfThePull) {
  const Vec3 pull = normalized(Vec3{2, -1, 1});
  Rig rig({3, 3, 3}, {});
  for (PointIndex point = 0; point < rig.grid.size(); ++point)
    rig.lattice.nudge(point, pull * (0.1 * dot(rig.grid.rest_position(point), pull)));
  EXPECT_NEAR(std::abs(dot(rig.lattice.stretch_direction(0), pull)), 1, 1e-6);
}

TEST(Cracks, ASlantingTearIsDrawnAsALineAndNotAsSteps) {
  // The cells that the line y = 1.3 + x / 2 passes through.
  const TopologyPtr whole = lattice_topology({13, 10, 1}, 16, 2, 0);
  const Vec3 across = normalized(Vec3{-0.5, 1});
  std::vector<CellIndex> cells;
  for (int i = 0; i < 12; ++i) {
    for (int j = static_cast<int>(1.3 + i / 2.0); j <= static_cast<int>(1.8 + i / 2.0); ++j)
      cells.push_back(whole->grid.index(i, j));
  }
  const auto length_of_crack = [&](std::span<const Vec3> stretches) {
    const TopologyPtr after = torn(*whole, cells, stretches);
    EXPECT_EQ(after->pieces, 2);
    double sum = 0;
    for (const auto& [vertices, kinds] : after->render_mesh().loops) {
      const auto place = [&, &ring = vertices](std::size_t i) {
        return after->grid.rest_position(after->render_mesh().vertices[ring[i % ring.size()]]);
      };
      for (std::size_t i = 0; i < vertices.size(); ++i)
        sum += kinds[i] == RenderMesh::Edge::torn ? length(place(i + 1) - place(i)) : 0;
    }
    return sum / 2;
  };
  const double straight = 16 * length(Vec2{12, 6});
  EXPECT_LT(length_of_crack(std::vector(cells.size(), across)), 1.1 * straight);
  EXPECT_GT(length_of_crack({}), 1.2 * straight);
}

}  // namespace
}  // namespace wobble::physics
