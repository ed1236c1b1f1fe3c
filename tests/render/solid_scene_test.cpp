#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string scene(const std::string& objects, const std::string& top = "") {
  return "{dimensions: 3, size: [320, 180], background: transparent, " + top + "objects: [" + objects + "]}";
}

const std::string no_gravity = "world: {gravity: [0, 0, 0], bounds: none}, ";
/// From so far along +z that one unit is one pixel.
const std::string head_on = no_gravity + "camera: {position: [0, 0, 103132], target: [0, 0, 0], fov: 0.1}, ";

Blob silhouette_of(const Image& image) { return blob_of(image, &Pixel::a); }

TEST(SolidScene, BoxesAndRodsHaveTheirShapes) {
  const Blob box = silhouette_of(
      picture_of(scene("{type: box, position: [30, 20, 0], size: [80, 20, 5], angle: 30, axis: [0, 0, 1]}", head_on)));
  EXPECT_NEAR(box.area, 1600, 3);
  EXPECT_TRUE(near(box.centre, {190, 70}, 0.05));
  EXPECT_NEAR(box.degrees, 30, 0.1);
  const Blob rod =
      silhouette_of(picture_of(scene("{type: rod, from: [0, 0, 0], to: [60, 0, 0], radius: 10}", head_on)));
  EXPECT_NEAR(rod.area, 1200 + pi * 100, 8);
  EXPECT_TRUE(near(rod.centre, {190, 90}, 0.05));
}

TEST(SolidScene, AStretchedBallKeepsItsVolume) {
  const Blob blob =
      silhouette_of(picture_of(scene("{type: ball, radius: 30, velocity: [600, 800, 0], stretch: 0.5}", head_on)));
  EXPECT_NEAR(blob.long_radius, 45, 0.1);
  EXPECT_NEAR(blob.short_radius, 30 / std::sqrt(1.5), 0.1);
  EXPECT_NEAR(blob.degrees, -53.13, 0.1);
}

TEST(SolidScene, EveryPatternShowsTheSpin) {
  for (const std::string pattern : {"panels", "beach", "stripe", "quarters", "dot", "star"}) {
    const std::string yaml = scene("{type: ball, radius: 40, axis: [0, 0, 1], pattern: " + pattern + "}", head_on);
    const auto marks = [&](const std::string& angle) {
      return picture_of(Playback(yaml, {"ball1.fill=blue", "ball1.pattern_fill=red", "ball1.angle=" + angle}));
    };
    EXPECT_GT(blob_of(marks("0")).area, 150) << pattern;
    EXPECT_NE(marks("0"), marks("40")) << pattern;
  }
}

TEST(SolidScene, ObjectsFadeAppearAndHide) {
  EXPECT_EQ(picture_of(scene("{type: box, opacity: 0.4}", head_on)).at(160, 90).a, 102);
  EXPECT_EQ(picture_of(scene("{type: box, start: 1}, {type: ball, visible: false}", head_on)).at(160, 90).a, 0);
}

TEST(Camera, ByDefaultShowsEverythingAtAGoodSize) {
  for (const std::string objects :
       {"{type: ball, radius: 2}", "{type: box, position: [9000, 500, -300], size: [4000, 10, 900]}",
        "{type: hex_spiral, rings: 6, rate: 100}", "{type: box, position: {circle: {radius: 300, period: 2}}}",
        "{type: ball, juggle: {spots: [[0, 0, 0], [200, 0, 0]], height: 300}, radius: 60}"}) {
    Playback playback(scene(objects, no_gravity));
    for (const double time : {0.5, 1.0, 1.5, 2.0}) {
      const Image image = picture_of(playback.at(time), 0.5);
      int on_border = 0;
      for (int x = 0; x < 160; ++x) on_border += image.at(x, 0).a + image.at(x, 89).a;
      for (int y = 0; y < 90; ++y) on_border += image.at(0, y).a + image.at(159, y).a;
      EXPECT_EQ(on_border, 0) << objects;
      EXPECT_GT(silhouette_of(image).area, 80) << objects;
    }
  }
}

TEST(Camera, OrbitsOnTheClipsClock) {
  Playback playback(
      scene("{type: box}", "warmup: 1, camera: {position: {circle: {center: [0, 50, 0], radius: 400, period: 4}}}, "));
  EXPECT_TRUE(near(playback.now().camera.at(0).position, {400, 50, 0}));
  EXPECT_TRUE(near(playback.at(1).now().camera.at(1).position, {0, 50, 400}));
}

TEST(Camera, KeepsWhatItFollowsInTheMiddleEvenBetweenTicks) {
  const std::string ball = "{type: ball, name: b, velocity: [3000, 500, 0]}";
  for (const std::string camera :
       {"{position: {follow: b, offset: [0, 100, 200]}}", "{position: [0, 0, 900], target: {follow: b}}"}) {
    const Image image = picture_of(Playback(scene(ball, no_gravity), {"camera=" + camera}).at(0.1008));
    EXPECT_TRUE(near(silhouette_of(image).centre, {160, 90}, 0.05)) << camera;
  }
}

TEST(Camera, ALaggingOneTrailsBySpeedTimesLag) {
  Playback playback(
      scene("{type: ball, name: b, velocity: [100, 0, 0]}", no_gravity + "camera: {target: {follow: b, lag: 0.1}}, "));
  EXPECT_NEAR(playback.at(2).now().camera.at(2).target.x, 190, 0.2);
}

TEST(Camera, ChangesNoHash) {
  EXPECT_EQ(Playback(scene("{type: ball}", "camera: {target: {follow: ball1}}, ")).at(0.1).now().hash().value(),
            Playback(scene("{type: ball}")).at(0.1).now().hash().value());
}

TEST(Camera, OtherSizesShowTheSameView) {
  const Playback playback(scene("{type: box, position: [30, 20, 0], size: [40, 20, 5]}", head_on));
  EXPECT_TRUE(near(silhouette_of(picture_of(playback, 2)).centre, {380, 140}, 0.05));
  const Blob fitted = silhouette_of(render_picture(playback.now(), View::fitted({320, 180}, {160, 200})));
  EXPECT_TRUE(near(fitted.centre, {95, 90}, 0.05));
  EXPECT_NEAR(fitted.area, 200, 1);
}

TEST(Light, TheDefaultSunShinesFromTheCamerasSide) {
  const auto brightness_from = [](const std::string& place) {
    return picture_of(scene("{type: ball}", no_gravity + "camera: {position: " + place + "}, ")).at(160, 90).r;
  };
  EXPECT_NEAR(brightness_from("[0, 0, 300]"), brightness_from("[0, 0, -300]"), 1);
}

TEST(Light, ItsKeysSetTheColours) {
  const Image image =
      picture_of(scene("{type: box, fill: white, gloss: 0}",
                       head_on + "light: {from: [0, 0, 1], sun: red, sun_strength: 0.8, ambient_strength: 0}, "));
  EXPECT_EQ(image.at(160, 90), (Pixel{204, 0, 0, 255}));
}

TEST(Floor, ShowsWhereBodiesLandOnItOrWhenAskedFor) {
  const auto corner = [](const std::string& assignment) {
    return picture_of(Playback(scene("{type: box}"), {"background=black", assignment})).at(0, 179).b;
  };
  EXPECT_GT(corner("seed=0"), 20);
  EXPECT_EQ(corner("world.bounds=none"), 0);
  EXPECT_EQ(corner("floor=none"), 0);
  EXPECT_GT(corner("floor={fill: blue}"), 100);
}

TEST(Floor, OverATransparentBackgroundOnlyShadowsShow) {
  const std::string yaml = scene("{type: ball, position: [0, 60, 0], radius: 40}");
  const Image image = picture_of(yaml);
  EXPECT_EQ(image.at(0, 179).a, 0);
  EXPECT_GT(silhouette_of(image).area, silhouette_of(picture_of(Playback(yaml, {"light.shadows=0"}))).area + 100);
}

TEST(SolidScene, ItsKeysAreRefusedIn2D) {
  EXPECT_TRUE(contains(mistakes_in("{light: {shadows: 0}}"), "'light' is for 3D scenes"));
  EXPECT_TRUE(contains(mistakes_in(scene("", "camera: {target: {follow: nobody}}, ")), "no object is called"));
}

}  // namespace
}  // namespace wobble
