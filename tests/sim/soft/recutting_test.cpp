// A crater or a tear changes a gel only where it is, and that gives what starting afresh would.
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "base/math.hpp"
#include "lattice_rig.hpp"
#include "sim/soft/cutting/sheet.hpp"
#include "sim/soft/surface.hpp"

namespace wobble::physics {
namespace {

/// Wavy land that spans several chunks each way, with its points bent out of their rows.
struct DamagedLand {
  explicit DamagedLand(int seed, GelMaterial made_of = {}) : random(seed), material(made_of) {}

  static TopologyPtr wavy() {
    Contour contour{{800, 560}, {0, 560}};
    for (int x = 0; x <= 800; x += 5) contour.push_back({1.0 * x, 40 + 40 * sin(Angle{1.3 * x})});
    return contour_topology({&contour, 1}, 8, 2, 0);
  }

  Lattice bent_lattice() const {
    Lattice bent(topology->grid, topology->filling, material, 2);
    for (PointIndex point = 0; point < topology->grid.size(); ++point) {
      const Vec3 at = topology->grid.rest_position(point);
      bent.nudge(point, Vec3{sin(Angle{3 * at.y}), sin(Angle{5 * at.x})} * 3);
    }
    return bent;
  }

  /// Mostly round the corner where four chunks meet, so that it overlaps earlier damage. False if it misses.
  bool damage() {
    const Grid& grid = topology->grid;
    const double spread = random.below(4) == 0 ? 250 : 70;
    const Vec2 centre{256 + random.between(-spread, spread), 256 + random.between(-spread, spread)};
    TopologyPtr next;
    if (random.below(2) == 0) {
      const double radius = square(random.between(1, 4.5));
      const auto place_of = [&](PointIndex point) { return lattice.position(point); };
      next = carved(*topology, place_of, centre, radius, lattice.cells_near(to_vec3(centre), radius));
      const TopologyPtr by_full_search = carved(*topology, place_of, centre, radius, grid.all());
      EXPECT_EQ(!next, !by_full_search);
      EXPECT_TRUE(!next || next->filling.matter == by_full_search->filling.matter);
    } else {
      std::vector cells{grid.index(static_cast<int>(centre.x / 8), static_cast<int>(centre.y / 8))};
      for (int i = random.below(6); i > 0; --i) cells.push_back(cells.back() + grid.counts[0] + random.below(3) - 1);
      next = torn(*topology, cells);
    }
    if (!next) return false;
    lattice.refill(next->filling, next->changed);
    topology = next;
    return true;
  }

  Random random;
  GelMaterial material;
  TopologyPtr topology = wavy();
  Lattice lattice = bent_lattice();
};

std::multiset<std::pair<Anchor, Anchor>> anchored_edges(const CollisionMesh& mesh) {
  std::multiset<std::pair<Anchor, Anchor>> edges;
  for (const auto& [from, to] : mesh.edges) edges.emplace(mesh.vertices[from], mesh.vertices[to]);
  return edges;
}

TEST(Recutting, GivesTheFillingAndTheClosedOutlineThatCuttingAfreshDoes) {
  for (int seed = 0; seed < 4; ++seed) {
    DamagedLand land(seed);
    for (int step = 0; step < 120; ++step) {
      if (!land.damage()) continue;
      SCOPED_TRACE(::testing::Message() << "seed " << seed << ", step " << step);
      const Topology& recut = *land.topology;
      const TopologyPtr afresh = topology_of(*recut.sheet);
      ASSERT_TRUE(recut.filling.fill == afresh->filling.fill && recut.filling.matter == afresh->filling.matter);
      ASSERT_TRUE(anchored_edges(recut.collision_mesh) == anchored_edges(afresh->collision_mesh));

      std::vector<int> degrees(recut.collision_mesh.vertices.size());
      for (const auto& [from, to] : recut.collision_mesh.edges) {
        ++degrees[from];
        --degrees[to];
      }
      ASSERT_EQ(std::ranges::count(degrees, 0), degrees.size());
      const std::set<Anchor> drawn(recut.render_mesh().vertices.begin(), recut.render_mesh().vertices.end());
      for (const Anchor& anchor : drawn) ASSERT_GT(recut.filling.fill[anchor.cell], 0);
      for (const Anchor& anchor : recut.collision_mesh.vertices) ASSERT_TRUE(drawn.contains(anchor));
    }
  }
}

TEST(Recutting, LeavesTheRestOfTheOutlineWithItsNumbers) {
  const TopologyPtr before = DamagedLand::wavy();
  const auto place_of = [&](PointIndex point) { return before->grid.rest_position(point); };
  const TopologyPtr after = carved(*before, place_of, {400, 560}, 20, before->grid.all());
  const std::vector<Anchor>& vertices = before->collision_mesh.vertices;
  ASSERT_GT(after->collision_mesh.vertices.size(), vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const bool is_far = length(before->grid.rest_position(vertices[i]) - Vec3{400, 560}) > 40;
    EXPECT_TRUE(!is_far || after->collision_mesh.vertices[i] == vertices[i]) << i;
  }
}

TEST(Recutting, GivesTheMassesAndSpringsOfANewLattice) {
  for (const GelMaterial material : {GelMaterial{}, GelMaterial{.reach = 2, .volume = Volume::neighbours}}) {
    DamagedLand land(material.reach, material);
    for (int step = 0; step < 100; ++step) land.damage();
    Lattice afresh = land.bent_lattice();
    EXPECT_EQ(land.lattice.mass(), afresh.mass());
    for (Lattice* lattice : {&land.lattice, &afresh}) {
      lattice->feel({}, {}, ObjectId{0});
      lattice->accelerate(tick_seconds / 4);
    }
    for (PointIndex point = 0; point < land.topology->grid.size(); ++point) {
      ASSERT_EQ(land.lattice.inverse_mass(point), afresh.inverse_mass(point)) << point;
      ASSERT_EQ(land.lattice.velocity(point), afresh.velocity(point)) << point;
    }
    GelState recut_state;
    GelState new_state;
    land.lattice.measure(recut_state);
    afresh.measure(new_state);
    EXPECT_EQ(recut_state.springs, new_state.springs);
  }
}

std::set<std::pair<VertexIndex, FacetIndex>> self_pairs_of(const Surface& surface) {
  std::set<std::pair<VertexIndex, FacetIndex>> pairs;
  for (const auto& [vertex, facets] : surface.self_pairs())
    for (const FacetIndex facet : facets) pairs.emplace(vertex, facet);
  return pairs;
}

TEST(Recutting, GivesASurfaceThatFindsWhatANewOneDoes) {
  DamagedLand land(9);
  Surface surface(land.topology);
  surface.follow(land.lattice);
  for (int step = 0; step < 200; ++step) {
    if (!land.damage()) continue;
    surface.set_topology(land.topology, land.lattice);
    if (step % 2 == 0) surface.follow(land.lattice);
    Surface afresh(land.topology);
    afresh.follow(land.lattice);
    ASSERT_TRUE(std::ranges::equal(surface.positions(), afresh.positions())) << step;
    ASSERT_EQ(self_pairs_of(surface), self_pairs_of(afresh)) << step;

    std::array<std::vector<FacetIndex>, 2> found;
    const Aabb box = Aabb::between({150.3, 150.3, 0}, {land.random.between(0, 800), land.random.between(0, 560), 0});
    surface.find(box, {}, found[0]);
    afresh.find(box, {}, found[1]);
    ASSERT_THAT(found[0], ::testing::UnorderedElementsAreArray(found[1])) << step;
  }
  EXPECT_FALSE(surface.self_pairs().empty());
}

TEST(Pieces, AreWhatAFloodThroughSharedPointsFinds) {
  Random random(3);
  for (const Counts counts : {Counts{30, 1, 1}, Counts{14, 11, 1}, Counts{8, 7, 6}}) {
    const Rig rig(counts, {}, 16, 0, [&](int, int) { return random.below(counts[2] > 1 ? 12 : 3) == 0 ? 1.0F : 0.0F; });
    std::vector<PointIndex> lowest(rig.grid.size());
    std::iota(lowest.begin(), lowest.end(), 0);
    for (std::size_t round = 0; round < lowest.size(); ++round) {
      for (CellIndex cell = 0; cell < lowest.size(); ++cell) {
        for (int corner = 0; rig.filling.fill[cell] > 0 && corner < rig.grid.corners_per_cell(); ++corner) {
          PointIndex& other = lowest[rig.grid.corner(cell, corner)];
          other = lowest[cell] = std::min(other, lowest[cell]);
        }
      }
    }
    const Pieces pieces(rig.grid, rig.filling.fill);
    EXPECT_EQ(pieces.by_point(), lowest);
    std::set<PointIndex> firsts;
    for (PointIndex point = 0; point < lowest.size(); ++point)
      if (rig.lattice.exists(point)) firsts.insert(lowest[point]);
    EXPECT_GT(firsts.size(), 1);
    EXPECT_EQ(pieces.count(), firsts.size());
    const std::vector<std::uint8_t> joined = pieces.joined_to(std::array{*firsts.rbegin()});
    for (PointIndex point = 0; point < lowest.size(); ++point)
      EXPECT_EQ(joined[point] != 0, lowest[point] == *firsts.rbegin());
  }
}

}  // namespace
}  // namespace wobble::physics
