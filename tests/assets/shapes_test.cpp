#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "assets/mask.hpp"
#include "assets/mesh_interior.hpp"
#include "assets/obj.hpp"
#include "assets/outlines.hpp"
#include "assets/winding_field.hpp"
#include "base/math.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

using namespace testing;

const std::string cube_points = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 0 2\nv 2 0 2\nv 2 2 2\nv 0 2 2\n";
const std::string open_cube = cube_points + "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\n";
const std::string cube = open_cube + "f 4 1 5 8\n";

/// Volume and surface area. Triangles that overlap, or wind the wrong way, spoil one of them.
Vec3 measures_of(const std::string& text) {
  const SurfaceMesh mesh = parse_obj(text, "m.obj");
  Vec3 sums;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3 normal = cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a]);
    sums += {dot(mesh.points[a] + Vec3{3, 5, 7}, normal) / 6, length(normal) / 2};
  }
  return sums;
}

TEST(Obj, ReadsFilesAsProgramsAndPeopleSaveThem) {
  for (const std::string& text : {
           cube,
           "\xEF\xBB\xBF" + replaced(cube, "\n", " \r\n"),
           replaced(cube, " ", "\t "),
           replaced(cube, "v 2 ", "V +2,0e0 "),
           "# made by\nmtllib a b.mtl\no Cube\ng a\ns off\nusemtl #1\nvt 0 0\nvn 0 1 0\n\n" + cube + "l 1 2 # edge",
           open_cube + "f 4/1/1 1//1 5/1 \\\n 8",
           open_cube + "f -5 -8 -4 -1",
           open_cube + "f 8 5 1 4",
           open_cube + "f 4 1 5\nf 4 5 8 8\n",
           "f 4 1 5 8\n" + open_cube,
           open_cube + "v -0.0000001 2 0 1 0.5 0.5\nv 0 0 0 1\nv 90 90 90\nf 9 10 5 8",
           replaced(cube, "v 2 ", "v -2 "),
       }) {
    EXPECT_TRUE(near(measures_of(text), {8, 24}, 1e-5)) << text;
    EXPECT_EQ(parse_obj(text, "m.obj").points.size(), 8U) << text;
  }
}

// The state hash depends on the last bit.
TEST(Obj, CoordinatesAreCorrectlyRounded) {
  const SurfaceMesh mesh =
      parse_obj("v 0.3 0.7 0.6\nv 1 0 0\nv 0 1 0\nv 0 0 0\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3", "m.obj");
  EXPECT_EQ(mesh.points.front(), (Vec3{0.3, 0.7, 0.6}));
}

TEST(Obj, CutsConcaveFacesAndKeepsCavities) {
  std::string ell;
  for (const int z : {0, 1}) {
    ell += fmt::format("v 3 0 {0}\nv 3 1 {0}\nv 1 1 {0}\nv 1 3 {0}\nv 0 3 {0}\nv 0 0 {0}\n", z);
  }
  for (int i = 0; i < 6; ++i) ell += fmt::format("f {} {} {} {}\n", i + 1, (i + 1) % 6 + 1, (i + 1) % 6 + 7, i + 7);
  EXPECT_TRUE(near(measures_of(ell + "f 6 5 4 3 2 1\nf 7 8 9 10 11 12"), {5, 22}));

  const std::string cavity =
      "v .5 .5 .5\nv 1.5 .5 .5\nv .5 1.5 .5\nv .5 .5 1.5\nf 9 10 11\nf 9 12 10\nf 9 11 12\nf 10 12 11";
  EXPECT_NEAR(measures_of(cube + cavity).x, 8 - 1.0 / 6, 1e-9);
}

double interior_volume(const std::string& text) {
  const SurfaceMesh mesh = parse_obj(text, "m.obj");
  EXPECT_FALSE(mesh.is_watertight);
  const SurfaceMesh interior = interior_of(mesh, 0.1);
  double volume = 0;
  for (const auto& [a, b, c] : interior.triangles)
    volume += dot(interior.points[a] + Vec3{3, 5, 7},
                  cross(interior.points[b] - interior.points[a], interior.points[c] - interior.points[a])) /
              6;
  return volume;
}

TEST(Obj, AnOpenMeshIsFilledWhereItsWindingNumberIsOverAHalf) {
  // From the middle of a cube, each face fills a sixth of the view.
  EXPECT_NEAR(WindingField(parse_obj(open_cube, "m.obj")).at({1, 1, 1}), 5.0 / 6, 0.02);
  EXPECT_NEAR(WindingField(parse_obj(cube, "m.obj")).at({3, 1, 1}), 0, 0.02);
  EXPECT_NEAR(interior_volume(open_cube), 8, 0.3);
  EXPECT_NEAR(measures_of(cube + "f 4 1 5 8").x, 8, 1e-9);
}

TEST(Obj, ShellsThatOverlapCountOnce) {
  const std::string second =
      "v 1 1 1\nv 3 1 1\nv 3 3 1\nv 1 3 1\nv 1 1 3\nv 3 1 3\nv 3 3 3\nv 1 3 3\n"
      "f 9 12 11 10\nf 13 14 15 16\nf 9 10 14 13\nf 10 11 15 14\nf 11 12 16 15\nf 12 9 13 16\n";
  EXPECT_NEAR(interior_volume(cube + second), 15, 0.3);
}

TEST(Obj, ErrorsNameTheLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "m.obj: there are no faces"},
           {"\nv 1 2", "m.obj:2: a point needs three numbers"},
           {"v 1 nan 2", "m.obj:1: a coordinate must be a number within a billion of 0, not 'nan'"},
           {"solid cube\n", "m.obj:1: 'solid' starts no line of an OBJ file"},
           {"cstype bspline", "export the model as polygons"},
           {cube_points + "f 1 2", "m.obj:9: a face needs 3 to"},
           {cube_points + "f 0 1 2", "m.obj:9: a corner is a point's number, from 1, not '0'"},
           {cube_points + "f 1 2 -9", "m.obj:9: corner '-9' counts back past the first point"},
           {cube + "f 1 2 9", "m.obj:15: there is no point 9; the file has 8 points"},
           {cube_points + "f 1 2 3\nf 3 2 1", "m.obj: the faces enclose no volume"},
           {cube_points + "f 1 1 1", "m.obj: the faces enclose no volume"},
       }) {
    EXPECT_TRUE(contains(error_of([&] { parse_obj(text, "m.obj"); }), message));
  }
}

TEST(Obj, DamagedFilesAreReadOrRefused) {
  Random random(7);
  constexpr std::string_view letters = "vf 0129-/\\.\n#e";
  for (int round = 0; round < 2000; ++round) {
    std::string text = cube;
    for (int i = 0; i < 1 + round % 4; ++i) {
      const int at = random.below(static_cast<int>(text.size()));
      text[at] = letters[random.below(letters.size())];
    }
    const std::string error = error_of([&] { EXPECT_FALSE(parse_obj(text, "m.obj").triangles.empty()); });
    EXPECT_TRUE(error == "no error" || error.starts_with("m.obj:")) << error;
  }
}

/// How far a place is outside a shape.
using Distance = std::function<double(Vec2)>;

Texture mask_of(const Distance& distance, int samples) {
  Image image({160, 160});
  for (int y = 0; y < 160; ++y) {
    for (int x = 0; x < 160; ++x) {
      int inside = 0;
      const bool on_edge = std::abs(distance({x + 0.5, y + 0.5})) < 1;
      const int side = on_edge ? samples : 1;
      for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
          inside += distance({x + (column + 0.5) / side, y + (row + 0.5) / side}) < 0 ? 1 : 0;
        }
      }
      image.at(x, y) = {200, 40, 10, static_cast<std::uint8_t>(255 * inside / (side * side))};
    }
  }
  return Texture(image);
}

double worst_error(const std::vector<Vec2>& loop, const Distance& distance) {
  double worst = 0;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    for (const double share : {0.0, 0.5}) {
      worst = std::max(worst, std::abs(distance(mix(loop[i], loop[(i + 1) % loop.size()], share))));
    }
  }
  return worst;
}

double sharpest_turn(const std::vector<Vec2>& loop) {
  double sharpest = 0;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Vec2 in = loop[(i + 1) % loop.size()] - loop[i];
    const Vec2 out = loop[(i + 2) % loop.size()] - loop[(i + 1) % loop.size()];
    sharpest = std::max(sharpest, std::abs(angle_of({dot(in, out), cross(in, out)}).degrees));
  }
  return sharpest;
}

TEST(Mask, RingsComeOutRoundWithOrWithoutAntiAliasing) {
  for (const int samples : {1, 8}) {
    for (const double hole : {9.0, 17.3, 30.0}) {
      const Distance ring = [&](Vec2 at) {
        const double radius = length(at - Vec2{80.3, 79.6});
        return std::max(radius - 66, hole - radius);
      };
      const auto outlines = trace_mask(mask_of(ring, samples));
      ASSERT_EQ(outlines.size(), 2U);
      EXPECT_NEAR(signed_area(outlines[0]), pi * 66 * 66, 40);
      EXPECT_NEAR(signed_area(outlines[1]), -pi * hole * hole, hole);
      for (const auto& outline : outlines) {
        EXPECT_LT(worst_error(outline, ring), samples == 1 ? 0.36 : 0.13) << hole;
        EXPECT_LT(sharpest_turn(outline), 22) << hole << " with " << samples;
      }
    }
  }
}

TEST(Mask, SlantedSquaresKeepStraightSidesAndCorners) {
  for (const int samples : {1, 8}) {
    for (const double degrees : {0, 3, 17, 30, 44}) {
      const Vec2 turn = direction({degrees});
      const Distance square = [&](Vec2 at) {
        const Vec2 own = unrotated(at - Vec2{80, 80}, turn);
        return std::max(std::abs(own.x), std::abs(own.y)) - 50;
      };
      const auto outlines = trace_mask(mask_of(square, samples));
      ASSERT_EQ(outlines.size(), 1U);
      const double allowed = samples == 1 && degrees != 0 ? 0.4 : 0.15;
      EXPECT_LT(worst_error(outlines[0], square), allowed) << degrees;
      for (const Vec2 own : {Vec2{50, 50}, Vec2{-50, 50}, Vec2{50, -50}, Vec2{-50, -50}}) {
        const auto miss = [&](Vec2 point) { return length(point - Vec2{80, 80} - rotated(own, turn)); };
        EXPECT_LT(miss(std::ranges::min(outlines[0], {}, miss)), 1.5 * allowed) << degrees << " with " << samples;
      }
    }
  }
}

TEST(Mask, FindsIslandsAndThePicturesOwnEdge) {
  EXPECT_TRUE(trace_mask(Texture(Image({9, 9}))).empty());
  const auto whole = trace_mask(Texture(Image({40, 30}, {0, 0, 0, 90})));
  ASSERT_EQ(whole.size(), 1U);
  EXPECT_EQ(whole[0].size(), 4U);
  EXPECT_NEAR(signed_area(whole[0]), 1200, 1e-6);

  const Distance islands = [](Vec2 at) {
    return std::min(
        {length(at - Vec2{40, 40}) - 20, length(at - Vec2{120, 100}) - 8, length(at - Vec2{9.5, 9.5}) - 0.5});
  };
  EXPECT_EQ(trace_mask(mask_of(islands, 1)).size(), 2U) << "the speck is left out";
}

TEST(Mask, NoiseKeepsItsArea) {
  Random random(3);
  Image image({90, 90});
  double covered = 0;
  for (Pixel& pixel : image.pixels()) {
    pixel.a = random.unit() < 0.6 ? 255 : 0;
    covered += pixel.a / 255.0;
  }
  double traced = 0;
  for (const auto& outline : trace_mask(Texture(image))) traced += signed_area(outline);
  EXPECT_NEAR(traced, covered, 0.15 * covered);
}

TEST(Mask, ItsColoursGoOnBeyondItsEdge) {
  const Texture colours = colours_of_mask(mask_of([](Vec2 at) { return length(at - Vec2{80, 80}) - 30; }, 4));
  EXPECT_TRUE(colours.opaque());
  for (const Pixel pixel : colours.levels().front().premultiplied) ASSERT_NEAR(pixel.r, 200, 6);
}

}  // namespace
}  // namespace wobble
