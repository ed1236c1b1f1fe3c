#include <fmt/core.h>

#include "encode/png.hpp"
#include "kinds/gel/deformed_mesh.hpp"
#include "kinds/gel/draw_gel.hpp"
#include "support/pictures.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

using namespace testing;

const std::string solid = "dimensions: 3, floor: none, camera: {position: [0, 200, 500], target: [0, 200, 0]}, ";

std::string gel(const std::string& keys, const std::string& top = "") {
  return "{size: [320, 180], background: transparent, " + top + "objects: [{type: gel, name: g, " + keys + "}]}";
}
const GelSpec& spec_of(const Scene& scene) { return static_cast<const GelSpec&>(*scene.objects[0].spec); }
Aabb bounds_of(const std::string& yaml) { return Playback(yaml).read<Aabb>("g", "bounds"); }
double area_drawn(const std::string& yaml) { return blob_of(picture_of(yaml), &Pixel::a).area; }

/// 100 x 60: red over blue, with a hole of 20 x 20 in the middle and a clear margin of 10.
std::string frame_mask(const ScratchFolder& folder) {
  Image image({100, 60});
  for (int y = 10; y < 50; ++y) {
    for (int x = 10; x < 90; ++x) {
      if (x < 40 || x >= 60 || y < 20 || y >= 40)
        image.at(x, y) = y < 30 ? Pixel{255, 0, 0, 255} : Pixel{0, 0, 255, 255};
    }
  }
  return folder.write("mask.png", encode_png(image, PngEffort::fast)).string();
}

TEST(GelKind, MismatchesAreRefusedWithTheirCure) {
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"spacing: 4", "a gel needs a 'lattice'"},
           {"lattice: [3], shape: {circle: 9}", "either a 'lattice' or a 'shape'"},
           {"lattice: [3, 3, 3]", "a solid needs 'dimensions: 3'"},
           {"lattice: [1, 5]", "at least 2 points along each side"},
           {"lattice: [3000, 3000]", "the limit is 4000000"},
           {"shape: {circle: 100000}, spacing: 1", "the limit is 4000000"},
           {"shape: {sphere: 9}", "in 2D use a 'circle'"},
           {"shape: {circle: 9, text: a}", "exactly one of"},
           {"shape: {circle: 9, size: 4}", "remove 'size'"},
           {"shape: {circle: 9, font_size: 4}", "is for a 'text'"},
           {"shape: {text: ' '}", "blank"},
           {"shape: {hills: {size: [100, 50], height: 60}}", "from valley to peak"},
           {"shape: {hills: {size: [100, 50], caves: 3}}", "room for 0 of their 3 'caves'"},
           {"lattice: [3, 3], pin: [[[0, 0], [9, 9]]]", "16 px apart from [144, 74] to [176, 106]"},
           {"lattice: [3, 3], pin: [back]", "in a 2D scene"},
           {"lattice: [3, 3], thickness: 2", "only a string or a cloth"},
           {"lattice: [3], look: soil", "soil is for a sheet"},
       }) {
    EXPECT_TRUE(contains(mistakes_in(gel(keys)), message));
  }
}

TEST(GelKind, SidesArePinnedAsSeen) {
  using Points = std::vector<PointIndex>;
  const auto pinned = [](const std::string& keys, const std::string& top = "") {
    return spec_of(scene_from(gel("lattice: [3, 2], " + keys, top))).parts[0].pinned;
  };
  EXPECT_EQ(pinned("pin: top"), (Points{0, 1, 2}));
  EXPECT_EQ(pinned("pin: top", solid), (Points{3, 4, 5}));
  EXPECT_EQ(pinned("pin: [left, right], angle: 20"), (Points{0, 2, 3, 5}));
  EXPECT_EQ(pinned("pin: top, angle: 90"), (Points{0, 3}));
  EXPECT_EQ(pinned("pin: [[160, 90], [200, 200]]"), (Points{4, 5}));
}

TEST(GelKind, APinHoldsAShapesOwnEdge) {
  Playback playback(gel("shape: {polygon: [[103, 21], [190, 21], [150, 77]]}, pin: top"));
  const auto bounds = playback.at(0.3).read<Aabb>("g", "bounds");
  EXPECT_TRUE(near(bounds.min, {103, 21}, 0.01));
  EXPECT_GT(bounds.max.y, 77.05);
}

TEST(GelKind, PinsAndDrivenGelsFollowTheirKeys) {
  const std::string keys =
      "position: {keys: [{time: 0, value: [100, 50]}, {time: 1, value: [200, 50]}]}, "
      "angle: {keys: [{time: 0, value: 0}, {time: 0.5, value: 90}]}, lattice: [3, 3]";
  for (const char* rest : {", pin: top", "", ", motion: none"}) {
    EXPECT_TRUE(near(Playback(gel(keys + rest)).at(0.5).points("g")[0], {166, 34}, 0.01)) << rest;
  }
}

TEST(GelKind, StartsLateWithItsVelocity) {
  Playback playback(gel("lattice: [3, 3], start: 0.2, position: [50, 30], velocity: [100, 0]"));
  EXPECT_FALSE(playback.exists("g"));
  EXPECT_TRUE(near(playback.at(0.4).position("g"), {70, 30 + 490 * 0.04}, 0.3));
  EXPECT_EQ(playback.read<std::int64_t>("g", "springs"), 20);
}

TEST(GelKind, ShapesCoverTheirOwnArea) {
  EXPECT_NEAR(area_drawn(gel("lattice: [5, 4]")), 64 * 48, 0.5);
  EXPECT_NEAR(area_drawn(gel("lattice: [5, 4], corner_radius: 16")), 64 * 48 - (4 - pi) * 256, 6);
  EXPECT_NEAR(area_drawn(gel("lattice: [7], thickness: 10")), 960 + 25 * pi, 3);
  EXPECT_NEAR(area_drawn(gel("shape: {circle: 50}, gloss: 1, fill: {radial: [red, blue]}")), 2500 * pi, 50);
  EXPECT_EQ(Playback(gel("shape: {text: i o, font_size: 120}, spacing: 5")).read<std::int64_t>("g", "pieces"), 2);
}

TEST(GelKind, AMaskShowsItsColoursUprightAndWithoutSeams) {
  const ScratchFolder folder;
  const std::string mask = "shape: {mask: " + frame_mask(folder) + "}, ";
  const Image picture = picture_of(gel(mask + "size: 200, spacing: 13"));
  EXPECT_NEAR(blob_of(picture, &Pixel::a).area, 4 * (80 * 40 - 400), 20);
  for (int x = 81; x < 239; ++x) {
    for (int y = 51; y < 69; ++y) ASSERT_EQ(picture.at(x, y), (Pixel{255, 0, 0, 255})) << x << ", " << y;
  }
  EXPECT_EQ(picture_of(gel(mask + "fill: lime")).at(130, 80), (Pixel{0, 255, 0, 255}));

  for (const char* turn : {"0", "180"}) {
    const Image cloth = picture_of(gel(mask + "size: 400, position: [0, 200, 0], angle: " + turn, solid));
    EXPECT_GT(cloth.at(110, 70).r, 100) << turn;
    EXPECT_GT(cloth.at(110, 110).b, 100) << turn;
  }
}

TEST(GelKind, MeshesAreCentredAndFlatShapesGainDepth) {
  const ScratchFolder folder;
  const auto obj = folder.write("m.obj", "v 1 1 1\nv 3 1 1\nv 1 2 1\nv 1 1 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  const std::string mesh = "position: [0, 100, 0], shape: {mesh: " + obj.string() + "}";
  EXPECT_TRUE(near(bounds_of(gel(mesh + ", size: 120", solid)).min, {-60, 70, -30}, 0.5));
  EXPECT_TRUE(contains(mistakes_in(gel(mesh, solid)), "give it a 'size'"));
  EXPECT_TRUE(near(bounds_of(gel("shape: {circle: 40, depth: 30}", solid)).size(), {80, 80, 30}, 1));
}

TEST(GelKind, HillsFollowTheSeedAndKeepTheirCavesInside) {
  std::vector<Contour> before;
  for (int seed = 0; seed < 20; ++seed) {
    const std::vector<Contour> land = Hills{.height = 150, .caves = 3}.contours({1280, 400}, Random(seed));
    ASSERT_EQ(land.size(), 4U);
    const std::span skyline = std::span(land[0]).first(land[0].size() - 2);
    EXPECT_EQ(std::ranges::min(skyline, {}, &Vec2::y).y, 0);
    EXPECT_NEAR(std::ranges::max(skyline, {}, &Vec2::y).y, 150, 1e-9);
    for (const Contour& cave : std::span(land).subspan(1)) {
      for (const Vec2 point : cave) ASSERT_GT(point.y, skyline[static_cast<int>(point.x / 4)].y + 29);
    }
    EXPECT_NE(land, std::exchange(before, land));
  }
  EXPECT_TRUE(near(bounds_of(gel("shape: {hills: {}}")).max, {320, 180}, 0.01));
}

TEST(GelLook, ACoarseLatticeBendsInCurves) {
  const Scene scene = scene_from(gel("lattice: [7, 2], spacing: 40"));
  const GelSpec& spec = spec_of(scene);
  const auto bent = [](Vec3 at) { return to_vec3(direction(Angle::from_radians(at.x / 100)) * (100 - at.y)); };
  GelState state{.topology = spec.parts[0].topology, .strains = std::vector<float>(14)};
  for (PointIndex point = 0; point < 14; ++point)
    state.points.push_back(bent(state.topology->grid.rest_position(point)));
  const DeformedMesh deformed = deformed_mesh_of(spec, spec.parts[0], state);
  ASSERT_GT(deformed.loops[0].vertices.size(), 100U);
  // Straight edges would be 2.4 px off.
  for (const std::uint32_t vertex : deformed.loops[0].vertices) {
    if (std::abs(deformed.written[vertex].x) > 80) continue;
    EXPECT_TRUE(near(deformed.points[vertex], bent(deformed.written[vertex]), 0.25));
  }
}

TEST(GelLook, TheSheenStaysAtTheTopLeftAsItTurns) {
  for (const char* angle : {"0", "140"}) {
    const Image picture = picture_of(gel(std::string("shape: {circle: 60}, fill: red, gloss: 1, angle: ") + angle));
    const Vec3 shine = blob_of(picture, &Pixel::b).centre;
    EXPECT_LT(shine.x, 156) << angle;
    EXPECT_LT(shine.y, 84) << angle;
  }
}

TEST(GelLook, SoilIsGreenOnTopOnly) {
  const std::string land = gel("lattice: [15, 7], look: soil");
  const Image picture = picture_of(land);
  for (int x = 50; x < 270; ++x) {
    ASSERT_GT(picture.at(x, 44).g, picture.at(x, 44).r);
    for (int y = 68; y < 138; ++y) ASSERT_GE(picture.at(x, y).r, picture.at(x, y).g) << x << ", " << y;
  }
  EXPECT_GT(blob_of(picture, &Pixel::a).area, 224 * 96 + 100) << "blades stand above it";
  expect_same_everywhere([&] { return picture_of(land); });
}

TEST(GelLook, ANeighbouringPieceLeavesTheSheenAlone) {
  const Image pair = picture_of(gel("shape: {text: ll, letter_spacing: -14}, spacing: 2, gloss: 1"));
  int left = 0;
  while (pair.at(left, 90).a < 255) ++left;
  int right = left;
  while (pair.at(right + 1, 90).a == 255) ++right;
  EXPECT_NEAR(pair.at(right, 90).r, pair.at(319 - left, 90).r, 4);
}

TEST(GelLook, CarvedEdgesAreScorchedWithinTheOutline) {
  const Playback playback(gel("lattice: [15, 7], fill: white"));
  GelState state = playback.now().world.gels[0];
  state.topology = carved(
      *state.topology, [&](PointIndex point) { return state.points[point]; }, {160, 42}, 40,
      state.topology->grid.all());
  DisplayList list;
  list.reset({320, 180});
  draw_flat_gel(spec_of(playback.scene()), spec_of(playback.scene()).parts[0], state, 0, Canvas(list));
  Image picture;
  rasterize(list, picture);
  EXPECT_EQ(picture.at(160, 80).a, 0);
  EXPECT_LT(picture.at(160, 83).r, 110);
  EXPECT_EQ(picture.at(160, 100).r, 255);
  EXPECT_EQ(picture.at(60, 43).r, 255);
}

TEST(GelLook, ABlastedPieceDoesNotStainWhatItLiesOn) {
  const Playback playback(gel("lattice: [19, 7], fill: white"));
  GelState state = playback.now().world.gels[0];
  state.topology = carved(
      *state.topology, [&](PointIndex point) { return state.points[point]; }, {160, 90}, 60,
      state.topology->grid.all());
  // The left piece's lower tip, at (124, 138), goes onto the clean top of the right one.
  for (Vec3& point : state.points) point += point.x < 160 ? Vec3{166, -96} : Vec3{};
  DisplayList list;
  list.reset({320, 180});
  draw_flat_gel(spec_of(playback.scene()), spec_of(playback.scene()).parts[0], state, 0, Canvas(list));
  Image picture;
  rasterize(list, picture);
  EXPECT_LT(picture.at(284, 39).r, 150);
  EXPECT_EQ(picture.at(288, 44), (Pixel{255, 255, 255, 255}));
}

TEST(GelLook, StressIsBrightestByTheWallAndHasALegend) {
  const std::string beam = "lattice: [11, 4], position: [160, 50], pin: left, stiffness: 20, show: stress, ";
  const Image picture = picture_of(gel(beam + "stress_range: 0.03"), 0.2);
  EXPECT_GT(picture.at(92, 30).r, picture.at(225, 55).r + 60);
  EXPECT_GT(picture.at(160, 164).a, 0);
  EXPECT_EQ(picture_of(gel(beam + "legend: none")).at(160, 164).a, 0);
  EXPECT_GT(picture_of(gel("lattice: [2, 2, 2], show: stress", solid)).at(160, 164).a, 0);
}

TEST(GelLook, TheStressScaleFitsABeamEndsInOneColourAndStacksItsLegends) {
  const std::string beam = "lattice: [13, 4], position: [130, 40], pin: left, stiffness: 10, show: stress";
  Playback playback(gel(beam));
  const double share = playback.at(3).read<double>("g", "stress") / spec_of(playback.scene()).stress_range;
  EXPECT_NEAR(share, 0.65, 0.35);

  const Image saturated = picture_of(gel(beam + ", stress_range: 0.001"), 3);
  for (int x = 40; x < 140; ++x) EXPECT_EQ(saturated.at(x, 45), (Pixel{0xff, 0xf6, 0xa8, 0xff})) << x;

  const auto top_legend_alpha = [&](const std::string& range) {
    return picture_of(gel(beam +
                          ", stress_range: 0.1}, {type: gel, lattice: [2], position: [300, 9], show: stress, "
                          "stress_range: " +
                          range))
        .at(160, 145)
        .a;
  };
  EXPECT_EQ(top_legend_alpha("0.1"), 0);
  EXPECT_GT(top_legend_alpha("0.2"), 0);
}

TEST(GelLook, EveryShowDrawsEveryRank) {
  for (const char* show : {"surface", "springs", "points", "stress"}) {
    for (const char* lattice : {"[4]", "[4, 3]", "[4, 3, 3]"}) {
      const std::string keys = fmt::format("lattice: {}, spacing: 40, legend: none, show: {}", lattice, show);
      const Blob blob = blob_of(picture_of(gel(keys + ", position: [0, 200, 0]", solid)), &Pixel::a);
      EXPECT_TRUE(near(blob.centre, {160, 90}, 0.5)) << keys;
    }
  }
  EXPECT_NEAR(area_drawn(gel("lattice: [4, 3], spacing: 20, show: points")), 12 * 16 * pi, 3);
}

TEST(GelLook, TranslucentJellyIsTheSameEverywhere) {
  const std::string jelly =
      gel("lattice: [4, 4, 4], spacing: 40, position: [0, 200, 0], angle: 30, fill: '#f008'", solid);
  const Pixel middle = picture_of(jelly).at(150, 90);
  EXPECT_GT(middle.a, 0x88) << "its far side shows too";
  EXPECT_LT(middle.a, 255);
  expect_same_everywhere([&] { return picture_of(jelly); });
}

}  // namespace
}  // namespace wobble
