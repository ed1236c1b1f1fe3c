// The camera, time scale, motion blur, trails, drop shadows and loops.
#include "render/rendered.hpp"
#include "scene/trace.hpp"
#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;

/// Objects with nothing to move them, on nothing.
std::string stage(const std::string& objects, const std::string& keys = "") {
  return "{size: [320, 180], background: transparent, world: {bounds: none, gravity: [0, 0]}, " + keys + "objects: [" +
         objects + "]}";
}

/// In the plane z = 0, one unit is one pixel.
std::string solid_stage(const std::string& objects, const std::string& keys = "") {
  return "{size: [320, 180], background: transparent, dimensions: 3, world: {bounds: none, gravity: [0, 0, 0]}, "
         "camera: {position: [0, 0, 103132], target: [0, 0, 0], fov: 0.1}, " +
         keys + "objects: [" + objects + "]}";
}

Blob outline_of(const Image& image) { return blob_of(image, &Pixel::a); }

TEST(FlatCamera, MovesZoomsAndTurnsTheSceneTheOtherWay) {
  const Blob blob =
      outline_of(picture_of(stage("{type: ball, position: [520, 300], radius: 8, stroke: red, "
                                  "stroke_width: 4}",
                                  "camera: {position: [500, 300], zoom: 2.5, angle: 90}, ")));
  EXPECT_TRUE(near(blob.centre, {160, 90 - 50}, 0.05));
  EXPECT_NEAR(blob.long_radius, 25, 0.1);
}

TEST(FlatCamera, FollowsWithAnOffsetEvenBetweenTicks) {
  const std::string yaml =
      stage("{type: ball, name: b, velocity: [900, 300]}", "camera: {position: {follow: b, offset: [30, 0]}}, ");
  EXPECT_TRUE(near(outline_of(picture_of(yaml, 0.5008)).centre, {130, 90}, 0.05));
}

TEST(FlatCamera, LagsOnTheClipsClockAndCatchesUpWhileTimeIsFrozen) {
  Playback playback(stage("{type: ball, name: b, velocity: [400, 0]}",
                          "camera: {position: {follow: b, lag: 0.2}}, "
                          "time_scale: {keys: [{time: 2, value: 0.5}, {time: 2, value: 0}]}, "));
  EXPECT_NEAR(outline_of(picture_of(playback.at(2))).centre.x, 160 + 200 * 0.2, 0.5);
  EXPECT_NEAR(outline_of(picture_of(playback.at(2.2))).centre.x, 160 + 200 * 0.2 * std::exp(-1), 0.2);
}

TEST(FlatCamera, LeavesTheBackgroundAloneAndTakesDebugMarksAlong) {
  const std::string camera = "camera={position: [900, 40], zoom: 3}";
  const std::string sky = "background={gradient: [red, blue]}";
  EXPECT_EQ(picture_of(Playback(stage(""), {sky, camera})), picture_of(Playback(stage(""), {sky})));

  const Scene scene = scene_from(stage("{type: ball, position: [900, 40], radius: 10, visible: false}"), {camera});
  EXPECT_GT(rendered(scene, {0}, 1, DebugLevel::motion)[0].at(160 + 30, 90).a, 0);
}

TEST(FlatCamera, DoesNotMoveWhatIsOnScreen) {
  EXPECT_EQ(picture_of(stage("{type: ball, on_screen: true}", "camera: {position: [0, 0], zoom: 3, shake: 9}, ")),
            picture_of(stage("{type: ball}")));
}

TEST(FlatCamera, SeesTheTintOfAZoneWithoutAnAreaEverywhere) {
  const Image image = picture_of(stage("{type: disturbance, fill: red}", "camera: {position: [9000, 0]}, "));
  EXPECT_EQ(image, Image(image.size(), Pixel{255, 0, 0, 255}));
}

TEST(FlatCamera, KeepsCurvesTrueAtAHugeZoom) {
  const Image image = picture_of(stage("{type: ball, position: [0, 100], radius: 100, shadow: {offset: [0, 500]}}",
                                       "camera: {position: [60, 20], zoom: 100000}, "));
  EXPECT_NEAR(outline_of(image).area, 320 * 90, 30);  // the rim passes through the middle
}

TEST(FlatCamera, RefusesTheKeysOfTheOtherDimension) {
  EXPECT_TRUE(contains(mistakes_in(stage("", "camera: {fov: 30}, ")), "use 'zoom'"));
  EXPECT_TRUE(contains(mistakes_in(solid_stage(""), {"camera.zoom=2"}), "use 'fov'"));
  EXPECT_TRUE(contains(mistakes_in(stage("", "camera: {zoom: 0}, ")), "'zoom' must be"));
}

TEST(Shake, IsSmoothBoundedRepeatingAndTheSameIn2DAnd3D) {
  const std::vector<std::string> shake{"camera.shake={amount: 20, frequency: 5, period: 1}"};
  const auto moved = [](Playback& playback, double time) {
    return outline_of(picture_of(playback.at(time))).centre - Vec3{160, 90};
  };
  Playback flat(stage("{type: ball}"), shake);
  Playback solid(solid_stage("{type: ball}"), shake);
  const Vec3 first = moved(flat, 0);
  double largest = 0;
  for (int i = 0; i < 10; ++i) {
    const Vec3 shift = moved(flat, i / 10.0);
    EXPECT_TRUE(near(moved(solid, i / 10.0), shift, 0.1));
    EXPECT_TRUE(near(moved(flat, i / 10.0 + 0.001), shift, 0.7));
    largest = std::max({largest, std::abs(shift.x), std::abs(shift.y)});
  }
  EXPECT_GT(largest, 5);
  EXPECT_LE(largest, 20);
  EXPECT_TRUE(near(moved(flat, 1), first, 0.01));
  Playback reseeded(stage("{type: ball}", "seed: 1, "), shake);
  EXPECT_FALSE(near(moved(reseeded, 0), first, 0.1));
}

TEST(TimeScale, AConstantIsExact) {
  Playback slow("{time_scale: 0.1, warmup: 0.5, objects: [{type: ball}]}");
  EXPECT_EQ(slow.scene().simulated_time({7, 3}), Rational(11, 15));
  EXPECT_EQ(slow.at(3).now().hash().value(), Playback("objects: [{type: ball}]").at(0.8).now().hash().value());
}

TEST(TimeScale, KeysAreIntegrated) {
  const auto elapsed = [](const std::string& ease, Rational time, const std::string& repeat = "hold") {
    return scene_from("time_scale: {repeat: " + repeat +
                      ", keys: [{time: 1, value: 1}, {time: 3, value: 0, ease: " + ease + "}]}")
        .simulated_time(time)
        .to_double();
  };
  EXPECT_EQ(elapsed("linear", 2), 1.75);
  EXPECT_EQ(elapsed("linear", 9), 2);
  EXPECT_EQ(elapsed("step", 9), 3);
  EXPECT_EQ(elapsed("in_out", 9), 2);
  EXPECT_NEAR(elapsed("in", {17, 10}), 1.7 - std::pow(0.35, 4) / 2, 1e-8);
  EXPECT_EQ(elapsed("linear", 4, "loop"), 2.75);
  EXPECT_EQ(elapsed("linear", 4, "mirror"), 2.25);
}

TEST(TimeScale, NeverRunsBackwardsWhateverTheEasing) {
  for (const std::string ease : {"out", "back", "bounce", "elastic", "[0.9, 5, 0.1, -5]"}) {
    const Scene scene = scene_from(
        "time_scale: {repeat: mirror, keys: [{time: 0, value: 2}, {time: 1, value: 0, ease: " + ease + "}]}");
    for (int i = 1; i < 2500; ++i) {
      ASSERT_GE(scene.simulated_time({i, 1000}), scene.simulated_time({i - 1, 1000})) << ease << " at " << i;
    }
  }
}

TEST(TimeScale, EventsHaveBothTimesAndOneAtAFreezeHappensAsItBegins) {
  Playback playback(stage("{type: ball, juggle: {spots: [[160, 120]], interval: 0.25}}",
                          "time_scale: {keys: [{time: 1, value: 0.5}, {time: 1, value: 0}, {time: 2, value: 0}, "
                          "{time: 2, value: 1}]}, "));
  const std::vector<Event> events = playback.at(2.3).events();
  const std::vector<double> expected{0, 0.5, 1, 2.25};
  ASSERT_EQ(events.size(), expected.size());
  for (std::size_t i = 0; i < events.size(); ++i)
    EXPECT_NEAR(playback.scene().clip_time(events[i].time), expected[i], 1e-8);
  EXPECT_TRUE(contains(trace_line(69, playback.now(), {}, false), R"("time":2.3,"sim_time":0.8,)"));
}

TEST(TimeScale, RefusesNegativeAndEndlessTime) {
  EXPECT_TRUE(contains(mistakes_in("time_scale: -1"), "'time_scale' must be"));
  EXPECT_TRUE(contains(mistakes_in("time_scale: 100000"), "300000 simulated seconds"));
  EXPECT_TRUE(contains(mistakes_in("warmup: 1000000"), "'warmup' must be"));
}

const std::string blur = "motion_blur: {shutter: 180, samples: 32}, ";

/// A disc of radius 10 in the middle of the picture, smeared evenly over 30 pixels.
void expect_smear(const Image& image) {
  const Blob blob = outline_of(image);
  EXPECT_NEAR(blob.area, pi * 100, 2);
  EXPECT_TRUE(near(blob.centre, {160, 90}, 0.1));
  EXPECT_NEAR(blob.long_radius, 2 * std::sqrt(25 + 30 * 30 / 12.0), 0.1);
  EXPECT_NEAR(blob.short_radius, 10, 0.1);
}

TEST(MotionBlur, SmearsEvenlyAndKeepsTheColourOverTransparency) {
  const Image image =
      rendered(stage("{type: ball, position: [100, 90], velocity: [1800, 0], radius: 10, fill: '#ff8000'}", blur), 1);
  expect_smear(image);
  const Pixel faint = image.at(160 + 20, 90);
  EXPECT_NEAR(faint.a, 255 * 4.5 / 30, 4);
  EXPECT_EQ(faint.r, 255);
  EXPECT_NEAR(faint.g, 128, 1);
}

TEST(MotionBlur, CoversTheCameraAnd3D) {
  const std::string pan = "camera: {position: {keys: [{time: 0, value: [100, 90]}, {time: 1, value: [1900, 90]}]}}, ";
  expect_smear(rendered(stage("{type: ball, radius: 10}", blur + pan), 1));
  expect_smear(
      rendered(solid_stage("{type: ball, position: [-60, 0, 0], velocity: [1800, 0, 0], radius: 10}", blur), 1));
}

TEST(MotionBlur, TheFirstFrameIsSharpUnlessThereIsAWarmUp) {
  const std::string ball = "{type: ball, position: [-20, 90], velocity: [1800, 0], radius: 10}";
  EXPECT_EQ(rendered(stage("{type: ball, velocity: [1800, 0]}", blur), 0), picture_of(stage("{type: ball}")));
  expect_smear(rendered(stage(ball, blur + "warmup: 0.1, "), 0));
}

TEST(MotionBlur, LeavesStillThingsAndDebugMarksAsTheyAre) {
  const std::string still = stage("{type: box, angle: 20, fill: white}");
  const auto draw = [&](const std::string& setting) {
    return rendered(scene_from(still, {"background=teal", setting}), {3}, 0.49, DebugLevel::motion)[3];
  };
  EXPECT_EQ(draw("motion_blur={samples: 256}"), draw("motion_blur=false"));
}

/// Keys that jump at 0.2 s, which is frame 6.
std::string jump(const std::string& from, const std::string& to) {
  return "{keys: [{time: 0, value: " + from + "}, {time: 0.2, value: " + to + ", ease: step}]}";
}

void expect_sharp(const std::string& yaml, const std::vector<std::string>& settings = {}) {
  const Scene scene = scene_from(yaml, settings);
  Scene sharp = scene;
  sharp.motion_blur.reset();
  const Frames expected = rendered(sharp, {5, 6, 7});
  for (const auto& [frame, image] : rendered(scene, {5, 6, 7})) {
    EXPECT_LE(largest_difference(image, expected.at(frame)), 1) << frame << yaml << ::testing::PrintToString(settings);
  }
}

TEST(MotionBlur, StaysOnTheFramesSideOfACut) {
  const std::string some_blur = "motion_blur: {shutter: 360, samples: 4}, ";
  const std::string leap = jump("[100, 90]", "[220, 90]");
  const std::string two_cuts =
      "{keys: [{time: 0.195, value: 1}, {time: 0.195, value: 2}, {time: 0.205, value: 2}, {time: 0.205, value: 3}]}";
  for (const std::string& setting : std::vector<std::string>{
           "camera.position=" + leap, "camera.zoom=" + jump("1", "2"), "camera.angle=" + jump("0", "30"),
           "camera.position={follow: b}", "background=" + jump("red", "blue"), "camera.zoom=" + two_cuts}) {
    expect_sharp(stage("{type: box, motion: none}, {type: ball, name: b, position: " + leap + "}", some_blur),
                 {setting});
  }
  expect_sharp(solid_stage("{type: ball}", some_blur), {"camera.fov=" + jump("0.1", "0.2")});
  const std::string on_a_floor = "{size: [160, 90], dimensions: 3, " + some_blur +
                                 "objects: [{type: ball, motion: none, radius: 40, position: [0, 60, 0]}]}";
  expect_sharp(on_a_floor, {"floor.fill=" + jump("red", "blue")});
  expect_sharp(on_a_floor, {"light.shadows=" + jump("0", "1")});
  // So slow a shake is as good as still.
  expect_sharp(stage("{type: box}", some_blur),
               {"background=black", "camera.shake={frequency: 0.001, amount: " + jump("0", "4") + "}"});
}

TEST(MotionBlur, ShowsAnObjectWhollyOrNotAtAll) {
  for (const std::string& keys :
       std::vector<std::string>{"start: 0.2", "end: 0.2", "start: 0.204", "end: 0.204", "start: 0.2, count: 3",
                                "end: 0.204, count: 3", "opacity: " + jump("0", "1"), "fill: " + jump("red", "blue")}) {
    expect_sharp(stage("{type: ball, " + keys + "}", "motion_blur: true, "));
  }
  expect_sharp(solid_stage("{type: ball, start: 0.2}", "motion_blur: true, "));
  expect_sharp(stage("{type: ball, name: b, position: " + jump("[50, 90]", "[220, 90]") +
                         "}, {type: text, text: b, position: {follow: b}}",
                     "motion_blur: true, "));
}

TEST(MotionBlur, AnObjectsCutLeavesTheOthersBlurred) {
  expect_smear(rendered(stage("{type: ball, position: [100, 90], velocity: [1800, 0], radius: 10}, "
                              "{type: ball, position: [900, 900], start: 1f}",
                              blur),
                        1));
}

TEST(FlatCamera, RefusesAFollowerThatItWouldPartFromItsLeader) {
  const std::string pair = stage("{type: ball, name: a}, {type: ball, name: b, position: {follow: a}}");
  EXPECT_TRUE(contains(mistakes_in(pair, {"camera.zoom=2", "b.on_screen=true"}), "remove 'on_screen: true' from 'b'"));
  EXPECT_TRUE(contains(mistakes_in(pair, {"camera.zoom=2", "a.on_screen=true"}), "add 'on_screen: true' to 'b'"));
  EXPECT_EQ(mistakes_in(pair, {"camera.zoom=2", "a.on_screen=true", "b.on_screen=true"}), "no error");
  EXPECT_EQ(mistakes_in(pair, {"camera.shake=2", "b.on_screen=true"}), "no error");
  EXPECT_TRUE(contains(mistakes_in(pair, {"camera={follow: a}"}), "position: {follow: ...}"));
}

TEST(Trail, AYoungOneTapersToAPoint) {
  // It appears, sets off after a rest, or lands from a jump; then it draws a triangle 100 long.
  for (const std::string way :
       {"start: 0.5, position: {keys: [", "position: {keys: [", "position: {keys: [{time: 0.5, value: [0, 0]}, "}) {
    const Image image =
        picture_of(stage("{type: ball, radius: 0.1, trail: {length: 2, width: 20, fade: 0, opacity: 1}, " + way +
                         "{time: 0.5, value: [100, 90]}, {time: 1, value: [200, 90]}]}}"),
                   1);
    EXPECT_NEAR(outline_of(image).area, 100 * 20 / 2.0 + pi * 50, 10) << way;
  }
}

TEST(Trail, TapersAndFadesOverItsLength) {
  for (const std::string& yaml : {stage("{type: ball, position: [-100, 90], velocity: [400, 0], radius: 1, "
                                        "trail: {length: 0.5, width: 40, opacity: 1}}"),
                                  solid_stage("{type: ball, position: [-260, 0, 0], velocity: [400, 0, 0], radius: 1, "
                                              "trail: {length: 0.5, width: 40, opacity: 1}}")}) {
    const Image image = picture_of(yaml, 1);  // from x = 100 to 300
    for (const int x : {90, 150, 200, 280}) {
      const double freshness = saturate((x + 0.5 - 100) / 200);
      double ink = 0;
      for (int y = 0; y < image.height(); ++y) ink += image.at(x, y).a / 255.0;
      EXPECT_NEAR(image.at(x, 90).a, 255 * freshness, 2) << x;
      EXPECT_NEAR(ink, 40 * square(freshness), 0.3) << x;
    }
  }
}

TEST(Trail, DoesNotDarkenWhereItTurnsBack) {
  const Image image = picture_of(
      stage("{type: ball, radius: 1, trail: {length: 1, width: 20, taper: 0, fade: 0, opacity: 0.4}, position: {keys: "
            "[{time: 0, value: [100, 90]}, {time: 0.5, value: [200, 90]}, {time: 1, value: [100, 90]}]}}"),
      0.8);
  EXPECT_NEAR(image.at(170, 92).a, 102, 1);
  EXPECT_NEAR(outline_of(image).area, 0.4 * (100 * 20 + pi * 50), 8);
}

TEST(Trail, BreaksAtAJumpAndOutlastsItsObject) {
  Playback playback(
      stage("{type: ball, radius: 5, end: 0.5, trail: 1, position: {keys: [{time: 0, value: [20, 90]}, "
            "{time: 0.25, value: [60, 90]}, {time: 0.25, value: [240, 90]}, {time: 0.5, value: [280, 90]}]}}"));
  const Image image = picture_of(playback.at(0.6));
  EXPECT_GT(image.at(50, 90).a, 50);
  EXPECT_EQ(image.at(150, 90).a, 0);
  EXPECT_GT(image.at(260, 90).a, 50);
  EXPECT_EQ(outline_of(picture_of(playback.at(1.5))).area, 0);
}

TEST(Trail, EachBallOfACrowdLeavesOneInItsColour) {
  Playback playback(
      stage("{type: ball, name: b, count: 3, radius: 4, area: [[10, 10], [20, 170]], fill: lime, "
            "velocity: [200, 0], trail: 1}"));
  const Image image = picture_of(playback.at(1));
  for (const Vec3 ball : playback.points("b")) {
    const Pixel behind = image.at(static_cast<int>(ball.x - 50), static_cast<int>(ball.y));
    EXPECT_GT(behind.a, 100);
    EXPECT_EQ(behind.g, 255);
  }
}

TEST(Trail, AChainLeavesOneFromItsTail) {
  // The tail is 20 behind the head, so the trail runs from x = 80 to 180.
  const Image image =
      picture_of(stage("{type: chain, segments: 3, widths: 4, fill: lime, trail: {length: 1, width: 20}, "
                       "position: {keys: [{time: 0, value: [100, 90]}, {time: 1, value: [200, 90]}]}}"),
                 1);
  EXPECT_NEAR(image.at(130, 90).a, 0.6 * 255 * 0.505, 2);
  EXPECT_EQ(image.at(130, 90).g, 255);
  EXPECT_EQ(image.at(195, 96).a, 0);
}

TEST(DropShadow, ItsEdgeIsAGaussiansAtAnyBlurScaleAndZoom) {
  for (const double blur_width : {3.0, 5.0, 12.0, 40.0}) {
    // The box is out of the picture, and so is most of its shadow.
    const std::string yaml =
        stage("{type: box, position: [-1000, 90], size: [1000, 1000], shadow: {fill: red, offset: [660, 0], blur: " +
                  std::to_string(blur_width) + "}}",
              "camera: {zoom: 2}, ");
    const Image image = picture_of(Playback(yaml), 0.75);
    for (int x = 0; x < image.width(); ++x) {
      const double deviations = (x + 0.5 - 120) / (blur_width / 2 * 1.5);
      for (const int y : {0, 31, 32, 134}) {
        ASSERT_NEAR(image.at(x, y).a, 127.5 * std::erfc(deviations / std::sqrt(2)), 3) << blur_width << " at " << x;
      }
    }
  }
}

TEST(DropShadow, IsOfTheObjectAsAWholeAndFadesWithIt) {
  const Image image =
      picture_of(stage("{type: ball, position: [60, 90], radius: 30, stroke: red, stroke_width: 20, "
                       "opacity: 0.5, shadow: {fill: '#00f8', offset: [200, 0], blur: 0}}"));
  EXPECT_NEAR(image.at(260, 90).a, 68, 1);
  EXPECT_EQ(image.at(285, 90), image.at(260, 90));
  EXPECT_EQ(image.at(301, 90).a, 0);
  EXPECT_TRUE(contains(mistakes_in(solid_stage("{type: ball, shadow: true}")), "'shadow' is for 2D"));
}

TEST(Effects, AFrameIsTheSameAloneAndEverywhereAndNoHashChanges) {
  const std::string yaml =
      "{size: [157, 90], background: transparent, "
      "time_scale: {keys: [{time: 0, value: 3}, {time: 0.2, value: 0, ease: out}]}, "
      "objects: [{type: ball, name: b, radius: 12, velocity: [700, 500]}]}";
  const std::vector<std::string> effects{"motion_blur={shutter: 360, samples: 3}", "b.trail=0.3", "b.shadow=true",
                                         "camera={position: {follow: b, lag: 0.1}, shake: 4, angle: 10}"};
  const Scene scene = scene_from(yaml, effects);
  const Frames all = rendered(scene, {0, 1, 2, 3, 4, 5, 6, 7});
  for (const int frame : {2, 7}) EXPECT_EQ(rendered(scene, {frame})[frame], all.at(frame));
  expect_same_everywhere([&] { return rendered(scene, {2, 3}); });
  EXPECT_EQ(Playback(yaml, effects).at(0.1).now().hash().value(), Playback(yaml).at(0.1).now().hash().value());
}

TEST(Loop, GustsRepeatSmoothly) {
  Playback playback(stage("{type: disturbance, name: wind, force: [100, 0], gust: 1, gust_time: 0.4, period: 1.5}"));
  const auto force = [&](double time) { return playback.at(time).read<Vec3>("wind", "force").x; };
  const double first = force(0);
  const double later = force(0.6);
  EXPECT_GT(std::abs(later - first), 1);
  EXPECT_NEAR(force(1.4999), first, 0.2);
  EXPECT_NEAR(force(1.5), first, 1e-9);
  EXPECT_NEAR(force(3.6), later, 1e-9);
}

TEST(Loop, TheLoopingExamplesClose) {
  for (const std::string name : {"hacky_sack", "koi_pond"}) {
    const Scene scene = load_scene(WOBBLE_SOURCE_DIR "/scenes/" + name + ".yaml");
    const int after_last = scene.frame_count(scene.context.fps);
    const Frames frames = rendered(scene, {0, 1, after_last}, 0.5);
    EXPECT_LE(largest_difference(frames.at(0), frames.at(after_last)), 2) << name;
    EXPECT_GT(largest_difference(frames.at(0), frames.at(1)), 50) << name;
  }
}

}  // namespace
}  // namespace wobble
