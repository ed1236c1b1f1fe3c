// The scene's keys for glow, blur, blending, post, the studio and the lens.
#include <fmt/core.h>

#include "render/rendered.hpp"
#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string flat_set(const std::string& objects, const std::string& keys = "background: black") {
  return fmt::format("{{size: [160, 90], world: {{gravity: [0, 0], bounds: none}}, {}, objects: [{}]}}", keys, objects);
}

/// In the plane z = 0, one unit is one pixel.
std::string studio_set(const std::string& objects, const std::string& camera = "") {
  return fmt::format(
      "{{size: [160, 90], dimensions: 3, background: transparent, light: {{model: studio}}, world: {{gravity: [0, 0, "
      "0], bounds: none}}, "
      "camera: {{{}position: [0, 0, 514.35], target: [0, 0, 0], fov: 10}}, objects: [{}]}}",
      camera, objects);
}

TEST(Looks, ScaleWithThePicture) {
  const Scene scene =
      scene_from(flat_set("{type: ball, position: [50, 45], fill: cyan, glow: 30, blur: 4}, {type: box, position: "
                          "[120, 45], size: [20, 40], fill: white, blur: 9}",
                          "background: navy, post: {bloom: 0.6, vignette: 0.5}"));
  const Image small = rendered(scene, {0}, 2)[0];
  const Image large = rendered(scene, {0}, 6)[0];
  for (int y = 0; y < small.height(); y += 3) {
    for (int x = 0; x < small.width(); ++x)
      ASSERT_NEAR(small.at(x, y).g, large.at(3 * x + 1, 3 * y + 1).g, 5) << x << ' ' << y;
  }
}

TEST(Looks, AGroupSharesThemOut) {
  const std::string effects = "glow: {radius: 20, fill: red}, blur: 3, blend: screen";
  EXPECT_EQ(picture_of(flat_set("{type: group, position: [80, 45], " + effects + ", objects: [{type: ball}]}",
                                "background: teal")),
            picture_of(flat_set("{type: ball, " + effects + "}", "background: teal")));
  EXPECT_EQ(picture_of(studio_set("{type: group, metal: 1, objects: [{type: ball}]}")),
            picture_of(studio_set("{type: ball, metal: 1}")));
}

TEST(Looks, AGlowFadesWithItsObjectWithoutAJump) {
  const auto level = [](const std::string& opacity) {
    return picture_of(flat_set("{type: ball, fill: red, glow: 30, opacity: " + opacity + "}", "background: blue"))
        .at(104, 45);
  };
  EXPECT_EQ(level("0.999"), level("1"));
  EXPECT_NEAR(level("0.5").r, level("1").r / 2.0, 1);
}

TEST(Looks, TheBallsOfACrowdBlendWithEachOther) {
  const Image image = picture_of(
      flat_set("{type: ball, count: 40, radius: 5, stroke: '#400', stroke_width: 12, fill: none, blend: add}"));
  EXPECT_GE(std::ranges::max(image.pixels(), {}, &Pixel::r).r, 2 * 0x44);
}

TEST(Looks, MeetTheBackgroundInsideALetterbox) {
  for (const std::string& yaml :
       {flat_set("{type: ball, fill: red, blend: multiply, glow: 9}", "background: '#808080c0'"),
        studio_set("{type: ball, fill: '#ff000080'}")}) {
    const Playback playback(yaml);
    const Image plain = picture_of(playback);
    const Image boxed = render_picture(playback.now(), View::fitted({160, 90}, {160, 154}));
    for (int x = 0; x < 160; ++x) {
      ASSERT_NEAR(boxed.at(x, 77).r, plain.at(x, 45).r, 2) << x;
      ASSERT_NEAR(boxed.at(x, 77).a, plain.at(x, 45).a, 1) << x;
      ASSERT_EQ(boxed.at(x, 3), plain.at(0, 0));
    }
  }
}

TEST(Looks, GrainIsNewInEachFrameAndNotSmearedByMotionBlur) {
  const std::string keys = "background: gray, post: {grain: 0.5}";
  Frames sharp = rendered(scene_from(flat_set("", keys)), {1, 2});
  EXPECT_NE(sharp[1], sharp[2]);
  EXPECT_EQ(rendered(flat_set("", keys + ", motion_blur: true"), 2), sharp[2]);
}

TEST(Looks, RulesChangeThem) {
  const std::string rules =
      "background: gray, rules: [{when: {time: 0.01}, do: [{set: ball1.glow, value: 20}, {set: post.vignette, value: "
      "1}]}]";
  EXPECT_EQ(rendered(flat_set("{type: ball, glow: 0}", rules), 2),
            rendered(flat_set("{type: ball, glow: 20}", "background: gray, post: {vignette: 1}"), 2));
}

TEST(Looks, ACaptionGlowsIn3d) {
  const std::string caption = "{type: text, text: I, position: [80, 45], font_size: 60";
  EXPECT_GT(blob_of(picture_of(studio_set(caption + ", glow: 20}")), &Pixel::a).area,
            1.5 * blob_of(picture_of(studio_set(caption + "}")), &Pixel::a).area);
}

TEST(StudioScene, EachShapeShowsAGradientAndAStroke) {
  for (const std::string shape :
       {"ball, radius: 30", "box, size: [60, 40, 9]", "box, size: [60, 40, 9], corner_radius: 3",
        "rod, from: [-20, 0, 0], to: [20, 0, 0], radius: 10",
        "polygon, points: [[-30, -20], [30, -20], [30, 20], [0, 9], [-30, 20]], depth: 9",
        "solid, shape: {path: 'M-30-20h60v40h-60z', depth: 9}", "solid, shape: {sphere: 30}",
        "gel, lattice: [7, 5, 2], spacing: 10"}) {
    const Playback playback(studio_set(
        "{type: " + shape + ", gloss: 0, fill: {gradient: [red, blue], angle: 0}, stroke: lime, stroke_width: 4}"));
    EXPECT_TRUE(playback.scene().warnings.empty()) << shape;
    const Image image = picture_of(playback);
    EXPECT_GT(image.at(60, 46).r, 2 * image.at(60, 46).b) << shape;
    EXPECT_GT(image.at(100, 46).b, 2 * image.at(100, 46).r) << shape;
    EXPECT_GT(image.at(110, 45).g, 200) << shape;
    EXPECT_LT(image.at(80, 48).g, 30) << shape;
  }
}

TEST(StudioScene, TheFocusIsADistanceOrFollowsAnObject) {
  const std::string ball = "{type: ball, name: b, velocity: [0, 0, 200], radius: 9}";
  const Image followed = picture_of(studio_set(ball, "aperture: 60, focus: b, "), 1);
  EXPECT_LE(largest_difference(followed, picture_of(studio_set(ball, "aperture: 60, focus: 314.35, "), 1)), 1);
  EXPECT_GT(largest_difference(followed, picture_of(studio_set(ball, "aperture: 60, "), 1)), 50);
  EXPECT_TRUE(contains(mistakes_in(studio_set(ball, "aperture: 9, focus: nobody, ")), "'nobody'"));
}

}  // namespace
}  // namespace wobble
