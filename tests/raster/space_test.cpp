#include "draw/space/space.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <memory>

#include "pictures.hpp"
#include "support/checks.hpp"

namespace wobble::testing {
namespace {

constexpr Size size{160, 120};
constexpr Colour grey = Colour::hex(0x969696);

/// With a right angle of view, what is 60 ahead is drawn at its own size.
Scenery scenery_from(Vec3 position, Vec3 target = {}) {
  return {.viewpoint = {position, target, Angle{90}}, .size = {size.width, size.height}};
}

Scenery facing() { return scenery_from({0, 0, 60}); }

/// Looking down on the floor, with x to the right and z down the picture, under a sun at 45 degrees on the left.
Scenery overhead() {
  Scenery scenery = scenery_from({0, 60, 0});
  scenery.light = {.sun_direction = {-1, 1, 0}, .softness = 4};
  scenery.floor = FloorLook{grey, 0};
  return scenery;
}

Image drawn(const Scenery& scenery, FunctionRef<void(Space&)> fill) {
  Space space(scenery);
  fill(space);
  return picture(size, [&](Canvas canvas) { canvas.draw(space); });
}

template <class Shape>
Image drawn(const Scenery& scenery, const Shape& shape, const Material& material) {
  return drawn(scenery, [&](Space& space) { space.add(shape, material); });
}

/// Its front faces +z when the corners go anticlockwise.
SolidMesh sheet(std::vector<Vec3> corners) {
  SolidMesh mesh;
  mesh.points = std::move(corners);
  mesh.texture_points = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  mesh.add_quad(0, 1, 2, 3);
  return mesh;
}

Image drawn(const Scenery& scenery, const SolidMesh& mesh) {
  return drawn(scenery, [&](Space& space) { space.add(mesh, 0); });
}

TEST(Space, ThingsShrinkWithDistanceWithYUp) {
  const Image image = drawn(facing(), Prism::box({40, 20, -61}, {40, 20, 2}), {red});
  EXPECT_NEAR(painted_area(image), 20 * 10, 4);
  EXPECT_EQ(image.at(91, 46).a, 255);
  EXPECT_EQ(image.at(109, 53).a, 255);
}

TEST(Space, ASphereFillsTheConeThatTouchesIt) {
  const double radius = 60 * 30 / std::sqrt(square(60) - square(30));
  const Image image = drawn(facing(), Ellipsoid::sphere({}, 30), {red});
  EXPECT_NEAR(painted_area(image), pi * square(radius), 3);
  EXPECT_LT(coverage_error(image, sliced_ellipse(Ellipse::circle({80, 60}, radius))), 56);
}

TEST(Space, ShapesHaveTheirOutlinesFromAfar) {
  Scenery far = scenery_from({0, 0, 1e5});
  far.viewpoint.field_of_view = angle_of({1e5, 60}) * 2;
  const Ellipsoid stretched{Affine3::rotation(Rotation::about({0, 0, 1}, Angle{45})) * Affine3::scaling({50, 20, 20})};
  EXPECT_NEAR(painted_area(drawn(far, stretched, {red})), pi * 50 * 20, 4);
  EXPECT_NEAR(painted_area(drawn(far, Capsule{{-30, -20, 0}, {30, 25, 0}, 20}, {red})), pi * 400 + 75 * 40, 12);
  const Prism end_on = Prism::hexagonal({}, 40, 10, Rotation::about({1, 0, 0}, Angle{90}));
  EXPECT_NEAR(painted_area(drawn(far, end_on, {red})), 1.5 * std::sqrt(3) * 1600, 8);
}

TEST(Space, ABevelCutsThePrismsTopEdgesAndLeavesNoGap) {
  Scenery far = scenery_from({0, 0, 1e5});
  far.viewpoint.field_of_view = angle_of({1e5, 60}) * 2;
  Prism block = Prism::box({}, {100, 80, 50});
  block.bevel_width = 0.4;
  block.bevel_height = 0.25;
  EXPECT_NEAR(painted_area(drawn(far, block, {red})), 100 * 80 - 20 * 20, 8);
}

TEST(Space, SolidsCutThroughEachOtherInAnyOrder) {
  const Ellipsoid ball = Ellipsoid::sphere({}, 25);
  const Prism wall = Prism::box({0, 0, 14}, {400, 400, 2});
  const auto both = [&](bool ball_first) {
    return drawn(facing(), [&](Space& space) {
      if (ball_first) space.add(ball, {red, 0});
      space.add(wall, {blue, 0});
      if (!ball_first) space.add(ball, {red, 0});
    });
  };
  const Image image = both(true);
  EXPECT_EQ(image, both(false));
  // They meet in a circle of radius 20, 45 ahead.
  const auto reddish = std::ranges::count_if(image.pixels(), [](Pixel pixel) { return pixel.r > pixel.b; });
  EXPECT_NEAR(reddish, pi * square(20 * 60.0 / 45), 40);
}

TEST(Space, ARoomRoundTheCameraHasNoCracks) {
  Random random(3);
  SolidMesh room;
  room.two_sided = true;
  room.points = {{90, 0, 0}, {0, 70, 0}, {-50, 0, 0}, {0, -80, 0}, {0, 0, 60}, {0, 0, -1e6}};
  for (std::uint32_t i = 0; i < 4; ++i)
    room.triangles.insert(room.triangles.end(), {{i, (i + 1) % 4, 4}, {(i + 1) % 4, i, 5}});
  for (int i = 0; i < 20; ++i) {
    const auto point = [&] { return Vec3{random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)}; };
    Scenery scenery = scenery_from(point());
    scenery.viewpoint.target = point();
    EXPECT_TRUE(drawn(scenery, room).opaque()) << i;
  }
}

TEST(Space, WhatReachesBehindTheCameraIsCutAndWhatIsBehindItIsUnseen) {
  const Image road = drawn(facing(), Prism::box({0, -11, 0}, {1e9, 2, 1e9}), {red});
  EXPECT_NEAR(painted_area(road), 160 * 60, 1);
  EXPECT_EQ(road.at(0, 119).a, 255);
  EXPECT_EQ(painted_area(drawn(facing(), Prism::box({0, 0, 100}, {50, 50, 50}), {red})), 0);
  EXPECT_EQ(painted_area(drawn(facing(), Ellipsoid::sphere({0, 0, 100}, 30), {red})), 0);
  // A globe under the camera: its horizon is 10 below the level in the middle of the picture.
  const Image globe = drawn(facing(), Ellipsoid::sphere({0, -100 * std::sqrt(37) / 6, 60}, 100), {red});
  EXPECT_EQ(globe.at(80, 69).a, 0);
  EXPECT_EQ(globe.at(80, 71).a, 255);
}

TEST(Space, OnlyATwoSidedMeshShowsItsBackAndItIsLitLikeTheFront) {
  const SolidMesh front = sheet({{-20, -20, 0}, {20, -20, 0}, {20, 20, 0}, {-20, 20, 0}});
  SolidMesh back = sheet({front.points.rbegin(), front.points.rend()});
  EXPECT_EQ(painted_area(drawn(facing(), back)), 0);
  back.two_sided = true;
  back.smooth();
  EXPECT_LE(difference(drawn(facing(), back), drawn(facing(), front)), 1);
}

TEST(Space, TexturesKeepTheirPerspective) {
  Image halves({64, 1}, {255, 0, 0, 255});
  std::ranges::fill(halves.row(0).subspan(32), Pixel{0, 0, 255, 255});
  SolidMesh wall = sheet({{-30, -20, 30}, {60, -20, -120}, {60, 20, -120}, {-30, 20, 30}});
  wall.texture = std::make_shared<const Texture>(halves);
  // The wall's middle is 15 across and 105 ahead, at x = 88.6; the middle of its picture is at x = 60.
  const Image image = drawn(facing(), wall);
  EXPECT_GT(image.at(87, 60).r, image.at(87, 60).b);
  EXPECT_LT(image.at(89, 60).r, image.at(89, 60).b);
}

TEST(Space, ASmoothMeshIsShadedLikeTheSurfaceItStandsFor) {
  const Image exact = drawn(facing(), Ellipsoid::sphere({}, 30), {grey, 0.5});
  const Image meshed = drawn(facing(), Capsule{{}, {}, 30}, {grey, 0.5});
  for (int y = 38; y < 82; ++y) {
    for (int x = 58; x < 102; ++x) ASSERT_NEAR(meshed.at(x, y).r, exact.at(x, y).r, 5) << x << ", " << y;
  }
}

TEST(Space, TheSunBrightensWhatFacesItAndGlossReflectsIt) {
  Scenery scenery = facing();
  scenery.light.sun_direction = {0, 0, 1};
  const Image matte = drawn(scenery, Ellipsoid::sphere({}, 30), {red, 0});
  EXPECT_GT(matte.at(80, 60).r, matte.at(112, 60).r + 20);
  EXPECT_EQ(matte.at(80, 60).g, 0);
  const Image glossy = drawn(scenery, Ellipsoid::sphere({}, 30), {red, 1});
  EXPECT_GT(glossy.at(80, 60).g, 200);
  EXPECT_LT(glossy.at(100, 60).g, 20);
}

TEST(Space, MarkingsTurnWithTheBall) {
  const auto ball = [](const Markings& markings, double degrees) {
    const Affine3 placement = Affine3::rotation(Rotation::about({0, 0, 1}, Angle{degrees})) * Affine3::scaling(30);
    return drawn(facing(), Ellipsoid{placement, markings}, {red, 0});
  };
  const auto marked = [](const Image& image, int x, int y) { return image.at(x, y).b > image.at(x, y).r; };
  const Markings stripe{Markings::Pattern::stripe, {blue}};
  EXPECT_TRUE(marked(ball(stripe, 0), 105, 60));
  EXPECT_FALSE(marked(ball(stripe, 90), 105, 60));

  Image top_half({8, 8});
  std::ranges::fill(top_half.pixels().first(32), Pixel{0, 0, 255, 255});
  const Markings cap{.picture = std::make_shared<const Texture>(top_half)};
  EXPECT_TRUE(marked(ball(cap, 0), 80, 40));
  EXPECT_FALSE(marked(ball(cap, 0), 80, 80));
  EXPECT_TRUE(marked(ball(cap, 90), 60, 60));
}

TEST(Space, AFarSheetShowsJustWhereItReachesThroughANearWall) {
  // It meets the wall 50 ahead and 15.83 from the axis, which is 19 px, and ends 30 px from the axis.
  for (const double way : {1, -1}) {
    const Image image = drawn(facing(), [&](Space& space) {
      space.add(Prism::box({0, 0, 10}, {200, 200, 0.001}), {red, 0});
      SolidMesh mesh = sheet({{-9, -20 * way, 20}, {9, -20 * way, 20}, {9, 30 * way, -100}, {-9, 30 * way, -100}});
      mesh.colour = blue;
      mesh.two_sided = true;
      space.add(std::move(mesh), 0);
    });
    for (int y = 0; y < size.height; ++y) {
      const double from_axis = (y + 0.5 - 60) * way;
      EXPECT_EQ(image.at(80, y).b > image.at(80, y).r, from_axis > 19 && from_axis < 30) << y;
    }
  }
}

TEST(Space, ShadowsFallAwayFromTheSunWithSoftEdges) {
  // A thin roof 20 up, from x = -20 to 0, shades the floor from x = 0 to 20.
  const Image image = drawn(overhead(), Prism::box({-10, 20, 0}, {20, 0.01, 60}), {red});
  const int lit = image.at(80 + 26, 60).r;
  const int shaded = image.at(80 + 12, 60).r;
  EXPECT_LT(shaded, lit - 35);
  EXPECT_NEAR(image.at(80 + 19, 60).r + image.at(80 + 20, 60).r, lit + shaded, 30);
  int in_between = 0;
  for (int x = 80 + 12; x < 80 + 26; ++x) in_between += image.at(x, 60).r > shaded + 3 && image.at(x, 60).r < lit - 8;
  EXPECT_GE(in_between, 3);
}

TEST(Space, ATranslucentSolidCastsAnEvenPalerShadow) {
  const auto under = [](double opacity) {
    return drawn(overhead(), Prism::box({-10, 20, 0}, {20, 0.01, 60}), {red.faded(opacity)});
  };
  const Image clear = under(0);
  const Image half = under(0.5);
  const Image solid = under(1);
  for (int y = 50; y < 70; ++y) EXPECT_NEAR(half.at(90, y).r, (clear.at(90, y).r + solid.at(90, y).r) / 2.0, 2.5);
}

TEST(Space, ALoneConvexSolidDoesNotShadeItself) {
  Scenery unshadowed = facing();
  unshadowed.light.shadows = 0;
  for (const double degrees : {0, 25, 40, 70}) {
    const Prism box = Prism::box({}, {30, 40, 30}, Rotation::about(normalized(Vec3{1, 2, 0}), Angle{degrees}));
    EXPECT_LE(difference(drawn(facing(), box, {grey}), drawn(unshadowed, box, {grey})), 4) << degrees;
  }
  const Ellipsoid ball = Ellipsoid::sphere({}, 30);
  EXPECT_LE(difference(drawn(facing(), ball, {grey}), drawn(unshadowed, ball, {grey})), 4);
}

TEST(Space, TheFloorHidesWhatIsUnderItAndFadesBeforeTheHorizon) {
  EXPECT_EQ(drawn(overhead(), Ellipsoid::sphere({0, -30, 0}, 20), {red}), drawn(overhead(), [](Space&) {}));
  Scenery level = scenery_from({0, 20, 60}, {0, 20, 0});
  level.floor = FloorLook{};
  const Image image = drawn(level, [](Space&) {});
  EXPECT_EQ(image.at(80, 30).a, 0);
  EXPECT_EQ(image.at(80, 60).a, 0);
  EXPECT_GT(image.at(80, 80).a, 250);
  level.viewpoint.position.y = -20;
  EXPECT_EQ(painted_area(drawn(level, [](Space&) {})), 0);
}

TEST(Space, TranslucentSolidsBlendFromFarToNearWithoutSeams) {
  Scenery scenery = facing();
  scenery.light.shadows = 0;
  const Capsule near{{-20, 0, 10}, {20, 0, 10}, 15};
  const Image alone = drawn(scenery, near, {red.faded(0.6), 0});
  for (int x = 50; x < 110; ++x) ASSERT_EQ(alone.at(x, 55).a, 153);

  const Image both = drawn(scenery, [&](Space& space) {
    space.add(near, {red.faded(0.6), 0});
    space.add(Ellipsoid::sphere({0, 0, -40}, 20), {blue.faded(0.5), 0});
  });
  EXPECT_NEAR(both.at(80, 60).a, 255 * (1 - 0.4 * 0.5), 1);
  EXPECT_GT(both.at(80, 60).r, 2 * both.at(80, 60).b);
}

TEST(Space, AGroupFadesAsOne) {
  const Image image = drawn(facing(), [](Space& space) {
    space.group(0.4, [&] {
      space.add(Ellipsoid::sphere({0, 0, -40}, 30), {blue, 0});
      space.add(Ellipsoid::sphere({}, 10), {red, 0});
    });
  });
  EXPECT_EQ(image.at(80, 60).a, 102);
  EXPECT_EQ(image.at(80, 60).b, 0);
}

TEST(Space, FollowsTheCanvas) {
  Space space(facing());
  space.add(Prism::box({0, 0, -1}, {40, 20, 2}), {red});
  const Image image = picture({400, 240}, [&](Canvas canvas) {
    canvas.transformed(Affine::translation({40, 0}) * Affine::scaling(2)).draw(space);
  });
  EXPECT_NEAR(painted_area(image), 80 * 40, 1);
  EXPECT_EQ(image.at(160, 100).a, 255);
}

void add_everything(Space& space, Vec3 place, double extent) {
  space.add(Ellipsoid{Affine3::translation(place) * Affine3::scaling(extent), {Markings::Pattern::panels}}, {red, 0.8});
  space.add(Prism::box(place + Vec3{25, 0, 0}, {extent, extent, extent}), {blue.faded(0.7)});
  space.add(Prism::hexagonal(place - Vec3{25, 0, 0}, extent, extent), {grey, 0});
  space.add(Capsule{place, {0, 30, 20}, extent / 3}, {grey});
}

TEST(Space, HugeAndBrokenGeometryIsHarmless) {
  const double endless = std::numeric_limits<double>::infinity();
  for (const double wild : {endless, std::numeric_limits<double>::quiet_NaN(), 1e300, -1e30, 1e9, 1e-300, 0.0}) {
    Space space(overhead());
    add_everything(space, {wild, 10, 0}, 10);
    add_everything(space, {0, 10, 0}, wild);
    expect_same_everywhere([&] {
      return picture({40, 30}, [&](Canvas canvas) { canvas.transformed(Affine::scaling(0.25)).draw(space); });
    });
  }
  const Image blind =
      drawn(scenery_from({0, 10, 0}, {0, 10, 0}), [](Space& space) { add_everything(space, {0, 10, -50}, 9); });
  EXPECT_GT(painted_area(blind), 0);
}

TEST(Space, IsTheSameEverywhere) {
  Scenery scenery = scenery_from({20, 50, 60});
  scenery.floor = FloorLook{.tile = 13};
  expect_same_everywhere([&] { return drawn(scenery, [](Space& space) { add_everything(space, {0, 10, 0}, 14); }); });
}

}  // namespace
}  // namespace wobble::testing
