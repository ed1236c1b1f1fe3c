// The flesh of strings and sheets: its outline, craters and cracks.
#include "sim/gel/flesh.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/random.hpp"
#include "flesh_checks.hpp"

namespace wobble {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

FleshPtr shape(const std::vector<Contour>& contours, double spacing = 16) {
  return contour_flesh(contours, spacing, 2, 0);
}

Contour rectangle(double left, double top, double right, double bottom) {
  return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

FleshPtr carved_at_rest(const FleshPtr& flesh, Vec2 centre, double radius) {
  return carved(*flesh, [&](PointIndex point) { return flesh->grid.written(point); }, centre, radius);
}

Vec2 skin_place(const Flesh& flesh, std::uint32_t vertex) {
  return flesh.grid.written(flesh.skin.vertices[vertex]).xy();
}

double skin_area(const Flesh& flesh) {
  double sum = 0;
  for (const auto& [a, b, c] : flesh.skin.triangles)
    sum += cross(skin_place(flesh, b) - skin_place(flesh, a), skin_place(flesh, c) - skin_place(flesh, a)) / 2;
  return sum;
}

double crumbled(const Flesh& flesh) {
  double sum = 0;
  for (const Crumb& crumb : flesh.crumbs) sum += crumb.amount;
  return sum;
}

double distance_to_hull(const Flesh& flesh, Vec2 point, const std::vector<Vec2>& places) {
  double least = 1e9;
  for (const auto& [from, to] : flesh.hull.edges) {
    const Vec2 along = places[to] - places[from];
    const Vec2 off = point - places[from];
    least = std::min(least, length(off - along * saturate(dot(off, along) / dot(along, along))));
  }
  return least;
}

void expect_sound_sheet(const Flesh& flesh) {
  expect_anchored(flesh);
  for (const auto& [a, b, c] : flesh.skin.triangles)
    ASSERT_GT(cross(skin_place(flesh, b) - skin_place(flesh, a), skin_place(flesh, c) - skin_place(flesh, a)), 0);
  // The loops are the triangles' whole boundary, so there is no seam or T-junction elsewhere.
  Edges open = boundary_of(flesh.skin.triangles);
  for (const auto& [vertices, edges] : flesh.skin.loops)
    for (std::size_t i = 0; i < edges.size(); ++i) count(open, vertices[i], vertices[(i + 1) % vertices.size()], -1);
  EXPECT_THAT(open, ::testing::IsEmpty());

  std::vector<Vec2> places;
  for (const Anchor& anchor : flesh.hull.vertices) places.emplace_back() = flesh.grid.written(anchor).xy();
  std::vector<int> degrees(places.size());
  for (const auto& [from, to] : flesh.hull.edges) {
    ++degrees[from];
    --degrees[to];
    ASSERT_LE(length(places[to] - places[from]), 1.51 * flesh.grid.spacing);
  }
  EXPECT_THAT(degrees, ::testing::Each(0));
  for (const Skin::Loop& loop : flesh.skin.loops)
    for (std::size_t i = 0; i < loop.vertices.size(); i += 7)
      ASSERT_LT(distance_to_hull(flesh, skin_place(flesh, loop.vertices[i]), places), 0.201);
}

/// Two bearing cells that share only a point.
int hinges(const Flesh& flesh) {
  const std::vector<float>& fill = flesh.filling.fill;
  const std::size_t row = flesh.grid.counts[0];
  int found = 0;
  for (std::size_t i = 0; i + row + 1 < fill.size(); ++i) {
    const bool first = fill[i] > 0;
    found += first == (fill[i + row + 1] > 0) && first != (fill[i + 1] > 0) && first != (fill[i + row] > 0) ? 1 : 0;
  }
  return found;
}

bool covers(const Flesh& flesh, Vec2 point) {
  return std::ranges::any_of(flesh.skin.triangles, [&](const auto& triangle) {
    const auto inside = [&](int i) {
      const Vec2 from = skin_place(flesh, triangle[i]);
      return cross(skin_place(flesh, triangle[(i + 1) % 3]) - from, point - from) >= 0;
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

TEST(Flesh, PlainSheetHasTwoTrianglesToACellAndItsOuterPointsAsHull) {
  const FleshPtr flesh = lattice_flesh({6, 4, 1}, 10, 2, 5);
  expect_sound_sheet(*flesh);
  EXPECT_EQ(flesh->skin.triangles.size(), 30);
  EXPECT_EQ(flesh->hull.vertices.size(), 16);
  EXPECT_EQ(flesh->hull.radius, 0);
  EXPECT_EQ(skin_area(*flesh), 1500);
  double twice_area = 0;
  for (const auto& [from, to] : flesh->hull.edges)
    twice_area +=
        cross(flesh->grid.written(flesh->hull.vertices[from]).xy(), flesh->grid.written(flesh->hull.vertices[to]).xy());
  EXPECT_EQ(twice_area, 3000);
}

TEST(Flesh, ClothHasAHullOfTriangles) {
  const FleshPtr plain = lattice_flesh({6, 4, 1}, 10, 3, 5);
  EXPECT_EQ(plain->hull.triangles.size(), 30);
  EXPECT_EQ(plain->hull.radius, 5);
  EXPECT_TRUE(plain->hull.edges.empty());
  const FleshPtr round = contour_flesh(std::array{circle_contour(50)}, 10, 3, 5);
  expect_anchored(*round);
  EXPECT_LT(round->hull.triangles.size(), round->skin.triangles.size());
}

TEST(Flesh, OutlineOnGridLinesMakesOnlyWholeCells) {
  const FleshPtr flesh = shape({{{3, 5}, {67, 5}, {67, 21}, {35, 21}, {35, 53}, {3, 53}}});
  EXPECT_THAT(flesh->filling.matter, ::testing::Each(::testing::AnyOf(0, 1)));
  EXPECT_EQ(flesh->skin.triangles.size(), 16);
}

TEST(Flesh, RingKeepsItsAreaAndItsHole) {
  Contour hole = circle_contour(30);
  std::ranges::reverse(hole);
  const FleshPtr flesh = shape({circle_contour(66), hole}, 12);
  expect_sound_sheet(*flesh);
  EXPECT_EQ(flesh->pieces, 1);
  EXPECT_EQ(flesh->skin.loops.size(), 2);
  EXPECT_NEAR(skin_area(*flesh), pi * (66 * 66 - 30 * 30), 15);
  EXPECT_NEAR(sum_of(flesh->filling.matter) * 144, skin_area(*flesh), 0.01);
  EXPECT_LT(flesh->hull.vertices.size(), 110);
  for (const float fill : flesh->filling.fill) EXPECT_TRUE(fill == 0 || fill >= 0.125) << fill;
}

TEST(Flesh, ScribblesFollowTheNonzeroRule) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<Contour> contours = scribbles(random, seed % 2 == 0);
    if (std::ranges::all_of(contours, [](const Contour& c) { return cross(c[1] - c[0], c[2] - c[0]) == 0; })) continue;
    const FleshPtr flesh = shape(contours, std::array{8.0, 16.0, 300.0}[seed % 3]);
    expect_sound_sheet(*flesh);
    int wrong = 0;
    for (int i = 0; i < 60; ++i) {
      const Vec2 point{random.between(0, 128), random.between(0, 128)};
      wrong += covers(*flesh, point) != (winding(contours, point) != 0) ? 1 : 0;
    }
    EXPECT_LE(wrong, 1);
  }
}

TEST(Flesh, IslandsCloserThanACellShareNoPoint) {
  const FleshPtr flesh = shape({rectangle(0, 0, 20, 40), rectangle(21, 0, 23, 40), rectangle(24, 10, 60, 30)});
  expect_sound_sheet(*flesh);
  EXPECT_EQ(flesh->pieces, 3);
  EXPECT_NEAR(skin_area(*flesh), 800 + 80 + 720, 0.2);
  EXPECT_TRUE(covers(*flesh, {22, 39}));
  EXPECT_FALSE(covers(*flesh, {23.5, 20}));
}

TEST(Flesh, ShapesThinnerThanACellAreOnePiece) {
  for (const Contour& contour : {circle_contour(0.5), Contour{{0, 0}, {200, 130}, {200, 131}, {0, 1}}}) {
    const FleshPtr flesh = shape({contour});
    expect_sound_sheet(*flesh);
    EXPECT_EQ(flesh->pieces, 1);
    EXPECT_EQ(hinges(*flesh), 0);
    EXPECT_GE(flesh->hull.edges.size(), 4);
  }
}

TEST(Flesh, RefusesShapesThatAreEmptyHugeOrTooIntricate) {
  EXPECT_THAT([] { shape({}); }, ThrowsMessage<InputError>(HasSubstr("encloses nothing")));
  EXPECT_THAT([] { shape({{{0, 0}, {40, 0}, {20, 0}}}); }, ThrowsMessage<InputError>(HasSubstr("encloses nothing")));
  EXPECT_THAT([] { shape({circle_contour(1e12)}, 1e-3); }, ThrowsMessage<InputError>(HasSubstr("4 million")));
  Contour star(1001);
  for (int i = 0; i < 1001; ++i) star[i] = direction(Angle::from_turns(i * 400.0 / 1001)) * 7;
  EXPECT_THAT([&] { shape({star}); }, ThrowsMessage<InputError>(HasSubstr("too many corners")));
}

TEST(Flesh, CraterIsRoundWhateverItsSize) {
  const FleshPtr land = lattice_flesh({21, 21, 1}, 16, 2, 0);
  for (const double radius : {1.0, 5.0, 12.0, 16.0, 23.0, 60.0, 128.0}) {
    for (const Vec2 centre : {Vec2{}, Vec2{8, 8}, Vec2{3.3, -6.1}}) {
      SCOPED_TRACE(::testing::Message() << radius << " at " << centre.x);
      const FleshPtr flesh = carved_at_rest(land, centre, radius);
      expect_sound_sheet(*flesh);
      ASSERT_EQ(flesh->skin.loops.size(), 2);
      EXPECT_NEAR(320 * 320 - skin_area(*flesh), pi * radius * radius, 2 * pi * radius * 0.1);
      for (const auto& [vertices, edges] : flesh->skin.loops) {
        const bool crater = edges[0] == Skin::Edge::carved;
        EXPECT_THAT(edges, ::testing::Each(crater ? Skin::Edge::carved : Skin::Edge::original));
        for (std::size_t i = 0; crater && i < vertices.size(); ++i)
          ASSERT_NEAR(length(skin_place(*flesh, vertices[i]) - centre), radius, 0.11);
      }
    }
  }
}

TEST(Flesh, CraterIsRoundInTheWorldAndNotInTheMaterial) {
  const FleshPtr land = lattice_flesh({21, 21, 1}, 16, 2, 0);
  const auto place_of = [&](PointIndex point) {
    const Vec3 at = land->grid.written(point);
    return Vec3{1.3 * at.y + 10 * sin(Angle{at.x}), -0.8 * at.x + 0.2 * at.y};
  };
  const FleshPtr flesh = carved(*land, place_of, {10, 20}, 50);
  int on_rim = 0;
  for (const Anchor& anchor : flesh->hull.vertices) {
    const double distance = length(blended(flesh->grid.blend(anchor), place_of).xy() - Vec2{10, 20});
    on_rim += distance < 70 ? 1 : 0;
    EXPECT_TRUE(distance > 70 || std::abs(distance - 50) < 0.5) << distance;
  }
  EXPECT_GT(on_rim, 20);
}

TEST(Flesh, CraterMayMissSplitOrRemoveAll) {
  const FleshPtr bridge = lattice_flesh({21, 2, 1}, 16, 2, 0);
  EXPECT_EQ(carved_at_rest(bridge, {0, 40}, 31), nullptr);
  // The gap is narrower than a cell.
  for (const double x : {0.0, 3.0, 8.0}) EXPECT_EQ(carved_at_rest(bridge, {x, 0}, 8.5)->pieces, 2);
  const FleshPtr nothing = carved_at_rest(bridge, {}, 1e9);
  EXPECT_EQ(nothing->pieces, 0);
  EXPECT_EQ(crumbled(*nothing), 20);
  EXPECT_TRUE(nothing->skin.vertices.empty() && nothing->hull.vertices.empty());
  EXPECT_EQ(carved_at_rest(nothing, {}, 10), nullptr);
  EXPECT_EQ(torn(*nothing, column(*nothing, 3))->pieces, 0);
}

TEST(Flesh, CraterLeavesTheRestOfAFineCombAlone) {
  std::vector<Contour> comb(41, rectangle(0, 60, 400, 80));
  for (int i = 0; i < 40; ++i) comb[i] = rectangle(10 * i, 0, 10 * i + 7, 70);
  const FleshPtr flesh = carved_at_rest(shape(comb), {10, 10}, 20);
  for (int i = 8; i < 40; ++i) EXPECT_TRUE(covers(*flesh, {10.0 * i + 3, 5})) << i;
}

TEST(Flesh, CrackKeepsTheMaterialAndHasTwoFaces) {
  const FleshPtr beam = lattice_flesh({11, 5, 1}, 16, 2, 0);
  const FleshPtr started = torn(*beam, std::array{beam->grid.index(4, 0), beam->grid.index(4, 1)});
  expect_sound_sheet(*started);
  EXPECT_EQ(started->pieces, 1);
  EXPECT_THAT(started->skin.loops.at(0).edges, ::testing::Contains(Skin::Edge::torn));

  const FleshPtr broken = torn(*started, column(*beam, 4));
  expect_sound_sheet(*broken);
  EXPECT_EQ(broken->pieces, 2);
  EXPECT_EQ(broken->skin.loops.size(), 2);
  EXPECT_EQ(skin_area(*broken), skin_area(*beam));
  EXPECT_EQ(sum_of(broken->filling.fill), 36);
  EXPECT_EQ(sum_of(broken->filling.matter), 40);
  const auto is_left = [&](std::uint32_t vertex) {
    return broken->grid.coordinates(broken->skin.vertices[vertex].cell)[0] < 4;
  };
  for (const auto& [a, b, c] : broken->skin.triangles)
    EXPECT_TRUE(is_left(a) == is_left(b) && is_left(b) == is_left(c));
}

TEST(Flesh, DiagonalCrackLeavesNoHinges) {
  const FleshPtr block = lattice_flesh({9, 9, 1}, 16, 2, 0);
  std::vector<CellIndex> diagonal(8);
  for (int i = 0; i < 8; ++i) diagonal[i] = block->grid.index(i, i);
  const FleshPtr flesh = torn(*block, diagonal);
  EXPECT_EQ(flesh->pieces, 2);
  EXPECT_EQ(hinges(*flesh), 0);
}

/// A crater in the bent gel, or a crack that wanders.
FleshPtr damaged(const FleshPtr& flesh, Random& random) {
  const Grid& grid = flesh->grid;
  if (random.below(3) > 0) {
    const auto place_of = [&](PointIndex point) {
      const Vec3 at = grid.written(point);
      return at + Vec3{sin(Angle{3 * at.y}), sin(Angle{5 * at.x})} * 4;
    };
    const Vec2 centre{random.between(0, 128), random.between(0, 128)};
    return carved(*flesh, place_of, centre, square(random.between(1, 5)));
  }
  std::vector<CellIndex> cells{static_cast<CellIndex>(random.below(static_cast<int>(grid.size())))};
  for (int i = random.below(6); i > 0; --i)
    cells.push_back((cells.back() + grid.counts[0] + random.below(3) - 1) % grid.size());
  return torn(*flesh, cells);
}

TEST(Flesh, StaysSoundThroughAnyCratersAndCracks) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const bool plain = seed % 2 == 0;
    FleshPtr flesh = shape(plain ? std::vector<Contour>{rectangle(0, 0, 128, 128)} : scribbles(random, false),
                           seed % 3 == 0 ? 8 : 16);
    for (int step = 0; step < 20 && !HasFailure(); ++step) {
      SCOPED_TRACE(::testing::Message() << "seed " << seed << ", step " << step);
      const FleshPtr next = damaged(flesh, random);
      if (!next) continue;
      expect_sound_sheet(*next);
      EXPECT_NEAR(skin_area(*next) + crumbled(*next) * square(flesh->grid.spacing), skin_area(*flesh), 0.1);
      for (std::size_t i = 0; i < flesh->grid.size(); ++i)
        ASSERT_LE(next->filling.fill[i], flesh->filling.fill[i] + 1e-4);
      for (const Crumb& crumb : next->crumbs) ASSERT_GT(flesh->filling.fill[crumb.place.cell], 0);
      EXPECT_LE(hinges(*next), hinges(*flesh));
      EXPECT_LE(next->pieces, next->skin.loops.size());
      flesh = next;
    }
  }
}

TEST(Flesh, StringIsCutAtTheCircleAndBreaksWithoutAGap) {
  const FleshPtr rope = lattice_flesh({11, 1, 1}, 10, 2, 5);
  EXPECT_EQ(rope->hull.edges.size(), 10);
  EXPECT_EQ(rope->hull.radius, 5);
  EXPECT_EQ(carved_at_rest(rope, {0, 30}, 29), nullptr);
  const auto gap = [](const Flesh& flesh) {
    expect_anchored(flesh);
    EXPECT_EQ(flesh.pieces, 2);
    return Vec2{skin_place(flesh, flesh.skin.runs.at(0).back()).x, skin_place(flesh, flesh.skin.runs.at(1).front()).x};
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
