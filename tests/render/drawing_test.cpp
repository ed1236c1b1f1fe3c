#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;

/// White objects on black, with nothing to move them.
std::string black_stage(const std::string& objects) {
  return "{size: [320, 180], background: black, world: {gravity: [0, 0], bounds: none}, objects: [" + objects + "]}";
}

TEST(Ball, StretchFollowsTheVelocityAndKeepsAreaAndCentre) {
  const Blob blob = blob_of(
      picture_of(black_stage("{type: ball, radius: 30, fill: white, velocity: [600, 800], stretch: 0.5, angle: 20}")));
  EXPECT_NEAR(blob.area, pi * 900, 8);
  EXPECT_TRUE(near(blob.centre, {160, 90}, 0.02));
  EXPECT_NEAR(blob.long_radius, 45, 0.1);
  EXPECT_NEAR(blob.degrees, 53.13, 0.1);
}

TEST(Ball, StretchStopsAtItsLimit) {
  EXPECT_NEAR(
      blob_of(picture_of(black_stage("{type: ball, fill: white, velocity: [9000, 0], stretch: 1}"))).long_radius, 40,
      0.1);
}

TEST(Ball, MarkingsSpinFirstAndAreStretchedAfter) {
  const Image image = picture_of(
      black_stage("{type: ball, radius: 32, fill: blue, pattern: dot, pattern_fill: red, angle: 90, velocity: [0, "
                  "1000], stretch: 0.5}"));
  EXPECT_TRUE(near(blob_of(image).centre, {160, 90 + 16 * 1.5}, 0.1));
}

TEST(Ball, EveryPatternShowsTheSpinAndKeepsTheOutline) {
  for (const std::string pattern : {"panels", "beach", "stripe", "quarters", "dot", "star"}) {
    const std::string yaml = black_stage("{type: ball, radius: 40, shade: 0.5, pattern: " + pattern + "}");
    const Image upright = picture_of(Playback(yaml, {"background=transparent"}));
    EXPECT_NEAR(blob_of(upright, &Pixel::a).area, pi * 1600, 8) << pattern;
    EXPECT_NE(upright, picture_of(Playback(yaml, {"background=transparent", "ball1.angle=40"}))) << pattern;
  }
}

TEST(Ball, AKickCutsToFlatOnTheSurfaceAndRecovers) {
  Playback playback(
      black_stage("{type: ball, radius: 30, fill: white, squash: 0.4, juggle: {spots: [[160, 120]], height: 60}}"));
  EXPECT_NEAR(blob_of(picture_of(playback.at(0.999))).short_radius, 30, 0.1);
  const Blob flat = blob_of(picture_of(playback.at(1)));
  EXPECT_NEAR(flat.short_radius, 18, 0.1);
  EXPECT_NEAR(flat.long_radius, 50, 0.1);
  EXPECT_NEAR(flat.centre.y + 18, 150, 0.05);
  EXPECT_NEAR(blob_of(picture_of(playback.at(1.05))).area, pi * 900, 8);
  EXPECT_NEAR(blob_of(picture_of(playback.at(1.15))).short_radius, 30, 0.1);
}

TEST(Ball, ASlowHitSquashesLess) {
  Playback playback(
      black_stage("{type: ball, radius: 30, fill: white, squash: 0.4, position: [160, 100], velocity: [0, 500]}"),
      {"world.bounds=canvas"});
  EXPECT_NEAR(blob_of(picture_of(playback.at(0.102))).short_radius, 30 * (1 - 0.4 / 2), 0.3);
}

TEST(Shapes, CoverTheirAreas) {
  const auto area = [](const std::string& object) { return blob_of(picture_of(black_stage(object))).area; };
  EXPECT_NEAR(area("{type: box, fill: white, size: [100, 40], angle: 17}"), 4000, 2);
  EXPECT_NEAR(area("{type: box, fill: white, size: [100, 40], corner_radius: 10}"), 4000 - (4 - pi) * 100, 4);
  EXPECT_NEAR(area("{type: box, fill: none, size: [100, 40], stroke: white, stroke_width: 4}"), 104 * 44 - 96 * 36, 2);
  EXPECT_NEAR(area("{type: rod, fill: white, from: [50, 50], to: [110, 130], radius: 10}"), 2000 + pi * 100, 4);
  EXPECT_NEAR(area("{type: polygon, fill: white, points: [[10, 10], [110, 90], [110, 10], [10, 90]]}"), 4000, 3);
}

TEST(Shapes, OpacityFadesFillAndStrokeAsOne) {
  const Image image =
      picture_of(black_stage("{type: box, fill: white, stroke: white, stroke_width: 10, opacity: 0.4}"));
  EXPECT_EQ(image.at(160, 90).r, 102);
  EXPECT_EQ(image.at(112, 90).r, 102);
}

TEST(Background, GradientsSpanThePictureAndKeysRunOnClipTime) {
  const Image ramp = picture_of("{size: [256, 4], background: {gradient: [black, white], angle: 0}}");
  for (int x = 0; x < 256; ++x) ASSERT_NEAR(ramp.at(x, 2).g, x, 1);
  const Image fade = picture_of(
      "{size: [4, 4], warmup: 5, background: {keys: [{time: 0, value: black}, {time: 1, value: red}]}}", 0.2);
  EXPECT_EQ(fade.at(0, 0), (Pixel{51, 0, 0, 255}));
}

TEST(View, ScaleAndSizeChangeOnlyTheResolution) {
  const Playback playback(
      black_stage("{type: ball, position: [100, 50], fill: white}, {type: ball, position: [-30, 90], fill: white}"));
  const Blob doubled = blob_of(picture_of(playback, 2));
  EXPECT_TRUE(near(doubled.centre, {200, 100}, 0.02));
  EXPECT_NEAR(doubled.long_radius, 40, 0.1);
  // The second ball is off the canvas, and must not show in the margin.
  const Image wide = render_picture(playback.now(), View::fitted({320, 180}, {400, 90}));
  EXPECT_TRUE(near(blob_of(wide).centre, {120 + 50, 25}, 0.02));
  EXPECT_TRUE(wide.opaque());
}

Image debug_picture(const Playback& playback, DebugLevel level) {
  View view = View::scaled(playback.scene().context.size, 1);
  view.debug = level;
  return render_picture(playback.now(), view);
}

TEST(Debug, EachLevelAddsItsOwnMarks) {
  const Playback playback(
      black_stage(
          R"({type: ball, position: [60.5, 120.5], velocity: [400, 0]}, {type: chain, position: [300, 40], visible: false},
                                   {type: disturbance, area: [[150, 100], [300, 170]]})"),
      {"background=white"});
  const Pixel white{255, 255, 255, 255};
  const auto first_level_to_mark = [&](int x, int y) {
    int level = 0;
    while (level <= 4 && debug_picture(playback, static_cast<DebugLevel>(level)).at(x, y) == white) ++level;
    return level;
  };
  EXPECT_EQ(first_level_to_mark(8, 8), 1);
  EXPECT_EQ(first_level_to_mark(41, 100), 2);  // the corner of the ball's box
  EXPECT_EQ(first_level_to_mark(90, 120), 2);  // its arrow
  EXPECT_EQ(first_level_to_mark(250, 41), 3);
  EXPECT_EQ(first_level_to_mark(200, 130), 4);
  EXPECT_NEAR(debug_picture(playback, DebugLevel::zones).at(200, 130).b, 255 * 0.7 + 153 * 0.3, 1);
}

TEST(Water, IsTranslucentAndLevelExceptAfterASplash) {
  Playback playback(
      R"({size: [320, 180], background: black, objects: [{type: ball, position: [160, 20], density: 5, visible: false},
                        {type: disturbance, area: [[0, 90], [320, 180]], water: {}, fill: blue}]})");
  const Image calm = picture_of(playback);
  EXPECT_EQ(calm.at(9, 150), (Pixel{0, 0, 153, 255}));
  EXPECT_EQ(calm.at(160, 87), (Pixel{0, 0, 0, 255}));
  EXPECT_EQ(picture_of(playback.at(0.3)), calm);
  EXPECT_NE(picture_of(playback.at(0.6)), calm);
  EXPECT_EQ(picture_of(playback.at(5)), calm);
}

TEST(Drawing, ExtremeValuesAreHarmless) {
  const Image image = picture_of(black_stage(R"(
      {type: ball, radius: 1e9, fill: red, motion: none}, {type: ball, radius: 0, pattern: panels, stroke: white},
      {type: ball, position: [1e9, -1e9], velocity: [1e9, 1e9], stretch: 1000, pattern: beach},
      {type: box, size: [0, 0], fill: {gradient: [red, blue]}}, {type: rod, from: [5, 5], to: [5, 5], radius: 0},
      {type: polygon, points: [[1, 1], [1, 1], [1, 1]]})"),
                                 0.1);
  EXPECT_EQ(image.at(300, 20), (Pixel{255, 0, 0, 255}));
}

}  // namespace
}  // namespace wobble
