// What a canvas records. The pixels that come of it are tested with the rasterizer.
#include <gtest/gtest.h>

#include "draw/canvas.hpp"
#include "draw/mesh/mesh.hpp"

namespace wobble {
namespace {

class Recording : public ::testing::Test {
 protected:
  static void draw_ball(Canvas on) { on.fill(Ellipse::circle({50, 40}, 10.5), colours::white); }

  std::size_t count() const { return list.commands().size(); }

  DisplayList list{{100, 80}};
  Canvas canvas{list};
};

TEST_F(Recording, ACommandsBoxHoldsThePixelsThatItTouches) {
  draw_ball(canvas);
  canvas.transformed(Affine::translation({95, 0})).fill(Path::rectangle({0, 3.5}, {20, 4}), colours::white);
  ASSERT_EQ(count(), 2);
  EXPECT_EQ(list.commands()[0].box, (PixelBox{39, 29, 61, 51}));
  EXPECT_EQ(list.commands()[1].box, (PixelBox{85, 1, 100, 6}));
}

TEST_F(Recording, WhatCannotBeSeenIsNotRecorded) {
  const auto ball = [](Canvas on) { draw_ball(on); };
  draw_ball(canvas.transformed(Affine::translation({100, 0})));
  canvas.fill(Path::circle({-20, 40}, 10), colours::white);
  canvas.fill_all(colours::transparent);
  canvas.fill_all(Gradient{});
  canvas.fill_all(Picture{});
  canvas.group(0, ball);
  canvas.group(0.5, [](Canvas) {});
  canvas.clip(Ellipse::circle({10, 10}, 5), ball);
  EXPECT_EQ(count(), 0);
}

TEST_F(Recording, OpaquePaintOverEverythingDropsWhatCameBefore) {
  draw_ball(canvas);
  canvas.fill_all(colours::black.faded(0.99));
  canvas.group(0.5, [](Canvas faded) { faded.fill_all(colours::black); });
  EXPECT_EQ(count(), 3);
  EXPECT_FALSE(list.opaque());
  canvas.fill_all(colours::black);
  EXPECT_EQ(count(), 1);
  EXPECT_TRUE(list.opaque());
  list.reset({10, 10});
  EXPECT_EQ(count(), 0);
  EXPECT_FALSE(list.opaque());
}

TEST_F(Recording, AMeshThatIsClippedAwayOrPaintedOverIsNotKept) {
  const FlatMesh corner{.points = {{0, 0}, {20, 0}, {0, 20}}, .triangles = {{0, 1, 2}}};
  canvas.clip(Ellipse::circle({80, 60}, 5), [&](Canvas inside) { inside.draw(corner); });
  EXPECT_EQ(list.meshes().size(), 0);
  canvas.draw(corner);
  canvas.fill_all(colours::black);
  canvas.draw(corner);
  ASSERT_EQ(list.meshes().size(), 1);
  EXPECT_EQ(std::get<DrawMesh>(list.commands().back().action).index, 0);
}

TEST_F(Recording, OnlyAFadedGroupOfSeveralShapesNeedsALayer) {
  const auto two_balls = [](Canvas on) {
    draw_ball(on);
    draw_ball(on);
  };
  canvas.group(0.5, [](Canvas outer) { outer.group(0.5, [](Canvas inner) { draw_ball(inner); }); });
  ASSERT_EQ(count(), 1);
  EXPECT_EQ(std::get<FillShape>(list.commands()[0].action).opacity, 0.25F);
  canvas.group(1, two_balls);
  EXPECT_EQ(count(), 3);
  canvas.group(0.5, two_balls);
  EXPECT_EQ(count(), 7);
}

TEST_F(Recording, AHugeCurveIsFlattenedFinelyOnlyWhereItIsSeen) {
  canvas.fill(Ellipse::circle({50, 40 + 1e9}, 1e9), colours::white);
  canvas.stroke(Path::circle({50, 40 + 1e9}, 1e9), {2}, colours::white);
  EXPECT_EQ(count(), 2);
  // Each curve keeps a few points for each of the 30 halvings on the way to the picture. Evenly, it would need 10^5.
  EXPECT_LT(list.outlines().lines().points().size(), 2 * 3 * 30);
}

TEST(Stroking, TheThinnestLineThatDoublesBackHasAFiniteOutline) {
  Polylines line;
  for (const Vec2 point : {Vec2{0, 0}, Vec2{9, 0}, Vec2{0, 0}}) line.add(point);
  line.finish(false);
  Polylines outline;
  outline_stroke(line, line.whole(), {1e-12}, 0.01, outline);
  ASSERT_EQ(outline.count(), 1);
  for (const Vec2 point : outline[0]) EXPECT_TRUE(is_finite(point));
}

TEST(Path, DrawingOnAfterCloseStartsWhereTheOutlineDid) {
  using enum Path::Verb;
  Path path = Path::circle({}, 1);
  const std::size_t before = path.verbs().size();
  path.append(Path().line_to({1, 2}).line_to({3, 4}).close()).line_to({5, 6});
  EXPECT_TRUE(std::ranges::equal(path.verbs().subspan(before), std::array{move, line, close, move, line}));
  EXPECT_TRUE(std::ranges::equal(path.points().last(2), std::array{Vec2{1, 2}, Vec2{5, 6}}));
}

}  // namespace
}  // namespace wobble
