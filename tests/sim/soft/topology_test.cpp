// The topology of strings and sheets: its outline, craters and cracks.
#include "sim/soft/topology.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/random.hpp"
#include "topology_checks.hpp"

namespace wobble {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TopologyPtr shape(const std::vector<Contour>& contours, double spacing = 16) {
  return contour_topology(contours, spacing, 2, 0);
}

Contour rectangle(double left, double top, double right, double bottom) {
  return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

TopologyPtr carved_at_rest(const TopologyPtr& topology, Vec2 centre, double radius) {
  return carved(
      *topology, [&](PointIndex point) { return topology->grid.rest_position(point); }, centre, radius,
      topology->grid.all());
}

Vec2 render_position(const Topology& topology, std::uint32_t vertex) {
  return topology.grid.rest_position(topology.render_mesh().vertices[vertex]).xy();
}

double render_area(const Topology& topology) {
  double sum = 0;
  for (const auto& [a, b, c] : topology.render_mesh().triangles)
    sum += cross(render_position(topology, b) - render_position(topology, a),
                 render_position(topology, c) - render_position(topology, a)) /
           2;
  return sum;
}

double crumbled(const Topology& topology) {
  double sum = 0;
  for (const Crumb& crumb : topology.crumbs) sum += crumb.amount;
  return sum;
}

double distance_to_collision_mesh(const Topology& topology, Vec2 point, const std::vector<Vec2>& places) {
  double least = 1e9;
  for (const auto& [from, to] : topology.collision_mesh.edges) {
    const Vec2 along = places[to] - places[from];
    const Vec2 off = point - places[from];
    least = std::min(least, length(off - along * saturate(dot(off, along) / dot(along, along))));
  }
  return least;
}

void expect_sound_sheet(const Topology& topology) {
  expect_anchored(topology);
  for (const auto& [a, b, c] : topology.render_mesh().triangles)
    ASSERT_GT(cross(render_position(topology, b) - render_position(topology, a),
                    render_position(topology, c) - render_position(topology, a)),
              0);
  // The loops are the triangles' whole boundary, so there is no seam or T-junction elsewhere.
  Edges open = boundary_of(topology.render_mesh().triangles);
  for (const auto& [vertices, edges] : topology.render_mesh().loops)
    for (std::size_t i = 0; i < edges.size(); ++i) count(open, vertices[i], vertices[(i + 1) % vertices.size()], -1);
  EXPECT_THAT(open, ::testing::IsEmpty());

  std::vector<Vec2> places;
  for (const Anchor& anchor : topology.collision_mesh.vertices)
    places.emplace_back() = topology.grid.rest_position(anchor).xy();
  std::vector<int> degrees(places.size());
  for (const auto& [from, to] : topology.collision_mesh.edges) {
    ++degrees[from];
    --degrees[to];
    ASSERT_LE(length(places[to] - places[from]), 1.51 * topology.grid.spacing);
  }
  EXPECT_THAT(degrees, ::testing::Each(0));
  for (const RenderMesh::Loop& loop : topology.render_mesh().loops)
    for (std::size_t i = 0; i < loop.vertices.size(); i += 7)
      ASSERT_LT(distance_to_collision_mesh(topology, render_position(topology, loop.vertices[i]), places), 0.201);
}

/// Two bearing cells that share only a point.
int hinges(const Topology& topology) {
  const std::vector<float>& fill = topology.filling.fill;
  const std::size_t row = topology.grid.counts[0];
  int found = 0;
  for (std::size_t i = 0; i + row + 1 < fill.size(); ++i) {
    const bool first = fill[i] > 0;
    found += first == (fill[i + row + 1] > 0) && first != (fill[i + 1] > 0) && first != (fill[i + row] > 0) ? 1 : 0;
  }
  return found;
}

bool covers(const Topology& topology, Vec2 point) {
  return std::ranges::any_of(topology.render_mesh().triangles, [&](const auto& triangle) {
    const auto inside = [&](int i) {
      const Vec2 from = render_position(topology, triangle[i]);
      return cross(render_position(topology, triangle[(i + 1) % 3]) - from, point - from) >= 0;
    };
    return inside(0) && inside(1) && inside(2);
  });
}

int winding(const std::vector<Contour>& contours, Vec2 point) {
  int sum = 0;
  for (const Contour& contour : contours) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const Vec2 a = contour[i] - point;
      const Vec2 b = contour[(i + 1) % contour.size()] - point;
      if ((a.y < 0) != (b.y < 0) && (cross(a, b) > 0) == (a.y < 0)) sum += a.y < 0 ? 1 : -1;
    }
  }
  return sum;
}

/// Crossing themselves and each other. On a coarse grid, edges also overlap and pass through corners.
std::vector<Contour> scribbles(Random& random, bool on_grid) {
  std::vector<Contour> contours(1 + random.below(3));
  for (Contour& contour : contours) {
    contour.resize(3 + random.below(9));
    for (Vec2& point : contour) {
      point = {random.between(0, 128), random.between(0, 128)};
      if (on_grid) point = Vec2{std::round(point.x / 8), std::round(point.y / 8)} * 8;
    }
  }
  return contours;
}

TEST(Topology, PlainSheetHasTwoTrianglesToACellAndItsOuterPointsAsHull) {
  const TopologyPtr topology = lattice_topology({6, 4, 1}, 10, 2, 5);
  expect_sound_sheet(*topology);
  EXPECT_EQ(topology->render_mesh().triangles.size(), 30);
  EXPECT_EQ(topology->collision_mesh.vertices.size(), 16);
  EXPECT_EQ(topology->collision_mesh.radius, 0);
  EXPECT_EQ(render_area(*topology), 1500);
  double twice_area = 0;
  for (const auto& [from, to] : topology->collision_mesh.edges)
    twice_area += cross(topology->grid.rest_position(topology->collision_mesh.vertices[from]).xy(),
                        topology->grid.rest_position(topology->collision_mesh.vertices[to]).xy());
  EXPECT_EQ(twice_area, 3000);
}

TEST(Topology, ClothHasAHullOfTriangles) {
  const TopologyPtr plain = lattice_topology({6, 4, 1}, 10, 3, 5);
  EXPECT_EQ(plain->collision_mesh.triangles.size(), 30);
  EXPECT_EQ(plain->collision_mesh.radius, 5);
  EXPECT_TRUE(plain->collision_mesh.edges.empty());
  const TopologyPtr round = contour_topology(std::array{circle_contour(50)}, 10, 3, 5);
  expect_anchored(*round);
  EXPECT_LT(round->collision_mesh.triangles.size(), round->render_mesh().triangles.size());
}

TEST(Topology, OutlineOnGridLinesMakesOnlyWholeCells) {
  const TopologyPtr topology = shape({{{3, 5}, {67, 5}, {67, 21}, {35, 21}, {35, 53}, {3, 53}}});
  EXPECT_THAT(topology->filling.matter, ::testing::Each(::testing::AnyOf(0, 1)));
  EXPECT_EQ(topology->render_mesh().triangles.size(), 16);
}

TEST(Topology, RingKeepsItsAreaAndItsHole) {
  Contour hole = circle_contour(30);
  std::ranges::reverse(hole);
  const TopologyPtr topology = shape({circle_contour(66), hole}, 12);
  expect_sound_sheet(*topology);
  EXPECT_EQ(topology->pieces, 1);
  EXPECT_EQ(topology->render_mesh().loops.size(), 2);
  EXPECT_NEAR(render_area(*topology), pi * (66 * 66 - 30 * 30), 15);
  EXPECT_NEAR(sum_of(topology->filling.matter) * 144, render_area(*topology), 0.01);
  EXPECT_LT(topology->collision_mesh.vertices.size(), 110);
  for (const float fill : topology->filling.fill) EXPECT_TRUE(fill == 0 || fill >= 0.125) << fill;
}

TEST(Topology, ScribblesFollowTheNonzeroRule) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<Contour> contours = scribbles(random, seed % 2 == 0);
    if (std::ranges::all_of(contours, [](const Contour& c) { return cross(c[1] - c[0], c[2] - c[0]) == 0; })) continue;
    const TopologyPtr topology = shape(contours, std::array{8.0, 16.0, 300.0}[seed % 3]);
    expect_sound_sheet(*topology);
    int wrong = 0;
    for (int i = 0; i < 60; ++i) {
      const Vec2 point{random.between(0, 128), random.between(0, 128)};
      wrong += covers(*topology, point) != (winding(contours, point) != 0) ? 1 : 0;
    }
    EXPECT_LE(wrong, 1);
  }
}

TEST(Topology, IslandsCloserThanACellShareNoPoint) {
  const TopologyPtr topology = shape({rectangle(0, 0, 20, 40), rectangle(21, 0, 23, 40), rectangle(24, 10, 60, 30)});
  expect_sound_sheet(*topology);
  EXPECT_EQ(topology->pieces, 3);
  EXPECT_NEAR(render_area(*topology), 800 + 80 + 720, 0.2);
  EXPECT_TRUE(covers(*topology, {22, 39}));
  EXPECT_FALSE(covers(*topology, {23.5, 20}));
}

TEST(Topology, ShapesThinnerThanACellAreOnePiece) {
  for (const Contour& contour : {circle_contour(0.5), Contour{{0, 0}, {200, 130}, {200, 131}, {0, 1}}}) {
    const TopologyPtr topology = shape({contour});
    expect_sound_sheet(*topology);
    EXPECT_EQ(topology->pieces, 1);
    EXPECT_EQ(hinges(*topology), 0);
    EXPECT_GE(topology->collision_mesh.edges.size(), 4);
  }
}

TEST(Topology, RefusesShapesThatAreEmptyHugeOrTooIntricate) {
  EXPECT_THAT([] { shape({}); }, ThrowsMessage<InputError>(HasSubstr("encloses nothing")));
  EXPECT_THAT([] { shape({{{0, 0}, {40, 0}, {20, 0}}}); }, ThrowsMessage<InputError>(HasSubstr("encloses nothing")));
  EXPECT_THAT([] { shape({circle_contour(1e12)}, 1e-3); }, ThrowsMessage<InputError>(HasSubstr("4 million")));
  Contour star(1001);
  for (int i = 0; i < 1001; ++i) star[i] = direction(Angle::from_turns(i * 400.0 / 1001)) * 7;
  EXPECT_THAT([&] { shape({star}); }, ThrowsMessage<InputError>(HasSubstr("too many corners")));
}

TEST(Topology, CraterIsRoundWhateverItsSize) {
  const TopologyPtr land = lattice_topology({21, 21, 1}, 16, 2, 0);
  for (const double radius : {1.0, 5.0, 12.0, 16.0, 23.0, 60.0, 128.0}) {
    for (const Vec2 centre : {Vec2{}, Vec2{8, 8}, Vec2{3.3, -6.1}}) {
      SCOPED_TRACE(::testing::Message() << radius << " at " << centre.x);
      const TopologyPtr topology = carved_at_rest(land, centre, radius);
      expect_sound_sheet(*topology);
      ASSERT_EQ(topology->render_mesh().loops.size(), 2);
      EXPECT_NEAR(320 * 320 - render_area(*topology), pi * radius * radius, 2 * pi * radius * 0.1);
      for (const auto& [vertices, edges] : topology->render_mesh().loops) {
        const bool crater = edges[0] == RenderMesh::Edge::carved;
        EXPECT_THAT(edges, ::testing::Each(crater ? RenderMesh::Edge::carved : RenderMesh::Edge::original));
        for (std::size_t i = 0; crater && i < vertices.size(); ++i)
          ASSERT_NEAR(length(render_position(*topology, vertices[i]) - centre), radius, 0.11);
      }
    }
  }
}

TEST(Topology, CraterIsRoundInTheWorldAndNotInTheMaterial) {
  const TopologyPtr land = lattice_topology({21, 21, 1}, 16, 2, 0);
  const auto place_of = [&](PointIndex point) {
    const Vec3 at = land->grid.rest_position(point);
    return Vec3{1.3 * at.y + 10 * sin(Angle{at.x}), -0.8 * at.x + 0.2 * at.y};
  };
  const TopologyPtr topology = carved(*land, place_of, {10, 20}, 50, land->grid.all());
  int on_rim = 0;
  for (const Anchor& anchor : topology->collision_mesh.vertices) {
    const double distance = length(blended(topology->grid.blend(anchor), place_of).xy() - Vec2{10, 20});
    on_rim += distance < 70 ? 1 : 0;
    EXPECT_TRUE(distance > 70 || std::abs(distance - 50) < 0.5) << distance;
  }
  EXPECT_GT(on_rim, 20);
}

TEST(Topology, CraterMayMissSplitOrRemoveAll) {
  const TopologyPtr bridge = lattice_topology({21, 2, 1}, 16, 2, 0);
  EXPECT_EQ(carved_at_rest(bridge, {0, 40}, 31), nullptr);
  // The gap is narrower than a cell.
  for (const double x : {0.0, 3.0, 8.0}) EXPECT_EQ(carved_at_rest(bridge, {x, 0}, 8.5)->pieces, 2);
  const TopologyPtr nothing = carved_at_rest(bridge, {}, 1e9);
  EXPECT_EQ(nothing->pieces, 0);
  EXPECT_EQ(crumbled(*nothing), 20);
  EXPECT_TRUE(nothing->render_mesh().vertices.empty() && nothing->collision_mesh.vertices.empty());
  EXPECT_EQ(carved_at_rest(nothing, {}, 10), nullptr);
  EXPECT_EQ(torn(*nothing, column(*nothing, 3))->pieces, 0);
}

TEST(Topology, CraterLeavesTheRestOfAFineCombAlone) {
  std::vector<Contour> comb(41, rectangle(0, 60, 400, 80));
  for (int i = 0; i < 40; ++i) comb[i] = rectangle(10 * i, 0, 10 * i + 7, 70);
  const TopologyPtr topology = carved_at_rest(shape(comb), {10, 10}, 20);
  for (int i = 8; i < 40; ++i) EXPECT_TRUE(covers(*topology, {10.0 * i + 3, 5})) << i;
}

TEST(Topology, CrackKeepsTheMaterialAndHasTwoFaces) {
  const TopologyPtr beam = lattice_topology({11, 5, 1}, 16, 2, 0);
  const TopologyPtr started = torn(*beam, std::array{beam->grid.index(4, 0), beam->grid.index(4, 1)});
  expect_sound_sheet(*started);
  EXPECT_EQ(started->pieces, 1);
  EXPECT_THAT(started->render_mesh().loops.at(0).edges, ::testing::Contains(RenderMesh::Edge::torn));

  const TopologyPtr broken = torn(*started, column(*beam, 4));
  expect_sound_sheet(*broken);
  EXPECT_EQ(broken->pieces, 2);
  EXPECT_EQ(broken->render_mesh().loops.size(), 2);
  EXPECT_EQ(render_area(*broken), render_area(*beam));
  EXPECT_EQ(sum_of(broken->filling.fill), 36);
  EXPECT_EQ(sum_of(broken->filling.matter), 40);
  const auto is_left = [&](std::uint32_t vertex) {
    return broken->grid.coordinates(broken->render_mesh().vertices[vertex].cell)[0] < 4;
  };
  for (const auto& [a, b, c] : broken->render_mesh().triangles)
    EXPECT_TRUE(is_left(a) == is_left(b) && is_left(b) == is_left(c));
}

TEST(Topology, DiagonalCrackLeavesNoHinges) {
  const TopologyPtr block = lattice_topology({9, 9, 1}, 16, 2, 0);
  std::vector<CellIndex> diagonal(8);
  for (int i = 0; i < 8; ++i) diagonal[i] = block->grid.index(i, i);
  const TopologyPtr topology = torn(*block, diagonal);
  EXPECT_EQ(topology->pieces, 2);
  EXPECT_EQ(hinges(*topology), 0);
}

/// A crater in the bent gel, or a crack that wanders.
TopologyPtr damaged(const TopologyPtr& topology, Random& random) {
  const Grid& grid = topology->grid;
  if (random.below(3) > 0) {
    const auto place_of = [&](PointIndex point) {
      const Vec3 at = grid.rest_position(point);
      return at + Vec3{sin(Angle{3 * at.y}), sin(Angle{5 * at.x})} * 4;
    };
    const Vec2 centre{random.between(0, 128), random.between(0, 128)};
    return carved(*topology, place_of, centre, square(random.between(1, 5)), topology->grid.all());
  }
  std::vector<CellIndex> cells{static_cast<CellIndex>(random.below(static_cast<int>(grid.size())))};
  for (int i = random.below(6); i > 0; --i)
    cells.push_back((cells.back() + grid.counts[0] + random.below(3) - 1) % grid.size());
  return torn(*topology, cells);
}

TEST(Topology, StaysSoundThroughAnyCratersAndCracks) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const bool plain = seed % 2 == 0;
    TopologyPtr topology = shape(plain ? std::vector<Contour>{rectangle(0, 0, 128, 128)} : scribbles(random, false),
                                 seed % 3 == 0 ? 8 : 16);
    for (int step = 0; step < 20 && !HasFailure(); ++step) {
      SCOPED_TRACE(::testing::Message() << "seed " << seed << ", step " << step);
      const TopologyPtr next = damaged(topology, random);
      if (!next) continue;
      expect_sound_sheet(*next);
      EXPECT_NEAR(render_area(*next) + crumbled(*next) * square(topology->grid.spacing), render_area(*topology), 0.1);
      for (std::size_t i = 0; i < topology->grid.size(); ++i)
        ASSERT_LE(next->filling.fill[i], topology->filling.fill[i] + 1e-4);
      for (const Crumb& crumb : next->crumbs) ASSERT_GT(topology->filling.fill[crumb.place.cell], 0);
      EXPECT_LE(hinges(*next), hinges(*topology));
      EXPECT_LE(next->pieces, next->render_mesh().loops.size());
      topology = next;
    }
  }
}

TEST(Topology, StringIsCutAtTheCircleAndBreaksWithoutAGap) {
  const TopologyPtr rope = lattice_topology({11, 1, 1}, 10, 2, 5);
  EXPECT_EQ(rope->collision_mesh.edges.size(), 10);
  EXPECT_EQ(rope->collision_mesh.radius, 5);
  EXPECT_EQ(carved_at_rest(rope, {0, 30}, 29), nullptr);
  const auto gap = [](const Topology& topology) {
    expect_anchored(topology);
    EXPECT_EQ(topology.pieces, 2);
    return Vec2{render_position(topology, topology.render_mesh().runs.at(0).back()).x,
                render_position(topology, topology.render_mesh().runs.at(1).front()).x};
  };
  EXPECT_LT(length(gap(*carved_at_rest(rope, {1, 5}, 13)) - Vec2{-11, 13}), 1e-4);
  EXPECT_LT(length(gap(*carved_at_rest(rope, {5, 0}, 1)) - Vec2{4, 6}), 1e-4);
  const Vec2 crack = gap(*torn(*rope, std::array{5U}));
  EXPECT_EQ(crack.x, crack.y);
  EXPECT_NEAR(crack.x, 5, 2.1);
  EXPECT_NEAR(crumbled(*carved_at_rest(rope, {}, 45)), 10, 1e-5);
}

}  // namespace
}  // namespace wobble
