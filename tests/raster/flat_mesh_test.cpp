#include <gtest/gtest.h>

#include <limits>
#include <memory>

#include "draw/mesh/mesh.hpp"
#include "pictures.hpp"
#include "support/checks.hpp"

namespace wobble::testing {
namespace {

Image drawn(Size size, const FlatMesh& mesh) {
  return picture(size, [&](Canvas canvas) { canvas.draw(mesh); });
}

/// Square cells from `origin`, with each inner point moved by up to `jitter`.
FlatMesh grid(Vec2 origin, int cells, double side, double jitter = 0, std::uint64_t seed = 0) {
  Random random(seed);
  FlatMesh mesh;
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) {
      const Vec2 moved{random.between(-jitter, jitter), random.between(-jitter, jitter)};
      const bool inner = x % cells != 0 && y % cells != 0;
      mesh.points.push_back(origin + Vec2{x * side, y * side} + (inner ? moved : Vec2{}));
      mesh.texture_points.push_back({1.0 * x / cells, 1.0 * y / cells});
      const int here = y * (cells + 1) + x;
      if (x > 0 && y > 0) mesh.add_quad(here - cells - 2, here - cells - 1, here, here - 1);
    }
  }
  return mesh;
}

Image noise(Size size) {
  Random random(5);
  const auto level = [&] { return static_cast<std::uint8_t>(random.below(256)); };
  Image image(size);
  for (Pixel& pixel : image.pixels()) pixel = {level(), level(), level(), 255};
  return image;
}

/// The three ways in which a mesh can be one colour, which are drawn differently.
std::vector<FlatMesh> in_every_style(const FlatMesh& mesh, const Colour& colour) {
  std::vector<FlatMesh> styles(3, mesh);
  styles[0].colour = colour;
  styles[1].triangle_colours.assign(mesh.triangles.size(), colour);
  styles[2].point_colours.assign(mesh.points.size(), colour);
  return styles;
}

TEST(FlatMesh, CoversEachPixelByItsShareOfATriangle) {
  Random random(1);
  for (int i = 0; i < 10; ++i) {
    const FlatMesh shape{random_points(random, 3, -20, 110), {{0, 1, 2}}};
    for (const FlatMesh& mesh : in_every_style(shape, colours::white)) {
      // Eight samples can miss by about one and a half.
      EXPECT_LT(coverage_error(drawn({90, 70}, mesh), sliced_polygon(mesh.points)), 56) << i;
    }
  }
}

TEST(FlatMesh, HasTheAreaOfItsTriangles) {
  const FlatMesh mesh{{{3.3, 5.1}, {140.2, 20.7}, {60.9, 93.4}}, {{0, 2, 1}}};
  const double area = cross(mesh.points[1] - mesh.points[0], mesh.points[2] - mesh.points[0]) / 2;
  EXPECT_NEAR(painted_area(drawn({150, 100}, mesh)), area, 3);
}

TEST(FlatMesh, NeitherLeavesSeamsNorPaintsTwice) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    // Cells from a fraction of a pixel up, overhanging the picture so that some are clipped.
    const int cells = seed == 0 ? 150 : 3 * static_cast<int>(seed);
    const double side = 100.0 / cells;
    for (const FlatMesh& mesh : in_every_style(grid({-7.3, -9.1}, cells, side, side * 0.45, seed), {1, 1, 1, 0.6})) {
      EXPECT_EQ(drawn({83, 77}, mesh), Image({83, 77}, {255, 255, 255, 153})) << seed;
    }
  }
}

TEST(FlatMesh, ASampleOnAnEdgeBelongsToTheTriangleRightOfItOrBelowIt) {
  // One sample lies at (1/16, 7/16) of each pixel.
  const auto alpha = [](Vec2 corner) { return drawn({1, 1}, grid(corner, 1, 5)).at(0, 0).a; };
  EXPECT_EQ(alpha({1.0 / 16, -1}), 255);
  EXPECT_EQ(alpha({1.0 / 16 - 5, -1}), 0);
  EXPECT_EQ(alpha({-1, 1.0 / 16}), 255);
  EXPECT_EQ(alpha({-1, 1.0 / 16 - 5}), 0);
}

TEST(FlatMesh, TheLaterOfTwoTrianglesShows) {
  FlatMesh mesh{{{0, 0}, {40, 0}, {0, 40}}, {{0, 1, 2}, {0, 2, 1}}};
  mesh.triangle_colours = {Colour::hex(0xff0000), Colour::hex(0x0000ff)};
  EXPECT_EQ(drawn({20, 20}, mesh).at(5, 5), (Pixel{0, 0, 255, 255}));
}

TEST(FlatMesh, TrianglesOfTwoColoursShareAPixelByArea) {
  FlatMesh mesh{{{-50, -50}, {4.5, -50}, {4.5, 50}, {50, -50}}, {{0, 1, 2}, {1, 3, 2}}};
  mesh.triangle_colours = {Colour::hex(0xc80000), Colour::hex(0x0000c8)};
  EXPECT_EQ(drawn({8, 8}, mesh).at(4, 3), (Pixel{100, 0, 100, 255}));
}

TEST(FlatMesh, BlendsThePointsColours) {
  FlatMesh mesh = grid({0, 0}, 1, 100);
  mesh.point_colours = {colours::black, Colour::hex(0xff0000), Colour::hex(0x00ff00), Colour::hex(0xffff00)};
  const Image image = drawn({100, 100}, mesh);
  for (int i = 0; i < 100; i += 7) {
    EXPECT_NEAR(image.at(i, 99 - i).r, (i + 0.5) * 2.55, 0.51);
    EXPECT_NEAR(image.at(i, 99 - i).g, (99.5 - i) * 2.55, 0.51);
  }
}

TEST(FlatMesh, APictureAtItsOwnSizeComesThroughUnchanged) {
  const Image original = noise({96, 96});
  FlatMesh mesh = grid({0, 0}, 6, 16);
  mesh.texture = std::make_shared<const Texture>(original);
  EXPECT_EQ(drawn({96, 96}, mesh), original);
}

TEST(FlatMesh, AnEnlargedPictureIsInterpolatedAndTinted) {
  Image two({2, 1}, {0, 0, 0, 255});
  two.at(1, 0) = {200, 200, 200, 255};
  FlatMesh mesh = grid({0, 0}, 1, 40);
  mesh.texture = std::make_shared<const Texture>(two);
  mesh.colour = {1, 0.5, 0};
  const Image image = drawn({40, 40}, mesh);
  for (int x = 0; x < 40; ++x) {
    const double expected = 200 * saturate((x + 0.5 - 10) / 20);
    EXPECT_NEAR(image.at(x, 20).r, expected, 1.1);
    EXPECT_NEAR(image.at(x, 20).g, expected / 2, 1.1);
    EXPECT_EQ(image.at(x, 20).b, 0);
  }
}

TEST(FlatMesh, AShrunkenPictureIsAveraged) {
  FlatMesh mesh = grid({0, 0}, 2, 5.5);
  mesh.texture = std::make_shared<const Texture>(noise({256, 256}));
  EXPECT_LT(difference(drawn({11, 11}, mesh), Image({11, 11}, {128, 128, 128, 255})), 16);
}

TEST(FlatMesh, FollowsTheCanvasAndItsGroups) {
  const Image image = picture({80, 80}, [](Canvas canvas) {
    canvas.transformed(Affine::translation({21, 30}) * Affine::scaling(2)).group(0.5, [](Canvas inner) {
      inner.draw(grid({0, 0}, 2, 5));
    });
  });
  EXPECT_NEAR(painted_area(image), 200, 1);
  EXPECT_NEAR(image.at(21, 30).a, 128, 1);
  EXPECT_NEAR(image.at(40, 49).a, 128, 1);
}

TEST(FlatMesh, HugeAndBrokenGeometryIsHarmless) {
  EXPECT_EQ(drawn({70, 40}, grid({-1e9, -1e9}, 1, 2e9)), Image({70, 40}, {255, 255, 255, 255}));
  const double endless = std::numeric_limits<double>::infinity();
  for (const double wild : {endless, -endless, std::numeric_limits<double>::quiet_NaN(), 1e300, -1e40, 1e-300}) {
    FlatMesh mesh = grid({0, 0}, 2, 10);
    mesh.texture = std::make_shared<const Texture>(noise({4, 4}));
    mesh.points.back() = {wild, wild};
    mesh.texture_points.back() = {wild, wild};
    expect_same_everywhere([&] { return drawn({30, 30}, mesh); });
    EXPECT_EQ(drawn({30, 30}, mesh).at(2, 3).a, 255) << wild;
  }
  EXPECT_EQ(painted_area(drawn({30, 30}, grid({5, 5}, 2, 0))), 0);
  EXPECT_EQ(painted_area(drawn({30, 30}, {})), 0);
}

TEST(FlatMesh, IsTheSameEverywhere) {
  FlatMesh mesh = grid({-3, 2}, 9, 11.3, 9, 7);
  for (FlatMesh& style : in_every_style(mesh, {0.9, 0.5, 0.2, 0.8})) {
    style.texture = std::make_shared<const Texture>(noise({150, 70}));
    expect_same_everywhere([&] { return drawn({101, 99}, style); });
  }
}

TEST(FlatMesh, ASliverThatCoversNoSampleLeavesNoColour) {
  FlatMesh mesh = grid({}, 1, 16);
  mesh.point_colours.assign(4, colours::white);
  // Samples lie whole 64ths of a pixel above or below the line y = x / 4, and this is between 19 and 20 of them below.
  for (const Vec2 point : {Vec2{0, 77.0 / 256}, Vec2{16, 4 + 77.0 / 256}, Vec2{16, 4 + 78.0 / 256}}) {
    mesh.points.push_back(point);
    mesh.point_colours.push_back(colours::black);
  }
  mesh.triangles.push_back({4, 5, 6});
  EXPECT_EQ(drawn({16, 16}, mesh), Image({16, 16}, {255, 255, 255, 255}));
}

}  // namespace
}  // namespace wobble::testing
